"""Results of any size about made-up people, built from graphs so that they do not depend on the model."""

import random
from itertools import pairwise

import networkx as nx

from graphweps.clustering import Scale, Similarities
from graphweps.constraints import Clue, Kind, add_clues
from graphweps.findings import Graphs, PageRecord
from graphweps.grouping import group
from graphweps.page import Value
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
