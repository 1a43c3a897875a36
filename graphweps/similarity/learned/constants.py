"""The constants that shape the model's features. The weights of the features are fitted, and stand in `model.json`.

Changing one of these changes what the features mean: fit the model again with `python -m benchmarks.accuracy --refit`.
"""

from typing import NamedTuple

# The text that is read, in characters
REACH = 2_000
"""On each side of a mention."""
LONGEST_EXCERPT = 40_000
LONGEST_SEARCH = 500_000
"""Of the text in which mentions are sought."""
LONGEST_WORD = 39
TERM_LETTERS = 6

# Distance from the name, in content words
BREAK_WIDTH = 3.0
"""What the end of a sentence or a line adds."""
CHARACTER_WIDTH = 0.4
"""In a script without spaces."""

# How common a word is, as its share of running text
FUNCTION_WORD = 4e-4
"""Commoner words add no distance."""
STOP_WORD = 1.2e-3
"""Commoner words are not read."""
COMMON_NOUN = 3e-6
"""Where all nouns have a capital, a commoner word is no name."""
WORDS_A_PAGE = 500
"""Turns a share of running text into a share of pages."""
UNSEEN_SHARE = 0.003
"""Added to the share of pages that hold a term, so that an unknown term is rare, but not endlessly so."""
IDF_POWER = 1.25
UNLISTED_FREQUENCY, UNLISTED_DECAY, UNLISTED_RAREST = 0.1, 0.25, 1e-5
"""Without a word list, each letter makes a word this much rarer, down to a floor: short words are the common ones."""
UNLISTED_TEXT = 3_000
"""Words added to the input's length before its own counts are believed."""

# What a kind of term counts
NAMED = 1.5
NUMBER = 0.5
WEB_WORD = 0.25
OCCUPATION_WITH_EMPLOYER = 0.12
"""Where a page names the employer too, that tells colleagues of one trade apart."""
WORD_PAIR = 0.7
"""Two words in a row, against the heavier of them."""
CAPITALS_OF_A_NAME = 0.3
"""The share of its uses inside sentences in which a name has a capital."""

# What is left of the publisher's words
BANNER = 0.03
RECURRING_LINE, RECURRING_LINE_WITH_NAME = 0.03, 0.2
TEMPLATE, TEMPLATE_WITH_NAME = 0.05, 0.1
REPRINT = 0.8
"""A page is a reprint, and keeps its recurring lines, if this share of the text at the name recurs too."""


class View(NamedTuple):
    """A way to weigh a page's terms."""

    half_distance: float
    """The distance from the name at which a word counts half."""
    falloff: float
    """The power of the distance by which weights fall."""
    idf_power: float
    spread_power: float
    """How much a term gains from each page of the name that has it. What stands on one page alone links nothing."""
    local_idf_power: float
    terms: int
    """How many of the heaviest terms are kept."""
    unsaid: float
    """The weight of a term that no other page has, so that a page with next to no words is like no other."""
    occupation: float
    """What the words of an occupation count. Many namesakes have the same one, and the facts count it already."""
    chance: float
    """How far ordinary words that two pages share are put down to chance. At 1, a single one counts nothing, and
    many still count. At 0, they count as names do."""
    whole_summary: bool
    """Whether all of a title, snippet or description counts as right beside the name."""
    phrases_only: bool = False
    """Whether only pairs of words in a row count."""


PAGE = View(
    half_distance=15,
    falloff=1,
    idf_power=1,
    spread_power=0.2,
    local_idf_power=0,
    terms=200,
    unsaid=1,
    occupation=0.4,
    chance=1.0,
    whole_summary=True,
)
"""What the page is about."""
CONTEXT = View(
    half_distance=2,
    falloff=2,
    idf_power=0.5,
    spread_power=0,
    local_idf_power=0,
    terms=40,
    unsaid=0.5,
    occupation=0.8,
    chance=0.75,
    whole_summary=False,
)
"""What stands right beside the name: titles, roles and companions."""
PHRASES = PAGE._replace(phrases_only=True, spread_power=0, local_idf_power=1, chance=0)
"""The names of bodies, places and works that a page has in common with others. Strangers seldom share one."""
NEAR_PHRASES = CONTEXT._replace(phrases_only=True, local_idf_power=0.5, chance=0)
SPREAD_PAGES = 200
"""In a larger name, the pages that have a term are counted for each this many, or stock words would outweigh all."""
LOCAL_IDF_PAGES = 10
"""Added to the number of pages, so that among a few a shared term is not taken for a common one."""
ACROSS_LANGUAGES = 0.8
"""What the cosine of names and numbers counts, between pages in different languages."""
SOUND_LETTERS = 4
STEM_LETTERS = 4
"""Names that sound alike and start alike are taken for forms of one name."""

# Neighbourhoods
NEIGHBOURS = 10
HALF_TIE = 0.15
"""The cosine at which a neighbour counts half as much as the page itself."""
UNSAID_NEARBY = 0.4
"""As `View.unsaid`, for a sum of unit vectors."""
WALK_STEPS = 16
HALF_LARGE = 100
"""The number of pages at which a name counts as half large. Among a few pages, every walk reaches all of them."""

# The prior of a name
HIGHEST_PRIOR = -3.3
"""In log-odds. No name is so rare that pages with next to nothing in common should join."""
FEWEST_PAGES = 4
UNLISTED_NAME, COMMONEST_GIVEN, COMMONEST_FAMILY, INITIAL = 2.5, 5.2, 4.7, 6.0
"""Zipf frequencies. A name that is listed as commoner than the commonest names is also a word."""
USUAL_NAME = 8.0
"""The sum for a given and a family name at which the prior is neutral."""
MAIN_LANGUAGE = 0.15
"""The share of the pages from which a language has a say in how common the name is."""
CROWDED_NAME = 2.0
"""The least commonness of a name that has one of the world's commonest family names."""
KNOWN_GIVEN = 4.3
"""A first word with this Zipf frequency is a given name, even if it is a family name elsewhere, as Kim is."""

# Large names
SHORTLIST = 30
QUERY_TERMS, PAGES_A_TERM = 50, 200
NEXT_WITH_VALUE = 3
AT_RANDOM = 12
SKETCH_COLUMNS = 256
"""The walks of a large name are followed in this many random directions."""
