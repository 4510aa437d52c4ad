"""Finds alternating chains in a web of strong and weak links.

A *node* is a set of candidates of one digit, and is true if any of them is.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import pairwise
from operator import or_
from typing import NamedTuple

from gridlens.tutor.bitboard import Need
from gridlens.tutor.bitsets import bitset_of, first, members
from gridlens.tutor.position import Position


class Strong(NamedTuple):
    """If `start` is false, `end` is true. It holds the other way round as well, since `need` has no other option."""

    start: int
    end: int
    need: Need


Chain = Sequence[Strong]
"""Each link's end clashes with the next one's start, so the first start or the last end is true."""


class Web:
    """Grows all chains at once, a link at a time, by keeping for each node what its truth or falsehood strikes."""

    def __init__(
        self, position: Position, links: Iterable[Strong], clash: Sequence[int], lone: Iterable[int] = ()
    ) -> None:
        """`clash` may add to what single candidates strike. `lone` are those to follow even with no strong link."""
        self._board = position.board
        needs: dict[int, dict[int, Need]] = {1 << candidate: {} for candidate in lone}
        for start, end, need in links:
            needs.setdefault(start, {}).setdefault(end, need)
            needs.setdefault(end, {}).setdefault(start, need)
        self._needs = needs
        self._nodes = list(needs)
        self._index = index = {node: at for at, node in enumerate(needs)}
        self._strong = [[index[end] for end in ends] for ends in needs.values()]
        live, clashing = position.live, position.board.clashing
        self._kills = [live & (clashing(node) if node & (node - 1) else clash[node.bit_length() - 1]) for node in needs]
        self._weak = self._find_weak_links()
        self._if_true = [self._kills]
        self._if_false = [[0] * len(needs)]

    def _find_weak_links(self) -> list[list[int]]:
        by_top: dict[int, list[tuple[int, int]]] = {}
        for at, node in enumerate(self._nodes):
            if self._strong[at]:
                by_top.setdefault(node.bit_length() - 1, []).append((at, node))
        tops = bitset_of(by_top)
        within = {
            kills: [at for top in members(kills & tops) for at, node in by_top[top] if node & kills == node]
            for kills in set(self._kills)
        }
        return [within[kills] for kills in self._kills]

    def lengths(self, most: int) -> Iterator[int]:
        """1, 2, 3… strong links, for as long as longer chains strike more."""
        for length in range(1, most + 1):
            if length == len(self._if_true):
                self._board.check_time()
                if_true = self._if_true[-1].__getitem__
                if_false = [reduce(or_, map(if_true, ends), 0) for ends in self._strong]
                if if_false == self._if_false[-1]:
                    return
                struck = if_false.__getitem__
                self._if_false.append(if_false)
                self._if_true.append(
                    [reduce(or_, map(struck, weak), kills) for weak, kills in zip(self._weak, self._kills, strict=True)]
                )
            yield length

    def shortest_chains(self, most: int) -> list[tuple[Chain, int]]:
        """The chains with the fewest strong links that remove something, each with what it removes."""
        for length in self.lengths(most):
            found = []
            for at, (kills, struck) in enumerate(zip(self._kills, self._if_false[length], strict=True)):
                targets = kills & struck
                while targets:
                    chain = self._trace(at, 1 << first(targets), length)
                    removed = kills & self._kills[self._index[chain[-1].end]]
                    found.append((chain, removed))
                    targets &= ~removed
            if found:
                return found
        return []

    def struck_by(self, candidate: int, length: int) -> int:
        return self._if_true[length][self._index[1 << candidate]]

    def chain_from(self, candidate: int, target: int) -> Chain:
        """The shortest chain by which one candidate strikes the other, which is empty if they clash."""
        at = self._index[1 << candidate]
        length = next(length for length, struck in enumerate(self._if_true) if struck[at] >> target & 1)
        return self._trace(self._next_false(at, 1 << target, length), 1 << target, length) if length else []

    def _trace(self, at: int, target: int, length: int) -> Chain:
        chain = []
        while True:
            length -= 1
            end = min((each for each in self._strong[at] if self._if_true[length][each] & target), key=self._breadth)
            start_node, end_node = self._nodes[at], self._nodes[end]
            chain.append(Strong(start_node, end_node, self._needs[start_node][end_node]))
            if self._kills[end] & target:
                return chain
            at = self._next_false(end, target, length)

    def _next_false(self, at: int, target: int, length: int) -> int:
        return min((each for each in self._weak[at] if self._if_false[length][each] & target), key=self._breadth)

    def _breadth(self, at: int) -> int:
        return self._nodes[at].bit_count()


def drawn(chain: Chain) -> list[tuple[int, int, bool]]:
    """A node of several candidates is drawn from the first."""
    nodes = [first(node) for link in chain for node in (link.start, link.end)]
    return [(start, end, at % 2 == 0) for at, (start, end) in enumerate(pairwise(nodes))]
