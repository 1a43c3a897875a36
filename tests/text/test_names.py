"""All names here are made up."""

import pickle
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphweps.errors import InputError
from graphweps.text.names import Name, clean_name, name_key, name_keys, same_name


def read(name, text, aliases=()):
    return [(text[m.start : m.end], m.middle, m.suffix, m.full) for m in Name(name, aliases).mentions(text)]


@pytest.mark.parametrize(
    ("name", "written", "middle", "suffix"),
    [
        ("Ada Quill", "Ada Quill", "", ""),
        ("ADA_QUILL", "ada quill", "", ""),
        ("Ada Quill", "ADA B. QUILL", "B.", ""),
        ("Ada Quill", "Ada B Quill", "B", ""),
        ("Ada Quill", "Ada B.C. Quill", "B.C.", ""),
        ("Ada Quill", "Ada Beatrice Maud Quill", "Beatrice Maud", ""),
        ("Ada Quill", 'Ada B. "Addie" Quill', "B.", ""),
        ("Ada Quill", "Ada\nQuill", "", ""),
        ("Ada Quill", "Quill, Ada", "", ""),
        ("Ada Quill", "QUILL Ada", "", ""),
        ("Ada Quill", "Quill, Ada B.", "B.", ""),
        ("Ada Quill", "Quill, Ada Beatrice", "Beatrice", ""),
        ("Ada Quill", "Ada Quill, Jr.", "", "Jr."),
        ("Ada Quill", "Ada B. Quill III", "B.", "III"),
        ("Ada Quill", "Adá Quíll", "", ""),
        ("Ada Quill", "Ada\u0301 Qui\u0301ll", "", ""),
        ("Quill, Ada", "Ada Quill", "", ""),
        ("Dr. Ada Quill, Jr.", "Ada Quill", "", ""),
        ("Jörg Weißmüller", "Joerg Weissmueller", "", ""),
        ("Joerg Weissmueller", "Jörg Weißmüller", "", ""),
        ("Jörg Weißmüller", "JORG WEISSMULLER", "", ""),
        ("Anne-Marie O'Quill", "Anne Marie O’Quill", "", ""),
        ("Ada Maud Quill", "Ada Maud Quill", "", ""),
        ("Ada Maud Quill", "Ada M. Quill", "", ""),
        ("Ada Maud Quill", "Ada Quill", "", ""),
        ("Piet van der Quill", "Piet J. van der Quill", "J.", ""),
        ("Quillon", "QUILLON", "", ""),
        ("Ада Квилл", "Ада Петровна КВИЛЛ", "Петровна", ""),
        ("Άντα Κουίλης", "ΑΝΤΑ ΚΟΥΙΛΗΣ", "", ""),
        ("آدا كويل", "آدا كويل", "", ""),
        ("आदा क्विल", "आदा क्विल", "", ""),
    ],
)
def test_full_forms(name, written, middle, suffix):
    assert read(name, f"see {written}; more") == [(written, middle, suffix, True)]


@pytest.mark.parametrize("written", ["A. Quill", "A.B. Quill", "A. B. Quill", "Quill, A.", "Quill AB", "Quill"])
def test_short_forms_are_not_full(written):
    assert [(text, full) for text, _, _, full in read("Ada Quill", f"see {written}; more")] == [(written, False)]


@pytest.mark.parametrize(
    "text",
    [
        "Tom Quill",
        "T. Quill",
        "Tom A. Quill",
        "Wren (Marsh) Quill",
        "T. A. Quill",
        "Ada and Tom Quill",
        "Ada And Tom Quill",
        "Tom Quill, Ada Marsh",
        "Nevada Quill",
        "Ada Quillon",
        "a quill pen",
        "Quill Press",
        "ada.quill@example.org",
    ],
)
def test_other_people_and_things(text):
    assert read("Ada Quill", text) == []


@pytest.mark.parametrize("name", ["林羽笔", "林 羽笔"])
def test_scripts_without_spaces(name):
    assert read(name, "教授林羽笔是化学家") == [("林羽笔", "", "", True)]


def test_aliases_are_mentions_and_survive_pickling():
    name = pickle.loads(pickle.dumps(Name("Ada Quill", ["Addie Quill", "Ada Marsh"])))
    assert [m.full for m in name.mentions("Addie Quill, born Ada Marsh, is Ada Quill")] == [True] * 3


@pytest.mark.parametrize("separator", ["\n", " "])
def test_a_heading_does_not_swallow_the_next_mention(separator):
    assert [middle for _, middle, _, _ in read("Ada Quill", f"Ada Quill{separator}Ada B. Quill is")] == ["", "B."]


def test_keys_and_words():
    assert name_key("ADA_QUILL") == name_key("Adá  Quill") != name_key("Ada Quill 2")
    assert Name("Quill, Dr. Ada Maud").words == ("ada", "maud", "quill")


def test_a_name_needs_letters():
    with pytest.raises(InputError, match="not a name"):
        Name(" _ ")


@given(st.lists(st.sampled_from(["Ada", "Quill", "A.", "B", ",", " ", " ", "\n", "Jr.", "("])).map("".join))
def test_mentions_are_ordered_and_hold_the_family_name(text):
    mentions = Name("Ada Quill", ["Quill Ada"]).mentions(text)
    assert all(a.end <= b.start for a, b in pairwise(mentions))
    assert all("Quill" in text[m.start : m.end] or "Ada" in text[m.start : m.end] for m in mentions)


@pytest.mark.parametrize(
    "typed",
    [
        "“Ada Quill”",
        "'Ada Quill'",
        "Ada+Quill",
        "Ada%20Quill",
        "\u202aAda\xa0Quill\u200b",
        "Ａｄａ Ｑｕｉｌｌ",
        "Quill, Ada",
        "Quill, Dr. Ada, PhD",
        "Ada Quill PhD",
        "Ada Quill, Ph.D., MBA",
        "Ada Quill, Esq.",
        "Ada Quill, RN BSN",
        "Ada Quill® 🙂 (she/her)",
        "The Honorable Ada Quill",
        "Ada\u200bQuill",
        "Ada Quill, Ph. D., CFE",
        "Dr Ada Quill MBBS",
        "Ada Quill, MA",
        "Ada Quill M.A.",
        "Prof. Dr. med. Ada Quill",
        "Dipl.-Ing. Ada Quill",
        "Dott.ssa Ada Quill",
        'Ada "Addie" Quill',
    ],
)
def test_what_is_typed_is_cleaned(typed):
    assert (clean_name(typed), name_key(typed)) == ("Ada Quill", "ada quill")
    assert read(typed, "see Ada Quill; more") == [("Ada Quill", "", "", True)]


@pytest.mark.parametrize(
    "typed", ["Wen Lan Ma", "Ma Wenlan", "Thi Lan Do", "Justice Quill", "Md Rafi Quill", "Rui Neto"]
)
def test_names_that_look_like_titles_stay_whole(typed):
    assert clean_name(typed) == typed


def test_which_spellings_are_one_name():
    assert same_name("Thomas Müller", "Mueller, Thomas") and same_name("Thomas Müller", "THOMAS MULLER")
    assert same_name("Tarrock, William, Jr.", "William Tarrock Junior")
    assert same_name("Варницкий Олег Петрович", "Олег Петрович Варницкий")
    assert same_name("Ada Quill, chemist", "Ada Quill (chemist)")
    assert not same_name("Li Xu", "Li Xue")
    assert not same_name("William Tarrock Jr.", "William Tarrock Sr.")
    assert not same_name("Ada Quill (chemist)", "Ada Quill (pilot)")


@given(st.text())
def test_any_text_has_a_key(text):
    assert name_key(text) == name_keys(text)[0]


@pytest.mark.parametrize(
    ("name", "text", "middle"),
    [
        ("Rui Valdeira", "<Rui das Neves Valdeira>", "Neves"),
        ("Rui Valdeira", "<Rui de los Santos e Valdeira>", "Santos"),
        ("Rui Valdeira", "<Rui vd Valdeira>", ""),
        ("Piet van der Quill", "<Quill, Piet van der>", ""),
        ("Piet van der Quill", "<Van der Quill, Piet>", ""),
        ("Piet van der Quill", "<Piet Vanderquill>", ""),
        ("Omar Al-Tarni", "<Omar bin Khalid el Tarni>", "Khalid"),
        ("Lucía Ferrán Olmedo", "<Lucía Ferrán> is", ""),
        ("Lucía Ferrán Olmedo", "<Ferrán Olmedo, Lucía>", ""),
        ("Lucía Ferrán", "<Lucía Ferrán Olmedo> es", ""),
        ("Lucía Ferrán", "<Lucía Ferrán> Wins", ""),
        ("Lucía Ferrán", "<Lucía Ferrán> de Madrid", ""),
        ("Lucía Ferrán", "<Lucía Ferrán> y Olmedo hablaron", ""),
        ("William Tarrock", "<Tarrock Jr., William>", ""),
        ("William Tarrock", "<Bill Tarrock>", ""),
        ("William Tarrock", "<William Tarrock> Senior Reporter", ""),
        ("Bill Tarrock", "<William Tarrock>", ""),
        ('William "Skip" Tarrock', "<Skip Tarrock>", ""),
        ("Mohammed Tarni", "<Muhammad Tarni>", ""),
        ("Nguyen Van Tarn", "<Tarn Van Nguyen>", ""),
        ("Qiao Wenlan", "<Wen-lan Qiao>", ""),
        ("Qiao Wenlan", "教授<乔文兰>是", ""),
        ("乔文兰", "<Wenlan Qiao>", ""),
        ("김민준", "<Kim Min-jun>", ""),
        ("김민준", "<김민준>은", ""),
        ("Jonas Brekwald", "<Jonas Brekwalds> Buch", ""),
        ("Jan Tarnowski", "<Janem Tarnowskim>", ""),
        ("Sigurður Kvillsson", "Það er bók <Sigurðar Kvillssonar>", ""),
        ("Jón Kvillsson", "Hann talaði við <Jóni Kvillssyni>", ""),
        ("Helga Kvillsdóttir", "Það er bók <Helgu Kvillsdóttur>", ""),
        ("Ada McQuill", "<Ada MacQuill>", ""),
        ("Ada MacQuill", "<ADA MCQUILL>", ""),
        ("Ada McQuill", "<Ada Mc Quill>", ""),
        ("Marek Brekwald", "Książka <Marka Brekwalda>", ""),
        ("Anna Brekwald", "Rozmowa z <Anną Brekwald>", ""),
        ("Anna Tarnowska", "<Anny Tarnowskiej>", ""),
        ("Matti Tarninen", "<Matti Tarnisen> mukaan", ""),
        ("Tarnai János", "és <Tarnai Jánosnak>", ""),
        ("Олег Варницкий", "<Олега Петровича Варницкого>", "Петровича"),
        ("Сергей Тарнов", "<Сергеем Тарновым>", ""),
        ("Мария Тарнова", "<Марии Тарновой>", ""),
        ("Олег Варницкий", "<Варницкий Олег Петрович> родился", "Петрович"),
        ("Γιώργος Ταρνάκης", "του <Γιώργου Ταρνάκη>", ""),
        ("Oleg Varnitsky", "<Oleg Varnitskiy>", ""),
        ("Oleg Varnitsky", "<Олег Варницкий>", ""),
        ("Oleg Varnitsky", "с <Олегом Варницким>", ""),
        ("Yuri Tarnov", "<Jurij Tarnow>", ""),
        ("Юрий Щербаков", "<Yury Shcherbakov>", ""),
        ("Alexei Tarnov", "<Алексея Тарнова>", ""),
        ("Oleg Petrovich Varnitsky", "<Олег Петрович Варницкий>", ""),
        ("Giorgos Tarnopoulos", "<Γιώργος Ταρνόπουλος>", ""),
        ("Samir Tarnawi", "قال <سمير طرناوي> إن", ""),
    ],
)
def test_forms_of_the_world(name, text, middle):
    written = text[text.index("<") + 1 : text.index(">")]
    found = read(name, text.replace("<", "").replace(">", ""))
    assert [(text, middle, full) for text, middle, _, full in found] == [(written, middle, True)]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("John Wood", "John Woods Associates is a firm in the city"),
        ("Robert Quill", "Rozmowa z Roberta Quill"),
        ("Robert Quill", "Bill Quill"),
        ("Maria Tarni", "Mario Tarni è un chimico"),
        ("Mary Quill", "Marsha Quill"),
        ("John Smithe", "John Smythe"),
        ("Piet van der Quill", "Tom van der Quill"),
        ("Rui Valdeira", "Rui e Tomás Valdeira"),
        ("Олег Тарнов", "и Мария Тарнова"),
        ("Ada Maud Quill", "Ada Maud"),
        ("Juan Carlos Ferrán", "Juan Carlos"),
        ("山田 羽太", "山田花子"),
    ],
)
def test_similar_names_are_other_people(name, text):
    assert read(name, text) == []


@pytest.mark.parametrize(
    ("name", "text", "written"),
    [
        ("Qiao Wenlan", "Qiao was born", "Qiao"),
        ("Kovács Ilka", "Kovács was born", "Kovács"),
        ("QUILL Ada", "Quill was born", "Quill"),
        ("山田 羽太", "山田氏は", "山田"),
        ("Lucía Ferrán Olmedo", "Ferrán nació", "Ferrán"),
        ("Jan Tarnowski", "według Tarnowskiego", "Tarnowskiego"),
    ],
)
def test_the_family_name_alone_wherever_it_stands(name, text, written):
    assert read(name, text) == [(written, "", "", False)]


@pytest.mark.parametrize("name", ["Lucía Ferrán", "Lucía Ferrán Olmedo"])
def test_second_surnames(name):
    mentions = Name(name).mentions("Lucía Ferrán Olmedo y Lucía Ferrán Ruiz son químicas")
    assert [mention.second_surname for mention in mentions] == ["Olmedo", "Ruiz"]


@pytest.mark.parametrize(("name", "text"), [("Piet Hoog", "Piet van 't Hoog"), ("Ravi Kumaran", "Ravi s/o Kumaran")])
def test_particles_with_punctuation(name, text):
    assert [(m.start, m.end, m.full, m.middle) for m in Name(name).mentions(text)] == [(0, len(text), True, "")]


@pytest.mark.parametrize("family", ["Tarrock", "TARROCK", "Tárrock", "Ta\u0301rrock", "Tarroçk"])
@pytest.mark.parametrize("before", ["", "© café ", "Шум "])
def test_a_family_name_is_found_whatever_else_the_page_has_beyond_ascii(before, family):
    text = f"{before}Bill {family}"
    assert [(m.start, m.end) for m in Name("William Tarrock").mentions(text)] == [(len(before), len(text))]
