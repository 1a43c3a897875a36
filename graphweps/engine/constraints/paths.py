"""Paths through a forest that are walked only when read, so that many long ones cost no more than short ones."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, overload

import networkx as nx

from graphweps.engine.constraints.clues import Node


class Forest:
    """Rooted trees with skew-binary jump pointers (Myers 1983), which reach any ancestor in O(log n) steps."""

    def __init__(self, edges: Iterable[tuple[int, int]]) -> None:
        graph = nx.Graph()
        graph.add_edges_from(edges)
        self.depth: dict[int, int] = {}
        self._parent: dict[int, int] = {}
        self._jump: dict[int, int] = {}
        for root in graph:
            if root not in self.depth:
                self.depth[root], self._parent[root], self._jump[root] = 0, root, root
                for parent, child in nx.dfs_edges(graph, root):
                    self._attach(child, parent)

    def _attach(self, child: int, parent: int) -> None:
        depth, once = self.depth, self._jump[parent]
        twice = self._jump[once]
        depth[child], self._parent[child] = depth[parent] + 1, parent
        self._jump[child] = twice if depth[parent] - depth[once] == depth[once] - depth[twice] else parent

    def ancestor(self, node: int, depth: int) -> int:
        """The node at `depth` on the way to the root."""
        while self.depth[node] > depth:
            jump = self._jump[node]
            node = jump if self.depth[jump] >= depth else self._parent[node]
        return node

    def meeting_depth(self, a: int, b: int) -> int:
        """The depth of the lowest common ancestor of two nodes of one tree."""
        a, b = self.ancestor(a, self.depth[b]), self.ancestor(b, self.depth[a])
        while a != b:
            step = self._parent if self._jump[a] == self._jump[b] else self._jump
            a, b = step[a], step[b]
        return self.depth[a]


Leg = tuple[int, int]


class Path(Sequence[Node]):
    """The nodes along one or more legs through a forest. It reads, compares and pickles as a tuple."""

    __slots__ = ("_forest", "_legs", "_nodes")

    def __init__(self, nodes: Sequence[Node], forest: Forest, *legs: Leg) -> None:
        self._nodes, self._forest, self._legs = nodes, forest, legs

    def _slopes(self) -> Iterator[tuple[int, range]]:
        """Each stretch that only climbs or only descends: its lowest node, and the depths that it passes."""
        depth = self._forest.depth
        for start, end in self._legs:
            if start == end:
                yield start, range(top := depth.get(start, 0), top + 1)
            else:
                top = self._forest.meeting_depth(start, end)
                yield start, range(depth[start], top, -1)
                yield end, range(top, depth[end] + 1)

    def _at(self, slopes: list[tuple[int, range]], position: int) -> Node:
        for lowest, depths in slopes:
            if position < len(depths):
                in_forest = lowest in self._forest.depth
                return self._nodes[self._forest.ancestor(lowest, depths[position]) if in_forest else lowest]
            position -= len(depths)
        raise IndexError(position)

    def __len__(self) -> int:
        return sum(len(depths) for _, depths in self._slopes())

    @overload
    def __getitem__(self, index: int) -> Node: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Node, ...]: ...
    def __getitem__(self, index: int | slice) -> Node:
        slopes = list(self._slopes())
        chosen = range(sum(len(depths) for _, depths in slopes))[index]
        if isinstance(chosen, int):
            return self._at(slopes, chosen)
        return tuple(self._at(slopes, position) for position in chosen)

    def __iter__(self) -> Iterator[Node]:
        return iter(self[:])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Path | tuple | list) and self[:] == tuple(other)

    def __hash__(self) -> int:
        return hash(self[:])

    def __repr__(self) -> str:
        return repr(self[:])

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (self[:],)
