"""Results of any size about made-up people, built from graphs so that they do not depend on the model."""

import random
from itertools import pairwise

import networkx as nx

from graphweps.engine.clustering import Scale, Similarities
from graphweps.engine.constraints import Clue, Kind, add_clues
from graphweps.pages.page import Status, Value
from graphweps.people.decisions import Decision, PageRef, Verdict
from graphweps.people.records import Graphs, PageRecord
from graphweps.pipeline.grouping import group
from graphweps.settings import load_settings

TRADES = ("potter", "judge", "pilot", "chemist", "drummer", "farmer", "dentist")


def graphs_of(pages, scores, clues=(), name="Ada Quill"):
    """`scores` maps pairs of ids to probabilities. Each clue is (a, b, Clue)."""
    place = {page.id: at for at, page in enumerate(pages)}
    rows, cols = ([place[pair[end]] for pair in scores] for end in (0, 1))
    constraints = nx.empty_graph(place)
    for a, b, clue in clues:
        add_clues(constraints, a, b, [clue])
    return Graphs(
        name=name,
        settings=load_settings(
            threshold=0.5, constraint_threshold=0.2, linkage="single", resolution="raising-threshold"
        ),
        pages={page.id: page for page in pages},
        similarities=Similarities.from_pairs(place, rows, cols, list(scores.values()), Scale.PROBABILITY),
        constraints=constraints,
    )


def made_up(sizes, distinct=False):
    """People with these numbers of pages, each held together by a random tree, with cannot-links between some."""
    chance = random.Random(0)
    pages, scores, clues, people = [], {}, [], []
    for person, size in enumerate(sizes):
        ids, trade = [f"{person}-{number}" for number in range(size)], TRADES[person % len(TRADES)]
        people.append(ids)
        for number, page in enumerate(ids):
            values = (Value("occupation", trade), Value("affiliation", f"Guild {person}"))
            text = {"title": f"Notes {page} of a {trade}", "passage": f"Ada Quill, a {trade}, wrote entry{page}x."}
            pages.append(
                PageRecord(id=page, url=f"https://example.org/{page}", values=values, terms={trade: 1}, **text)
            )
            if number:
                earlier = ids[int(number * chance.random() ** 1.5)]
                scores[earlier, page] = chance.uniform(0.6, 1)
                if chance.random() < 0.2:
                    clues.append((earlier, page, Clue(Kind.MUST_LINK, 0.9, "email", values=("a@example.org",) * 2)))
    for these, those in [*pairwise(people), *zip(people[::2], people[3::2], strict=False)]:
        pair = chance.choice(these), chance.choice(those)
        scores[pair] = chance.uniform(0, 0.4)
        clues.append((*pair, Clue(Kind.CANNOT_LINK, 0.8, "date_of_birth", values=("1950", "1988"))))
    graphs = graphs_of(pages, scores, [] if distinct else clues)
    if distinct:
        nx.set_node_attributes(
            graphs.constraints, {ids[0]: {"date_of_birth": n} for n, ids in enumerate(people)}, "distinct"
        )
    return group(graphs)


def with_blank_pages():
    """A person on two pages, three people on one page each, and two pages that say nothing."""
    pages = [
        PageRecord(id="1", title="Kilns", url="https://www.kilns.example/a"),
        PageRecord(id="glazes.html", title="Glazes"),
    ]
    pages += [PageRecord(id=title.lower(), title=title) for title in ("Judge", "Pilot", "Drummer")]
    pages += [PageRecord(id=page, url=f"https://blank{page}.example", status=Status.TOO_LITTLE_TEXT) for page in "89"]
    return group(graphs_of(pages, {("1", "glazes.html"): 0.9, ("1", "8"): 0.05}))


def cast(text=lambda plain: plain):
    """Two people, a page that they share, noise, and a conflict. `text` rewrites every text, ids included.

    All that tells of the pilot holds `zebra`. Gives the graphs and a log of decisions.
    """

    def page(page_id, about, **more):
        values = (Value("occupation", text(about), passage=text(f"works as {about}")),)
        return PageRecord(
            id=text(page_id),
            url=text(f"https://example.org/{page_id if page_id != 'b1' else about}"),
            title=text(f"Title {page_id} {about}"),
            passage=text(f"Passage {page_id} {about}"),
            values=values,
            terms={text(about): 1.0},
            **more,
        )

    def link(a, b, kind, strength, origin, *values):
        return text(a), text(b), Clue(kind, strength, origin, values=tuple(map(text, values)))

    def decision(verdict, note, *ids):
        return Decision(verdict, tuple(PageRef(text(one)) for one in ids), text("2024-05-01"), text(note))

    pages = [page(f"a{number}", "Céramiste") for number in range(1, 6)]
    pages += [page(f"b{number}", "zebra pilot") for number in range(1, 4)]
    pages += [page("list", "zebra list", status=Status.SHARED, reason=text("lists a zebra pilot"))]
    pages += [page("boat", "zebra boat", status=Status.NOISE, reason=text("a zebra boat")), page("spam", "zebra spam")]
    scores = {("a3", "a4"): 0.9, ("b1", "b2"): 0.9, ("a1", "b2"): 0.45, ("a1", "list"): 0.6, ("b1", "list"): 0.6}
    clues = [
        link("a1", "a2", Kind.MUST_LINK, 0.9, "email", "kiln@example.org", "kiln@example.org"),
        link("a2", "a3", Kind.MUST_LINK, 0.8, "phone", "555 0100", "555 0100"),
        link("a1", "a3", Kind.CANNOT_LINK, 0.4, "third_name", "Jane", "June"),
        link("a1", "b1", Kind.CANNOT_LINK, 0.85, "date_of_birth", "1950", "zebra day"),
        link("a2", "b1", Kind.MUST_LINK, 0.3, "fax", "555 0199", "zebra fax"),
        link("a1", "list", Kind.MUST_LINK, 0.3, "award", "Clay Prize", "zebra prize"),
    ]
    log = [
        decision(Verdict.SAME, "her own kiln", "a4", "a5"),
        decision(Verdict.SAME, "both on the zebra", "b2", "b3"),
        decision(Verdict.DIFFERENT, "that is the zebra pilot", "a5", "spam"),
        decision(Verdict.SAME, "listed after the zebra", "a2", "list"),
        decision(Verdict.EXCLUDE, "zebra spam", "spam"),
    ]
    scores = {(text(a), text(b)): score for (a, b), score in scores.items()}
    return graphs_of(pages, scores, clues, text("Ada Quill")), log
