"""The attributes that graphweps knows, each with all its traits, and the matchers by name.

Other modules ask for a trait, never for a list of names, so that adding an attribute means adding one entry here.
"""

from collections.abc import Callable
from typing import Literal, NamedTuple

from graphweps.arguments import wrong_type
from graphweps.attributes.matchers import dates, degrees, identifiers, person_names, phones, phrases, places, soft_tfidf
from graphweps.attributes.matchers.matcher import UNRELATED, Match, Matcher, by_pair
from graphweps.errors import SettingsError
from graphweps.settings import Cardinality, Settings

Topic = Literal["identity", "contact", "associates", "work", "background"]


class Attribute(NamedTuple):
    """The traits of an attribute."""

    cardinality: Cardinality
    """As values to people."""
    matcher: str
    topic: Topic = "background"
    """What it tells. A person has one value of each attribute of their identity, or at most a few."""
    title: str = ""
    """What a reader calls it, where that is not its name with spaces."""
    prominence: int = 0
    """Profiles show the most prominent attributes first."""
    distinctive: bool = False
    """Few namesakes share a value by chance, though its cardinality allows it."""
    fallible: bool = False
    """A page may well get it wrong, so that its cannot-links may be pruned as outliers."""
    witness: bool = False
    """Pages that disagree on it are probably about different people, whatever number or address they share."""
    least_confidence: float = 0.0
    """The extractor drops a value below this, where one wrong value would split a person by itself."""
    exact: bool = False
    """Two texts are one value just if their normal forms are equal."""
    address: bool = False
    """Its values are mail or web addresses, and not words."""
    part_of_name: bool = False
    """If the searched name has a value itself, all namesakes share it."""
    headers: tuple[str, ...] = ()
    """Other names of its column in a table, in lower case and with letters only."""
    properties: tuple[str, ...] = ()
    """The properties of a schema.org Person that give it."""

    @property
    def single_valued(self) -> bool:
        return self.topic == "identity"

    @property
    def joins_alone(self) -> bool:
        """Whether one shared value may be enough for a must-link."""
        return self.distinctive or self.cardinality.endswith("1")


MATCHERS = {
    "date": dates.DATE,
    "degree": degrees.DEGREE,
    "email": identifiers.EMAIL,
    "exact": identifiers.EXACT,
    "generation": person_names.GENERATION,
    "middle-name": person_names.MIDDLE_NAME,
    "nationality": places.NATIONALITY,
    "orcid": identifiers.ORCID,
    "person": person_names.PERSON,
    "phone": phones.PHONE,
    "phrase": phrases.PHRASE,
    "place": places.PLACE,
    "url": identifiers.URL,
    # The thesis's own
    "graded-date": dates.GRADED_DATE,
    "prefix": person_names.PREFIX,
    "soft-tfidf": soft_tfidf.SOFT_TFIDF,
    "soft-tfidf-email": Matcher(soft_tfidf.address_words, soft_tfidf.compare_softly),
    "soft-tfidf-nationality": Matcher(places.normalise_nationality, soft_tfidf.compare_softly),
    "soft-tfidf-place": Matcher(places.normalise_place, soft_tfidf.compare_softly),
}
_BUILT_IN_MATCHERS = frozenset(MATCHERS)

# fmt: off
ATTRIBUTES = {
    "affiliation": Attribute(
        "n:m", "phrase", "work", prominence=5, witness=True,
        headers=("affiliations", "company", "employer", "institution", "organisation", "organization"),
        properties=("affiliation", "memberOf", "worksFor"),
    ),
    "award": Attribute("n:m", "phrase", "work", headers=("awards",), properties=("award",)),
    "birthplace": Attribute(
        "1:n", "place", "identity", prominence=3, fallible=True, witness=True,
        headers=("placeofbirth",), properties=("birthPlace",),
    ),
    "coauthor": Attribute("n:m", "person", "associates", title="co-author", headers=("coauthors", "collaborators")),
    "date_of_birth": Attribute(
        "1:n", "date", "identity", prominence=4, distinctive=True, fallible=True, witness=True, exact=True,
        least_confidence=0.4,
        headers=("birthdate", "birthday", "birthyear", "born", "dob", "yearofbirth"), properties=("birthDate",),
    ),
    "degree": Attribute("n:m", "degree", properties=("hasCredential",)),
    "email": Attribute(
        "n:1", "email", "contact", prominence=1, exact=True, address=True,
        headers=("emailaddress", "emails"), properties=("email",),
    ),
    "fax": Attribute("n:1", "phone", "contact", exact=True, properties=("faxNumber",)),
    "generation": Attribute(
        "1:n", "generation", "identity", title="suffix", fallible=True, witness=True, part_of_name=True,
    ),
    "location": Attribute("n:m", "place"),
    "major": Attribute("n:m", "phrase"),
    "mentor": Attribute("n:m", "person", "associates"),
    "nationality": Attribute("n:m", "nationality", properties=("nationality",)),
    "occupation": Attribute(
        "n:m", "phrase", "work", prominence=6, witness=True,
        headers=("jobtitle", "occupations", "profession"), properties=("hasOccupation", "jobTitle"),
    ),
    "orcid": Attribute(
        "1:1", "orcid", "identity", title="ORCID iD", exact=True, headers=("orcidid",), properties=("identifier",),
    ),
    "other_name": Attribute("n:m", "phrase", properties=("alternateName",)),
    "patronymic": Attribute("1:n", "middle-name", "identity", fallible=True, witness=True, part_of_name=True),
    "phone": Attribute(
        "n:1", "phone", "contact", exact=True, headers=("phonenumber", "telephone"), properties=("telephone",),
    ),
    "profile": Attribute("n:1", "url", "contact", exact=True, address=True),
    "relatives": Attribute(
        "n:m", "person", "associates", title="relative",
        properties=("children", "parent", "relatedTo", "sibling", "spouse"),
    ),
    "school": Attribute("n:m", "phrase", "work", properties=("alumniOf",)),
    "second_surname": Attribute("1:n", "middle-name", "identity", fallible=True, witness=True, part_of_name=True),
    "third_name": Attribute(
        "n:m", "middle-name", "identity", title="middle name", prominence=2, fallible=True, witness=True,
        part_of_name=True, headers=("middlename",), properties=("additionalName",),
    ),
    "venue": Attribute("n:m", "phrase", "work", headers=("booktitle", "conference", "journal")),
    "website": Attribute(
        "n:1", "url", "contact", exact=True, address=True, headers=("homepage",), properties=("sameAs", "url"),
    ),
    "work": Attribute("n:m", "phrase"),
}
# fmt: on
_UNKNOWN = Attribute("n:m", "exact")


def traits(attribute: str) -> Attribute:
    """The traits of a built-in attribute. Any other has the defaults and the exact matcher."""
    return ATTRIBUTES.get(attribute, _UNKNOWN)


def attributes_where(test: Callable[[Attribute], object]) -> tuple[str, ...]:
    """The built-in attributes whose traits pass the test.

    >>> attributes_where(lambda attribute: attribute.address)
    ('email', 'profile', 'website')
    """
    return tuple(name for name, attribute in ATTRIBUTES.items() if test(attribute))


def title_of(attribute: str) -> str:
    """What a reader calls the attribute.

    >>> title_of("date_of_birth"), title_of("third_name")
    ('date of birth', 'middle name')
    """
    return traits(attribute).title or attribute.replace("_", " ")


SINGLE_VALUED = frozenset(attributes_where(lambda attribute: attribute.single_valued))
BY_HEADER = {
    header: name for name, attribute in ATTRIBUTES.items() for header in (name.replace("_", ""), *attribute.headers)
}
"""The attribute that a table's column holds, by its header in lower case and with letters only."""
BY_PROPERTY = {key: name for name, attribute in ATTRIBUTES.items() for key in attribute.properties}
"""The attribute that a property of a schema.org Person gives."""


def built_in_matcher(attribute: str) -> Matcher:
    """The matcher of a known attribute, and the exact one for any other."""
    return MATCHERS[traits(attribute).matcher]


def describing_matcher(attribute: str, settings: Settings | None) -> Matcher:
    """The matcher that merges an attribute's values into facts: the built-in one, or else the declared one.

    A registered matcher is passed over, so that a saved graph gives the same facts in any process.
    """
    declared = settings.attributes.get(attribute) if settings and attribute not in ATTRIBUTES else None
    if declared and declared.matcher in _BUILT_IN_MATCHERS:
        return MATCHERS[declared.matcher]
    return built_in_matcher(attribute)


def is_single_valued(attribute: str, settings: Settings | None) -> bool:
    """Whether a person has one value of the attribute."""
    declared = settings.attributes.get(attribute) if settings else None
    return traits(attribute).single_valued or bool(declared and declared.cardinality in ("1:1", "1:n"))


def normalise(attribute: str, text: str) -> str | None:
    """The canonical form of a value by the built-in rules, or `None` if the text is no value of the attribute.

    >>> normalise("date_of_birth", "3 April 1975"), normalise("date_of_birth", "unknown")
    ('1975-04-03', None)
    """
    return built_in_matcher(attribute).normalise(text)


def register_matcher(name: str, function: Callable[[str, str], float | None]) -> None:
    """Let settings name `function` as the matcher of an attribute.

    It gets two values as written, and returns a score from 0 (they contradict) to 1 (they agree), or `None` where
    they say nothing about each other. It must not depend on their order.
    """
    if not isinstance(name, str):
        raise wrong_type("register_matcher", "name", "a string", name)
    if not callable(function):
        raise wrong_type("register_matcher", "function", "a function of two strings", function)
    if name in _BUILT_IN_MATCHERS:
        raise SettingsError(f"{name!r} is a built-in matcher. Register yours under another name.")

    def match(a: str, b: str) -> Match:
        score = function(a, b)
        if score is not None and not 0 <= score <= 1:
            raise SettingsError(f"The matcher {name!r} gave {score!r} for {a!r} and {b!r}. Scores run from 0 to 1.")
        return UNRELATED if score is None else Match.of_score(score)

    MATCHERS[name] = Matcher(lambda text: text.strip() or None, by_pair(match))
