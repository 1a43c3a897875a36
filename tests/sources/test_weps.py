import shutil

import pytest

from graphweps.errors import GraphwepsWarning, InputError
from graphweps.formats.groupings import read_groupings
from graphweps.formats.values import read_unscored, read_values
from graphweps.pages.page import Page, Value
from graphweps.sources.pages import open_pages, read_pages

SNIPPET = "Ada Quill is a chemist in Marlow ..."
GOLD = """<clustering><entity id="0"><doc rank="0"/><doc rank="010"/></entity><entity id="1"><doc rank="10"/></entity>
<discarded><doc rank="2"/></discarded></clustering>"""
PEOPLE = {"Ada Quill": {"0": {"0", "10"}, "1": {"10"}}}


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def doc(rank, title="Ada", snippet=SNIPPET, more=""):
    return f'<doc rank="{rank}" title="{title}" url="u{rank}" {more}><snippet>{snippet}</snippet></doc>'


def page(rank, html):
    return Page(str(rank), html=html, title="Ada", snippet=SNIPPET, url=f"u{rank}", rank=rank, name="Ada Quill")


@pytest.mark.parametrize("order", [("Ada", SNIPPET), (SNIPPET, "Ada")])
def test_weps1_with_title_and_snippet_in_either_order(tmp_path, order):
    docs = "".join(doc(rank, *order) for rank in (0, 10, 2, 3))
    files = {
        "training/description_files/Ada_Quill.xml": f"<corpus>{docs}</corpus>",
        "training/web_pages/Ada_Quill/raw/000/index.html": "<p>a",
        "training/web_pages/Ada_Quill/raw/002/index.html": "",
        "training/web_pages/Ada_Quill/raw/010/index.html": "<p>b",
        "training/truth_files/Ada_Quill.clust.xml": "reading pages never opens this",
        "training/attributes/Ada_Quill.txt": "nor this",
    }
    for path in (write(tmp_path, files), tmp_path / "training"):
        with pytest.warns(GraphwepsWarning, match="without a page are left out: 3$"):
            assert read_pages(path) == [page(0, "<p>a"), page(2, ""), page(10, "<p>b")]


def test_weps2_takes_only_the_results_in_the_corpus(tmp_path):
    docs = doc(1, more='inWepsCorpus="yes"') + doc(2, more='inWepsCorpus="no"') + doc(3, more='inWepsCorpus="no"')
    files = {"metadata/ADA_QUILL.xml": f"<corpus>{docs}</corpus>"}
    write(tmp_path, files | {f"web_pages/ADA_QUILL/00{n}.html": "<p>a" for n in (1, 2)})
    assert read_pages(tmp_path) == [page(1, "<p>a")]


def test_weps2_without_raw_pages_and_two_corpora_at_once(tmp_path):
    files = {"a/metadata/ADA_QUILL.xml": "<corpus/>", "a/metadata/TOM_REED.xml": "<corpus/>"}
    write(tmp_path, files | {"a/pages.jsonl": '{"name": "Ada Quill", "id": "4", "text": "dye"}'})
    with pytest.warns(GraphwepsWarning, match="names without pages are left out: Tom Reed"):
        assert read_pages(tmp_path) == [Page("4", text="dye", name="Ada Quill")]
    shutil.copytree(tmp_path / "a", tmp_path / "b")
    with pytest.raises(InputError, match="several corpora"):
        read_pages(tmp_path)


@pytest.mark.parametrize("file", ["truth_files/Ada_Quill.clust.xml", "gold_standard/ADA_QUILL.xml"])
def test_gold_from_a_file_its_folder_or_the_corpus(tmp_path, file):
    path = write(tmp_path, {file: GOLD}) / file
    assert read_groupings(path) == read_groupings(path.parent) == read_groupings(tmp_path) == PEOPLE


def test_groupings_from_an_output_folder(tmp_path):
    rows = "Name;Page;Person\nAda Quill;0;0\nADA QUILL;10;0\nAda Quill;10;1\nAda Quill;2;\nTom Reed;1;"
    assert read_groupings(write(tmp_path, {"people.csv": rows})) == PEOPLE | {"Tom Reed": {}}


@pytest.mark.parametrize(
    ("xml", "message"),
    [
        ('<!DOCTYPE c [<!ENTITY a "1">]><clustering>&a;</clustering>', "entities"),
        ('<!DOCTYPE c [<!ENTITY a SYSTEM "beside.txt">]><clustering>&a;</clustering>', "entities"),
        ("<clustering>\n<entity>", "not valid XML.*line 2"),
        ("<corpus/>", "not a WePS clustering"),
        ("<clustering><entity><doc/></entity></clustering>", "no rank"),
    ],
)
def test_bad_xml_is_refused(tmp_path, xml, message):
    with pytest.raises(InputError, match=f"a.xml: .*{message}"):
        read_groupings(write(tmp_path, {"a.xml": xml}))


ROWS = '3\tDate of birth\t"March 4, 1975"\t1975 \t\r\r\n4\tFAX\r05\tAward\tDyers’\nMedal\n'
WEPS1 = {
    "attributes/Ada_Quill.txt": ROWS.encode("cp932"),
    "attributes/excluded fileID/Ada_Quill.txt": "0\tNo Name \tTom\n1 \tno value\n2\tNo Value\t\n",
}
WEPS2 = {
    "AE/Ada_Quill.txt": "3\tdateofbirth\tMarch 4, 1975\n3\tdateofbirth\t1975\n5\taward\tDyers’ Medal\n",
    "NO/NO_Ada_Quill.txt": "0\tNo Name\n1\tNo Value\n",
}
TABLE = """name,page,attribute,value
Ada Quill,3,Date of Birth,"March 4, 1975"
ada quill,3,date_of_birth,1975
Ada Quill,5,award,Dyers’ Medal"""
VALUES = {
    "Ada Quill": {
        "3": [Value("date_of_birth", "March 4, 1975"), Value("date_of_birth", "1975")],
        "5": [Value("award", "Dyers’ Medal")],
    }
}


@pytest.mark.parametrize("files", [WEPS1, WEPS2])
def test_attributes_in_both_weps_spellings(tmp_path, files):
    file = write(tmp_path, files) / next(iter(files))
    for path in (file, file.parent, tmp_path):
        assert read_values(path) == VALUES
        assert read_unscored(path) == {"Ada Quill": {"0"}}


@pytest.mark.parametrize("name", ["values.csv", "values.txt"])
def test_attributes_from_a_table(tmp_path, name):
    path = write(tmp_path, {name: TABLE.encode("utf-16")}) / name
    assert (read_values(path), read_unscored(path)) == (VALUES, {})


def test_a_confidence_is_read_and_checked(tmp_path):
    table = "page;attribute;value;confidence;passage\n1;Staff number;007;{};No. 007"
    write(tmp_path, {"good.csv": table.format("0,5"), "bad.csv": table.format("5")})
    assert read_values(tmp_path / "good.csv") == {"": {"1": [Value("staff_number", "007", 0.5, "No. 007")]}}
    with pytest.raises(InputError, match="line 2: confidence is 5"):
        read_values(tmp_path / "bad.csv")


@pytest.mark.filterwarnings("ignore::graphweps.errors.GraphwepsWarning")
@pytest.mark.parametrize(
    ("corpus", "names", "pages", "labelled", "with_values"),
    [("weps1-train", 37, 2504, 1524, 12), ("weps2-test", 29, 3323, 2558, 30)],
)
def test_the_corpora(weps_data, corpus, names, pages, labelled, with_values):
    read = [source.read() for source in open_pages(weps_data / corpus)]
    assert (len(read), sum(map(len, read))) == (names, pages)
    assert all(sum(len(page.snippet) - len(page.title) for page in pages) >= 0 for pages in read)
    assert sum(len(set().union(*people.values())) for people in read_groupings(weps_data / corpus).values()) == labelled
    values = read_values(weps_data / corpus)
    assert len(values) == len(read_unscored(weps_data / corpus)) == with_values
    assert "’s" in "".join(value.text for pages in values.values() for found in pages.values() for value in found)
