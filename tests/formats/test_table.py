import csv
import io
import zipfile
from datetime import datetime

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphweps.errors import GraphwepsWarning, InputError
from graphweps.formats.tables.table import read_table
from graphweps.formats.tables.writing import table_bytes
from graphweps.text.escaping import csv_cell, from_csv_cell

CLEAN = 'page,note,strength\n007,José Muñoz,0.5\nNA,"a, ""b""\nc",1\n'
ROWS = [("007", "José Muñoz", 0.5), ("NA", 'a, "b"\nc', 1.0)]
SAVED = {
    "clean": CLEAN.encode(),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 without a bom": CLEAN.encode("utf-16-le"),
    "windows-1252": CLEAN.encode("cp1252"),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "semicolons": 'sep=;\npage;note;strength\n007;José Muñoz;0,5\nNA;"a, ""b""\nc";1,0'.encode(),
    "tabs": 'page\tnote\tstrength\n007\tJosé Muñoz\t50%\nNA\t"a, ""b""\nc"\t1\n'.encode(),
    "headings": CLEAN.replace("page,note,strength", " Page ID , NOTE,Strength ").encode(),
    "empty rows": CLEAN.replace("\nNA", "\n\n,,\n  \nNA").encode() + b",,\n",
    "title": ("Notes; by page, 2024\nPage\n\n" + CLEAN).encode(),
    "joined files": CLEAN.replace("\nNA", "\npage,note,strength\nNA").encode(),
    "other columns": 'x,strength,page,note,\n1,0.5,007,José Muñoz,\n2, 1, NA, "a, ""b""\nc",\n'.encode(),
}


def read(path):
    rows = read_table(path, ("page", "strength"), ("note",), {"page": ("page_id",)})
    return [(row["page"], row["note"], row.number("strength")) for row in rows]


def saved(tmp_path, data, name="table.csv"):
    (tmp_path / name).write_bytes(data)
    return tmp_path / name


def workbook(tmp_path, *sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for number, row in enumerate(rows, 1):
            for column, value in enumerate(row, 1):
                value, shown = value if isinstance(value, tuple) else (value, None)
                cell = sheet.cell(number, column, value)
                cell.number_format = shown or cell.number_format
    book.save(tmp_path / "table.xlsx")
    return tmp_path / "table.xlsx"


@pytest.mark.parametrize("form", SAVED)
def test_a_table_as_people_save_it_reads_like_the_clean_one(tmp_path, form):
    assert read(saved(tmp_path, SAVED[form])) == ROWS


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_very_long_cell_and_an_accent_far_into_the_file(tmp_path, encoding):
    note = "dyes " * 100_000 + "by José"
    data = "page,note,strength\n" + "1,plain,1\n" * 1000 + f"2,{note},1\n"
    assert read(saved(tmp_path, data.encode(encoding)))[-1] == ("2", note, 1)


def test_rows_know_their_lines_and_formula_guards_are_undone(tmp_path):
    rows = list(read_table(saved(tmp_path, b"Title\npage\n\n\"a\nb\"\n'=1\n'plain"), ("page",)))
    assert [(row.line, row["page"], row["absent"]) for row in rows] == [
        (4, "a\nb", ""),
        (6, "=1", ""),
        (7, "'plain", ""),
    ]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "the file is empty"),
        (b"page,weight\n1,2", "line 1: the header has no column strength. It has 'page', 'weight'"),
        (b"page,strength,Page\n1,2,3", "line 1: the header has the column page twice"),
        (b"page,strength\n1,0.5\n2,0,5", "line 3: 3 cells under 2 headings"),
        (b'page,strength\n1,1\n"2,1\n3,1', "line 3: a quoted cell does not end"),
        (b"page,strength\n1,high", "line 2: strength is 'high', which is not a number"),
        (b"page,strength\n1,nan", "line 2: strength is 'nan'"),
        (b"page,strength\n1,", "line 2: strength is empty"),
        (bytes(range(32)) * 9, "binary data"),
    ],
)
def test_a_malformed_table_is_refused_with_the_place_and_the_cause(tmp_path, data, message):
    with pytest.raises(InputError, match=f"table.csv.*{message}"):
        read(saved(tmp_path, data))


def test_workbook_cells_become_sensible_text(tmp_path):
    day = datetime(1975, 3, 1)
    cells = [
        7,
        7.0,
        (7, "000"),
        "007",
        "NA",
        0.25,
        True,
        441632960123.0,
        (day, "dd/mm/yy"),
        (day, "mmm-yy"),
        (day, "yyyy"),
    ]
    path = workbook(tmp_path, [["Export"], [], ["Value"], *([cell] for cell in cells), [None]])
    assert [row["value"] for row in read_table(path, ("value",))] == [
        *("7", "7", "007", "007", "NA", "0.25", "true", "441632960123", "1975-03-01", "1975-03", "1975")
    ]


def test_sheets_with_the_columns_are_read_and_the_others_are_named(tmp_path):
    header = ["page", "note", "strength"]
    path = workbook(tmp_path, [["About this file"]], [header, list(ROWS[0])], [header, list(ROWS[1])])
    with pytest.warns(GraphwepsWarning, match="not read: 'Sheet1'"):
        assert read(path) == ROWS


def test_a_workbook_resolves_no_entities(tmp_path):
    data = io.BytesIO()
    with zipfile.ZipFile(workbook(tmp_path, [["page", "strength"]])) as old, zipfile.ZipFile(data, "w") as new:
        for name in old.namelist():
            doctype = b'<!DOCTYPE x [<!ENTITY e "page">]>' if "worksheets/" in name else b""
            new.writestr(name, doctype + old.read(name))
    with pytest.raises(InputError, match="not a readable"):
        read(saved(tmp_path, data.getvalue(), "entity.xlsx"))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Иван Петров работает врачом", "cp1251"),
        ("Иван Петров работает врачом", "koi8-r"),
        ("王伟是北京大学的教授", "gbk"),
        ("山田太郎は医者です", "cp932"),
        ("Łukasz Wiśniewski z Łodzi", "cp1250"),
        ("Γιώργος Παππάς, γιατρός", "cp1253"),
        ("Jürgen Köhl ist Bäcker in München", "mac_roman"),
        ("Jürgen Köhl ist Bäcker in München", "cp850"),
        ("François Lefèvre à Paris", "mac_roman"),
        ("Łukasz Wiśniewski z Łodzi", "cp852"),
        ("Irène Roux", "cp1252"),
    ],
)
def test_a_legacy_encoding_is_read_and_named(tmp_path, text, encoding):
    with pytest.warns(GraphwepsWarning, match="not UTF-8, and was read as"):
        assert read(saved(tmp_path, f"page;note;strength\n1;{text};1".encode(encoding))) == [("1", text, 1)]


def test_a_table_that_no_encoding_fits_is_refused(tmp_path):
    with pytest.raises(InputError, match="line 2: it is not UTF-8, and its encoding cannot be told"):
        read(saved(tmp_path, b"page,note,strength\n1,a\xc0b a\xc1b a\xc2b,1"))


def test_iso_2022_is_not_taken_for_ascii(tmp_path):
    assert read(saved(tmp_path, "page,note,strength\n1,山田太郎,1".encode("iso2022_jp"))) == [("1", "山田太郎", 1)]


@pytest.mark.parametrize(("modern", "legacy"), [(1, 1), (9, 1), (1, 9)])
def test_a_table_in_two_encodings_is_refused_with_the_line(tmp_path, modern, legacy):
    row = "1,José,1\n"
    with pytest.raises(InputError, match=f"line {modern + 2}: this line is not UTF-8"):
        read(saved(tmp_path, b"page,note,strength\n" + row.encode() * modern + row.encode("cp1252") * legacy))


def test_quotes_between_tabs_may_be_plain_text(tmp_path):
    notes = ['"Dyes" by Ada', '"Never closed', 'A disc of 12"', 'So "called"']
    data = "page\tnote\tstrength\n" + "".join(f"1\t{note}\t1\n" for note in notes)
    assert [note for _, note, _ in read(saved(tmp_path, data.encode()))] == notes


def test_a_markdown_table(tmp_path):
    data = b'Here:\n\n| **Page** | Note | Strength |\n|:--|---|--:|\n| [a](https://a.example) | "x \\| y | 1 |\n\nDone.'
    assert read(saved(tmp_path, data)) == [("https://a.example", '"x | y', 1)]


def test_a_workbooks_escapes_are_undone(tmp_path):
    assert read(workbook(tmp_path, [["page", "note", "strength"], ["1", "a_x000D_\nb", 1]])) == [("1", "a\nb", 1)]


@given(st.text("'=@-a ;|,\"\t\n\r\x1b", max_size=8))
def test_a_written_cell_is_no_formula_under_any_separator(text):
    written = b"".join(table_bytes(["a", "b"], [["x", text]])).decode()
    assert "\x1b" not in written
    assert from_csv_cell(csv_cell(text)) == text.replace("\x1b", " ")
    for separator in ",;\t|":
        cells = [cell for row in csv.reader(io.StringIO(written, newline=""), delimiter=separator) for cell in row]
        assert not any(cell.lstrip(" ").startswith(("=", "@", "-")) for cell in cells)
