"""Every page and person here is made up."""

import csv

import msgspec
import pytest

from benchmarks.common import load_weps1
from benchmarks.extraction import Experiment
from graphweps.attributes.extraction import extract
from graphweps.attributes.extraction.model import Extractor, shipped_extractor
from graphweps.errors import InputError
from graphweps.evaluation.values import ALL, score_values
from graphweps.formats.values import read_values
from graphweps.pages.page import Document, Value
from graphweps.text.names import Name
from graphweps.training.extractor import fit_extractor, label_candidates


def test_official_rules():
    gold = {
        "Ada_Quill": {
            "1": [
                Value("school", "the University of Tarn, Marrow."),
                Value("occupation", "Chemist"),
                Value("work", "Ice"),
            ],
            "2": [Value("email", "ada@tarn.example")],
        },
        "Tom_Marsh": {"1": [Value("occupation", "poet")]},
    }
    answer = {
        "1": [*[Value("school", '"University of Tarn Marrow"')] * 2, Value("occupation", "chemist")],
        "2": [Value("email", "other@tarn.example")],
        "3": [Value("occupation", "Chemist"), Value("third_name", "B.")],
    }
    scores = score_values({"ADA QUILL": answer, "Ivo Fenn": answer}, gold, {"Ada Quill": {"2"}})
    assert (scores["school"], scores["occupation"], scores["email"]) == ((1, 1, 1), (2, 2, 0), (0, 0, 0))
    assert (scores[ALL].precision, scores[ALL].recall, scores[ALL].f) == pytest.approx((1 / 3, 1 / 3, 1 / 3))


def test_fitting_follows_the_labels_and_keeps_no_words():
    name = Name("Ada Quill")
    pages = [Document(id=str(number), text="Mayor Ada Quill is a chemist.") for number in range(200)]
    for job in ("chemist", "Mayor"):
        extractor = fit_extractor(
            label_candidates(pages, name, {page.id: [Value("occupation", job)] for page in pages})
        )
        stored = msgspec.json.decode(extractor.to_json(), type=Extractor)
        assert [value.text for value in extract(pages[0], name, stored)] == [job]
        assert job.encode() not in extractor.to_json()


def test_fitting_needs_both_kinds_of_example():
    with pytest.raises(InputError, match="right and wrong"):
        fit_extractor([])


@pytest.fixture
def pages(tmp_path):
    folder = tmp_path / "pages"
    folder.mkdir()
    (folder / "a.txt").write_text("Ada Quill (born 1975) is a chemist.\nAda Quill, Tel: +44 1632 960214")
    (folder / "b.txt").write_text("Addie Marsh is a poet.")
    return folder


def test_the_command_writes_what_the_reader_reads(cli, pages, tmp_path):
    out = tmp_path / "values.csv"
    cli("extract", pages, "--name", "Ada Quill", "--alias", "Addie Marsh", "--out", out)
    with out.open(encoding="utf-8") as file:
        assert next(csv.reader(file)) == ["name", "page", "attribute", "value", "confidence", "passage"]
    read = read_values(out)["Ada Quill"]
    assert [value.text for value in read["a.txt"]] == ["1975", "chemist", "+44 1632 960214"]
    assert "poet" in [value.text for value in read["b.txt"]]


def test_the_command_scores_against_gold(cli, pages, tmp_path):
    gold = tmp_path / "gold.csv"
    gold.write_text("page,attribute,value\na.txt,occupation,chemist\nb.txt,occupation,baker\n")
    printed = cli("extract", pages, "--name", "Ada Quill", "--out", tmp_path / "values.csv", "--gold", gold).stdout
    assert ["all", "2", "3", "1", "0.333", "0.500", "0.400"] in [line.split() for line in printed.splitlines()]


def test_the_command_refuses_before_it_writes(cli, pages, tmp_path):
    out, gold = tmp_path / "values.csv", tmp_path / "gold.csv"
    gold.write_text("name,page,attribute,value\nTom Marsh,a.txt,occupation,poet\n")
    assert "--name" in cli("extract", pages, "--out", out, status=1).stderr
    assert "no values" in cli("extract", pages, "--name", "Ada Quill", "--out", out, "--gold", gold, status=1).stderr
    assert "--gold" in cli("extract", pages, "--name", "Ada Quill", "--out", gold, "--gold", gold, status=1).stderr
    assert not out.exists()


@pytest.mark.usefixtures("weps_data")
def test_accuracy_on_held_out_names_and_the_shipped_coefficients():
    experiment = Experiment(load_weps1())
    names = list(experiment.problems)
    scores = experiment.score(experiment.answers(names, names))
    assert scores[ALL].f >= 0.47
    assert scores[ALL].precision >= 0.45
    assert min(scores["email"].precision, scores["date_of_birth"].precision) >= 0.8
    assert shipped_extractor().weights == pytest.approx(experiment.fit(names).weights, abs=0.15)
