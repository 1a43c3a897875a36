"""Facts in each language that has wording. Every page and person here is made up."""

import pytest

from graphweps.attributes.extraction import extract
from graphweps.pages.html import parse_page
from graphweps.pages.page import Page
from graphweps.text.names import Name

FACTS = ("date_of_birth", "birthplace", "occupation", "affiliation", "school")

# Each text, and then its values in the order of FACTS, with " | " between several.
BIOGRAPHIES = [
    (
        "Ada Quill (* 11. Mai 1971 in Kassel) ist eine deutsche Chemikerin. Sie studierte Chemie an der Universität "
        "Tarnberg. Seit 2004 arbeitet sie bei der Halden GmbH. Ihr Vater war Arzt am Klinikum Ostmeer.",
        ("11. Mai 1971", "Kassel", "Chemikerin", "Halden GmbH", "Universität Tarnberg"),
    ),
    (
        "Ada Quill wurde am 3. März 1968 in Frankfurt am Main geboren. Nach dem Studium an der Technischen Hochschule "
        "Tarnberg ging sie ins Ausland. Heute ist sie Oberärztin am Kreiskrankenhaus Ostmeer.",
        (
            "3. März 1968",
            "Frankfurt am Main",
            "Oberärztin",
            "Kreiskrankenhaus Ostmeer",
            "Technische Hochschule Tarnberg",
        ),
    ),
    (
        "Ada Quill, née le 1er août 1945 à Lyon, est une chimiste française. Elle a étudié à l'université de Tarnes. "
        "Elle travaille à l'Institut Halden depuis 1980. Son père était médecin à l'hôpital Marrow.",
        ("1er août 1945", "Lyon", "chimiste", "Institut Halden", "université de Tarnes"),
    ),
    (
        "Née à Saint-Malo en 1980, Ada Quill est avocate au cabinet Halden. "
        "Elle est diplômée de l'École supérieure de Tarnes.",
        ("1980", "Saint-Malo", "avocate", "cabinet Halden", "École supérieure de Tarnes"),
    ),
    (
        "Ada Quill (Sevilla, 3 de mayo de 1975) es una arquitecta española. Estudió en la Universidad de Tarnés. "
        "Trabaja en el Museo Halden. Su padre fue médico del Hospital Marrow.",
        ("3 de mayo de 1975", "Sevilla", "arquitecta", "Museo Halden", "Universidad de Tarnés"),
    ),
    (
        "Ada Quill nació el 9 de enero de 1960 en Rosario, Argentina. Se licenció en Derecho por la Universidad "
        "Nacional de Tarnés. Es directora de la Fundación Halden.",
        ("9 de enero de 1960", "Rosario, Argentina", "directora", "Fundación Halden", "Universidad Nacional de Tarnés"),
    ),
    (
        "Ada Quill nasceu em 3 de março de 1975 no Porto. É engenheira e trabalha na Fundação Halden. Formou-se em "
        "Física pela Universidade de Tarnes. Sua mãe era professora na Escola Marrow.",
        ("3 de março de 1975", "Porto", "engenheira", "Fundação Halden", "Universidade de Tarnes"),
    ),
    (
        "Ada Quill (Torino, 3 maggio 1975) è una giornalista italiana. Si è laureata in lettere "
        "all'Università di Tarno. Lavora presso la Fondazione Halden. Suo padre era medico all'Ospedale Marrow.",
        ("3 maggio 1975", "Torino", "giornalista", "Fondazione Halden", "Università di Tarno"),
    ),
    (
        "Ada Quill werd op 3 mei 1975 in Utrecht geboren. Ze studeerde rechten aan de Universiteit van Tarnum. Zij is "
        "advocaat bij Stichting Halden. Haar vader was huisarts in het Marrow Ziekenhuis.",
        ("3 mei 1975", "Utrecht", "advocaat", "Stichting Halden", "Universiteit van Tarnum"),
    ),
    (
        "Ada Quill (ur. 3 maja 1975 w Krakowie) – polska chemiczka. Ukończyła Uniwersytet Tarnowicki. Od 2004 roku "
        "pracuje w Instytucie Haldena. Jej ojciec był lekarzem w Szpitalu Miejskim.",
        ("3 maja 1975", "Kraków", "chemiczka", "Instytut Haldena", "Uniwersytet Tarnowicki"),
    ),
    (
        "Ада Квилл родилась 3 мая 1975 года в Казани. Окончила Тарнский государственный университет. Работает "
        "инженером в компании «Халден». Её отец был врачом в Тарнской больнице.",
        ("3 мая 1975", "Казань", "инженер", "Халден", "Тарнский государственный университет"),
    ),
    (
        "Ада Квилл (род. 3 мая 1975, Москва) — российская журналистка, редактор Тарнского театра. Училась в Тарнском "
        "институте.",
        ("3 мая 1975", "Москва", "журналистка | редактор", "Тарнский театр", "Тарнский институт"),
    ),
    (
        "Ada Quill, geboren 1961 in Bonn, ist Schauspielerin am Tarntheater. Sie hat an der Hochschule für Musik und "
        "Theater Tarnberg Gesang studiert.",
        ("1961", "Bonn", "Schauspielerin", "Tarntheater", "Hochschule für Musik und Theater Tarnberg"),
    ),
    (
        "Hija de un abogado, Ada Quill nació en 1970 en La Habana. Tras estudiar Derecho en la Universidad de Tarnés, "
        "trabajó en el extranjero. Actualmente es directora general de Haldena.",
        ("1970", "La Habana", "directora general", "Haldena", "Universidad de Tarnés"),
    ),
    (
        "Nata a Bari nel 1981, Ada Quill è una giornalista. Dopo la laurea in Lettere presso l'Università di Tarno ha "
        "lavorato per il Corriere di Halden.",
        ("1981", "Bari", "giornalista", "Corriere di Halden", "Università di Tarno"),
    ),
    (
        "Ada Quill is historica en werkt bij het Tarnmuseum. Zij is geboren op 1 maart 1990 te 's-Hertogenbosch en "
        "heeft aan de Universiteit Tarnum gestudeerd.",
        ("1 maart 1990", "'s-Hertogenbosch", "historica", "Tarnmuseum", "Universiteit Tarnum"),
    ),
    (
        "Ada Quill urodziła się w 1980 roku w Zielonej Górze. Jest wykładowcą Szkoły Głównej Morskiej. Absolwentka "
        "Uniwersytetu Tarnowickiego.",
        ("1980", "Zielona Góra", "wykładowca", "Szkoła Główna Morska", "Uniwersytet Tarnowicki"),
    ),
    (
        "Ада Квилл родилась в 1960 году в Ростове-на-Дону в семье врача. Окончила ТГУ. Работает химиком в Тарнской "
        "академии наук.",
        ("1960", "Ростов-на-Дону", "химик", "Тарнская академия наук", "ТГУ"),
    ),
]


def found(name="Ada Quill", **page):
    by_attribute = {}
    for value in extract(parse_page(Page("1", **page)), Name(name)):
        by_attribute.setdefault(value.attribute, []).append(value.text)
    return {attribute: " | ".join(sorted(texts)) for attribute, texts in by_attribute.items()}


@pytest.mark.parametrize(("text", "facts"), BIOGRAPHIES, ids=[facts[1] for _, facts in BIOGRAPHIES])
def test_a_biography_gives_its_five_facts_and_no_relatives(text, facts):
    values = found("Ада Квилл" if "Квилл" in text else "Ada Quill", text=text)
    assert tuple(values.get(attribute) for attribute in FACTS) == facts


@pytest.mark.parametrize(
    ("text", "occupation"),
    [
        ("The vote went against Labour leader Ada Quill on Monday.", "leader"),
        ("It was a good day for Ada Quill, the coach, and for the club.", "coach"),
        ("A western of 1958, starring Tom Marsh and Ada Quill.", "actor"),
        ("Ada Quill ist Chemikerin.", "Chemikerin"),
        ("Ada Quill est chimiste.", "chimiste"),
        ("Ada Quill jest chemikiem.", "chemik"),
        ("Das sagte die neue Innenministerin Ada Quill am Montag in Wien.", "Innenministerin"),
        ("Das sagten am Montag Thomas Richter, Ada Quill und viele andere.", None),
        ("Así lo dijo la secretaria de Salud, Ada Quill, en una entrevista.", "secretaria de Salud"),
        ("Se lo dijo al partido político Ada Quill en una entrevista.", None),
        ("Wczoraj doszło do spotkania z prezydentem Ada Quill, które się nie udało.", "prezydent"),
    ],
)
def test_a_role_beside_the_name(text, occupation):
    assert found(text=text).get("occupation") == occupation


def test_the_body_before_a_role():
    assert found(text="The vote went against Halden leader Ada Quill on Monday.")["affiliation"] == "Halden"


@pytest.mark.parametrize(
    ("text", "born"),
    [
        ("Ada Quill\nMay 11, 1933 ~ March 3, 2021", "May 11, 1933"),
        ("Ada Quill Obituary (1933 - 2021)", "1933"),
        ("Ada Quill (11. Mai 1921 – 3. Juni 1999) war Chemikerin.", "11. Mai 1921"),
        ("Ada Quill (1901–1984) was a miller. Her daughter, Ada Quill Jr. (1930–2011), was not.", "1901"),
        ("Mayor Ada Quill (1901–1984) opened the bridge.", "1901"),
        ("Mayor Ada Quill (1990–2014) opened the bridge.", None),
        ("Ada Quill (1990–2014), mayor of Tarn, opened the bridge.", None),
        ("The hall was built under President Ada Quill (2014–).", None),
        ("Die Brücke wurde von Bürgermeisterin Ada Quill (1990–2014) eröffnet.", None),
    ],
)
def test_a_life_span_but_no_term_of_office(text, born):
    assert found(text=text).get("date_of_birth") == born


@pytest.mark.parametrize(
    ("text", "own"),
    [
        ("Ada Quill was born in 1968, where her father was posted as he served in the Royal Navy.", {"date_of_birth"}),
        ("The daughter of a miner and a nurse, Ada Quill was born in 1968.", {"date_of_birth"}),
        ("Fille d'un médecin, Ada Quill est née en 1968.", {"date_of_birth"}),
        ("Den Lauf gewann am Sonntag Ada Quill (GER) vor den anderen.", set()),
        ("Ada Quill ha buscado descartar al candidato del PRI, José Marsh, como competidor.", set()),
        ("Ada Quill anuncia una iniciativa conjunta en el Congreso para cambiar las leyes.", set()),
        ("Yesterday coach Ada Quill said no.", {"occupation"}),
        ("Ada Quill spoke on Monday.\nPear was born in Leeds in 1971.", set()),
        ("By Ada Quill\nThe mayor, a lawyer, raised fees. She studied at Tarn University.", set()),
        ("Ada Quill won a race.\nAuthor of the article:\nTom Pear", set()),
        ("Ada Quill\nFor interviews, contact the press office. Phone: 202-555-0147", set()),
        ("To meet Ada Quill, call the press office on 202-555-0147.", set()),
        ("Ada Quill\nDas ist der Pressekontakt für Sie:\nTelefon: 030 23125 147", set()),
    ],
)
def test_what_is_somebody_elses(text, own):
    assert set(found(text=text)) == own


@pytest.mark.parametrize(
    ("line", "phone"),
    [
        ("Phone: (202) 555\u20110147", "(202) 555-0147"),
        ("Tél. : 01 99 00 12 34", "01 99 00 12 34"),
        ("Teléfono: 912 34 56 78", "912 34 56 78"),
        ('<a href="tel:+12025550147">Call me</a>', "+12025550147"),
        ('<a href="tel:+12025550147">Call us</a>', None),
    ],
)
def test_phones_as_they_are_written(line, phone):
    assert found(html=f"<title>Ada Quill</title><h1>Ada Quill</h1><p>{line}</p>").get("phone") == phone


@pytest.mark.parametrize("href", ["https://twitter.com/share", "https://www.facebook.com/sharer.php"])
def test_a_share_button_is_no_profile(href):
    link = f'<a href="{href}?url=https://courier.example/meet-ada-quill/">Share</a>'
    assert found(html=f"<p>Ada Quill won a race.</p>{link}") == {}
