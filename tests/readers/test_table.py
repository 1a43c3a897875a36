import io
import sys
import zipfile
from datetime import datetime

import openpyxl
import pytest

from graphweps.errors import GraphwepsWarning, InputError
from graphweps.readers.table import read_table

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


def test_a_missing_extra_names_the_install_command(tmp_path, monkeypatch):
    path = workbook(tmp_path, [["page"]])
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    with pytest.raises(InputError, match="pip install openpyxl"):
        read(path)
