"""Large names through the whole pipeline: how time and memory grow, and what comparing only candidates costs.

The large names are made up: people with topics of their own, on pages that draw on those and on a common stock.
"""

import argparse
import resource
import sys
import time
import warnings
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from random import Random
from statistics import fmean

import graphweps as gw
from benchmarks.common import Problem, markdown_table
from benchmarks.corpora import CORPORA
from graphweps.errors import GraphwepsWarning
from graphweps.evaluation.clusters import score

NAME = "Ada Quill"
_JOBS = ("chemist", "lawyer", "nurse", "painter", "engineer", "teacher", "farmer", "journalist", "pilot", "architect")
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]


def made_up_pages(count: int, people: int, topics_each: int) -> list[gw.Page]:
    """A page's id starts with its person. A few people have most pages, and a page keeps to one of their topics."""
    random = Random(0)

    def words(number: int) -> list[str]:
        return ["".join(random.choices(_SYLLABLES, k=3)) for _ in range(number)]

    stock = words(5_000)
    lives = [
        (random.choice(_JOBS), [word.title() for word in words(12)], [words(30) for _ in range(topics_each)])
        for _ in range(people)
    ]
    owners = random.choices(range(people), [1 / (rank + 1) for rank in range(people)], k=count)
    pages = []
    for number, person in enumerate(owners):
        job, names, topics = lives[person]
        told = [*random.sample(names, 3), *random.sample(random.choice(topics), 12), *random.choices(stock, k=45)]
        random.shuffle(told)
        opening = f"{NAME} is a {job} at {names[0]} University." if random.random() < 0.3 else f"{NAME} said so."
        url = f"https://site{random.randrange(count // 4 + 1)}.example/{number}"
        pages.append(gw.Page(f"{person}/{number}", text=f"{opening} The {' '.join(told)}.", url=url))
    return pages


def measure(count: int, people: int, topics_each: int) -> tuple[float, float, int, int, float]:
    """CPU seconds, peak MB of the process, the true and the found number of people, and F."""
    pages = made_up_pages(count, people, topics_each)
    start = time.process_time()
    result = gw.disambiguate(pages, NAME)
    seconds = time.process_time() - start
    gold: dict[str, set[str]] = {}
    for page in pages:
        gold.setdefault(page.id.partition("/")[0], set()).add(page.id)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    f = score({person.id: person.pages for person in result.people}, gold).f
    return seconds, megabytes, len(gold), len(result.people), f


def report_growth() -> None:
    rows, times = [], []
    for shape in ((2_000, 100, 3), (20_000, 1_000, 3), (5_000, 1, 60)):
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            seconds, megabytes, *found = process.submit(measure, *shape).result()
        times.append(seconds)
        rows.append((f"{shape[0]:,}", f"{seconds:.1f}", round(megabytes), *found))
    print(markdown_table(("Pages", "CPU seconds", "Peak MB", "People", "Found", "F"), rows))
    print(f"Ten times the pages take {times[1] / times[0]:.1f} times as long.\n", flush=True)


def report_candidates() -> None:
    def f(problem: Problem, **settings: int) -> float:
        result = gw.disambiguate(problem.pages, problem.name.text, **settings)
        return score({person.id: person.pages for person in result.people}, problem.gold).f

    rows = []
    for corpus in ("weps2", "authors-giles"):
        problems = CORPORA[corpus].load()
        every, some = (fmean(f(problem, all_pairs_limit=limit) for problem in problems) for limit in (2_000, 0))
        rows.append((f"`{corpus}`", every, some, every - some))
    print(markdown_table(("Names", "F, all pairs", "F, candidates", "Cost"), rows))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--made-up", action="store_true", help="leave out the part that needs the corpora")
    made_up_only = parser.parse_args().made_up
    warnings.simplefilter("ignore", GraphwepsWarning)
    report_growth()
    if not made_up_only:
        report_candidates()


if __name__ == "__main__":
    main()
