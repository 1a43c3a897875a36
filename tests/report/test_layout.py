from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from graphweps.report.layout import arrange, spread
from graphweps.report.selection import allowance

trees = st.integers(1, 40).flatmap(lambda size: st.tuples(*(st.integers(0, max(node - 1, 0)) for node in range(size))))


@given(trees)
def test_the_pages_of_an_island_never_overlap(parents):
    points = spread(parents)
    assert len(points) == len(parents)
    assert all(abs(one - other) > 0.9 for one, other in combinations(points, 2))


def test_linked_pages_lie_close_together():
    parents = [node // 3 for node in range(200)]
    points = spread(parents)
    lengths = [abs(points[node] - points[parent]) for node, parent in enumerate(parents)]
    assert sum(lengths) / len(lengths) < 2  # Two seeds taken at random lie about 7.7 apart.


@given(st.lists(st.floats(14, 300), min_size=1, max_size=30), st.integers(1, 12))
def test_islands_stay_apart_and_inside_the_picture(radii, in_columns):
    frame = arrange(radii, in_columns)
    discs = list(zip(frame.centres, radii, strict=True))
    assert all(abs(one - other) > radius + reach for (one, radius), (other, reach) in combinations(discs, 2))
    assert all(r <= centre.real <= frame.width - r and r <= centre.imag <= frame.height - r for centre, r in discs)


@given(st.lists(st.integers(1, 50), max_size=10), st.integers(10, 100))
def test_the_allowance_is_the_largest_that_fits(sizes, room):
    fitting = [most for most in range(room + 1) if sum(min(size, most) for size in sizes) <= room]
    assert allowance(sizes, room) == max(fitting)
