"""Small made-up results whose scores and values a test sets itself, so that no model stands in between."""

import csv
import json

import numpy as np

import graphweps as gw

NAME = "Ada Quill"
PLAIN = {
    "special_pages": False,
    "constraint_threshold": 0.25,
    "attributes": {
        "email": {"must_link": 1.0, "cannot_link": 0.0},
        "date_of_birth": {"must_link": 0.0, "cannot_link": 0.8},
    },
}


def pages(ids):
    return [gw.Page(page, text=f"{NAME} wrote the page called {page}{page}.") for page in ids]


def scores(ids, given, rest=0.05):
    """A matrix from `{"ab": 0.9}`."""
    matrix = np.full((len(ids), len(ids)), rest)
    for (a, b), score in given.items():
        matrix[ids.index(a), ids.index(b)] = matrix[ids.index(b), ids.index(a)] = score
    return matrix


def result(ids, given, values=None, **settings):
    return gw.disambiguate(pages(ids), NAME, similarity=scores(ids, given), values=values or {}, **PLAIN | settings)


def groups(found):
    """The people as sorted strings of one-letter page ids."""
    return sorted("".join(person.pages) for person in found.people)


def ids(found):
    return {person.id: "".join(person.pages) for person in found.people}


def read_rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def people_in(folder):
    """The people of each page in people.csv."""
    people = {}
    for row in read_rows(folder / "people.csv"):
        people.setdefault(row["page"], set()).update(filter(None, [row["person"]]))
    return people


def files_in(folder):
    return {str(file.relative_to(folder)): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def write_names(path, count, pages_each=6):
    """A JSONL file of several names, each with a potter and a pilot."""
    trades = ["a potter in Eastmere, who fires stoneware in a wood kiln", "a pilot who flies seaplanes over Dunmarle"]
    names = [f"Ada Quill{chr(97 + number)}" for number in range(count)]
    rows = [
        {"name": name, "id": str(page), "text": f"{name} is {trades[page % 2]}. Note number {page}."}
        for name in names
        for page in range(pages_each)
    ]
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return names
