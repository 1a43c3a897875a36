import re

import pytest

import graphweps as gw
from graphweps.commands.summary import say_people
from graphweps.people.ids import Roster
from tests.report.made_up import made_up


@pytest.mark.parametrize(
    ("sizes", "listed", "rest"),
    [([3, 2, 1, 1], 4, []), ([5, 2] + [1] * 57, 2, ["57"]), ([1] * 20, 5, ["15"])],
)
def test_the_terminal_sums_up_the_many_people_with_one_page(capsys, sizes, listed, rest):
    say_people(Roster.of(made_up(sizes)))
    shown = capsys.readouterr().out
    assert len(re.findall(r"^P\d+ ", shown, re.MULTILINE)) == listed
    assert re.findall(r"and (\d+) more people with one page each", shown) == rest


def test_pages_about_several_people_are_counted_apart(capsys, pristine_demo):
    result = gw.load(pristine_demo)
    person = result.people_of("namesakes.html")[0]
    say_people(Roster.of(result.record))
    assert re.search(rf"^{person.id} +{len(person.pages)} \(1 shared\)", capsys.readouterr().out, re.MULTILINE)
    assert "pages, 1 of them about several people." in str(result.explain(person))
