"""The language files, and how they are read."""

import pickle
from pathlib import Path

import pytest

import graphweps
from graphweps.attributes.extraction import extract
from graphweps.errors import InputError
from graphweps.pages.html.document import parse_page
from graphweps.pages.page import Document
from graphweps.sources.pages import read_pages
from graphweps.text.languages import Language, language, language_codes
from graphweps.text.names import Name


def made_up(tmp_path, text):
    path = tmp_path / "xx.toml"
    path.write_text(text, encoding="utf-8")
    return Language(path, language("en"))


@pytest.mark.parametrize("code", language_codes())
def test_every_list_and_pattern_of_a_file_is_sound_and_known_to_english(code):
    own, english = language(code), language("en")
    for key in filter(own.defines, own.defined()):
        own.pattern(key)
    text = own.path.read_text(encoding="utf-8")
    unread = [key for key in own.defined() if not english.defines(key) and f"{{{key}}}" not in text]
    assert [key for key in unread if not key.startswith(("implied_occupations.", "agreement."))] == []


def test_a_list_inflects_includes_and_leaves_out(tmp_path):
    own = made_up(
        tmp_path,
        '[endings]\nm = "- em, ka ką"\n[words]\nkin = "@english -aunt old_man"\noccupations = "pilot+m *smith+m"',
    )
    assert {"uncle", "old man"} <= own.words("kin")
    assert "aunt" not in own.words("kin")
    assert {"pilot", "pilotem", "pilotka", "pilotką"} < own.words("occupations")
    assert [own.base_form(word) for word in ("Pilotem", "pilotką", "goldsmithem", "Ada")] == [
        "Pilot",
        "pilotka",
        "goldsmith",
        "Ada",
    ]


def test_a_list_may_be_an_array_with_capitals_and_detached_accents(tmp_path):
    own = made_up(tmp_path, '[words]\r\noccupations = ["Pilot", "de\u0301pute\u0301"]')
    assert own.words("occupations") == {"pilot", "député"}


def test_an_inherited_pattern_uses_the_languages_own_words(tmp_path):
    own = made_up(tmp_path, "[words]\nmonths = 'frimaire'\n[patterns]\nborn = ['{english}', 'nat']")
    assert own.pattern("date_in_words").fullmatch("Frimaire 1799")
    assert [bool(own.pattern("born").fullmatch(word)) for word in ("born", "nat", "né")] == [True, True, False]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[patterns", "not a language file"),
        ("[pattern]\nborn = 'nat'", "unknown field `pattern`"),
        ("[patterns]\nborn = 3", "born must be text"),
        ("[patterns]\nborn = '(nat'", "{born} is no regular expression"),
        ("[patterns]\nborn = '{nat}'", "no word list or pattern 'nat'"),
        ("[words]\nborn = 'nat+o'", "names the endings 'o'"),
    ],
)
def test_a_faulty_file_is_named(tmp_path, text, message):
    with pytest.raises(InputError, match=r"xx\.toml") as raised:
        made_up(tmp_path, text).pattern("born")
    assert message in str(raised.value)


def test_triggers_only_save_time(monkeypatch):
    documents = [parse_page(page) for page in read_pages(Path(graphweps.__file__).parent / "demo" / "pages")]
    quick = [extract(document, Name("Nora Vellacott")) for document in documents]
    monkeypatch.setattr(Language, "may_match", lambda *_: True)
    assert [extract(document, Name("Nora Vellacott")) for document in documents] == quick


def test_a_code_without_a_file_is_english():
    assert language("tlh") is language("") is language("en")
    assert pickle.loads(pickle.dumps(language("de"))) is language("de")


def test_the_documented_file_is_enough_for_a_new_language(tmp_path, monkeypatch):
    manual = (Path(__file__).parents[2] / "docs" / "languages.md").read_text(encoding="utf-8")
    danish = made_up(tmp_path, manual.partition("```toml")[2].partition("```")[0])
    monkeypatch.setattr("graphweps.attributes.extraction.short_pages.language", lambda code: danish)
    page = Document(id="made-up", text="Ada Quill (født 3. maj 1975 i Odense) er kemiker.")
    assert {value.text for value in extract(page, Name("Ada Quill"))} == {"3. maj 1975", "Odense", "kemiker"}
