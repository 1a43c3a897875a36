"""The shortcuts of `benchmarks.papers`, and its run on made-up corpora in the layouts that WePS distributes."""

from argparse import Namespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.papers import joint_sets, monz
from benchmarks.papers.partitions import PartitionScorer, cross_validate
from benchmarks.papers.report import Report
from graphweps.evaluation.clusters import score

PAGES = "abcdef"
TRADES = ("fires stoneware in a wood kiln in New Zealand", "flies seaplanes over the lakes of Canada")


@given(
    st.lists(st.integers(0, 5), min_size=6, max_size=6),
    st.lists(st.sets(st.sampled_from("abcdeyz"), min_size=1), min_size=1, max_size=4),
)
def test_scoring_many_partitions_at_once_equals_scoring_each(labels, people):
    gold = dict(enumerate(people))
    answer = {label: [page for page, own in zip(PAGES, labels, strict=True) if own == label] for label in labels}
    assert PartitionScorer(PAGES, gold)(np.array([labels]))[0] == pytest.approx(score(answer, gold)[:3])


def test_a_mislabelled_name_is_scored_but_has_no_say():
    f = np.array([[0.6, 0.5], [0.7, 0.6], [0.1, 1.0]])
    assert cross_validate(np.dstack([f, f, f]), [False, False, True])[:, 2].tolist() == [0.6, 0.7, 0.1]


def test_the_means_are_over_the_eight_methods_of_the_thesis():
    assert len(joint_sets.METHODS) == 8 and "multicut" not in {method.resolution for method in joint_sets.METHODS}


def write_corpus(folder, page_file, result_list, gold_file):
    for name in ("Ada_Quill", "Bo_Tarn"):
        files = {
            page_file.format(name, rank): f"<p>{name.replace('_', ' ')} {TRADES[rank % 2]}</p>" for rank in range(1, 5)
        }
        results = "".join(f'<doc rank="{rank}" url="https://{rank}.example"/>' for rank in range(1, 5))
        people = "".join(f'<entity id="{n}"><doc rank="{n}"/><doc rank="{n + 2}"/></entity>' for n in (1, 2))
        files[result_list.format(name)] = f"<corpus>{results}</corpus>"
        files[gold_file.format(name)] = f"<clustering>{people}</clustering>"
        for file, content in files.items():
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / file).write_text(content)


def test_raw_weps_2_pages_fill_the_rows_that_need_the_name(cli, tmp_path, monkeypatch):
    first = ("web_pages/{}/raw/{:03}/index.html", "description_files/{}.xml", "truth_files/{}.clust.xml")
    write_corpus(tmp_path / "weps1-train", *first)
    write_corpus(tmp_path / "weps2-test", "web_pages/{}/{:03}.html", "metadata/{}.xml", "gold_standard/{}.xml")
    monkeypatch.setenv("WEPS_DATA", str(tmp_path))
    cli("background", tmp_path / "weps1-train", "--out", tmp_path / "table.json", "--jobs", 1)
    report = Report(tmp_path)
    monz.run(report, Namespace(out=tmp_path, crawl=None, wikipedia=tmp_path / "table.json"))
    (window,) = (line for line in report.sections[0].splitlines() if line.startswith("| j."))
    assert window.count("1.000 (") == 6
    assert (tmp_path / "papers-monz.png").is_file()
