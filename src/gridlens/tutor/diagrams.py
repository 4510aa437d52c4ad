"""All the fillings of a condition, as the paths of a layered graph. There may be far too many to list.

A layer has the nodes for one cell, and an edge the digits that lead on to a node of the next layer.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import accumulate, islice
from operator import not_
from typing import Any

from gridlens.model import Arithmetic, Constraint, EqualSums, Pattern, Relation
from gridlens.model.constraints import Automaton
from gridlens.tutor.bitboard import Bitboard, Condition
from gridlens.tutor.bitsets import bitset_of, members

Node = tuple[tuple[int, int], ...]
"""Its edges: some digits, and the node that they lead to."""
Diagram = list[list[Node]]
Rivals = tuple[tuple[int, ...], ...]
"""For each cell, how far on the cells are that must differ from it."""

_MOST_STATES = 12_000
_MOST_NODES_FOR_SPEED = 400
_ANYTHING = Automaton(0, lambda state, _value: state)


def kills_among(board: Bitboard, condition: Condition, possible: int, *, repeats: bool = False) -> int | None:
    """The candidates, in its cells or not, that no filling allows, or None if there is no filling.

    With `repeats`, cells that see each other may hold the same digit.
    """
    diagram = _diagram_for(board, condition, repeats=repeats)
    return _surviving(board, condition, diagram, possible)[0].get(0)


def is_large(board: Bitboard, condition: Condition) -> bool:
    return sum(map(len, _diagram_for(board, condition))) > _MOST_NODES_FOR_SPEED


def plain_kills(board: Bitboard, condition: Condition, possible: int) -> int:
    """Those that follow from which cells see each other, whatever the condition says."""
    return _surviving(board, condition, _diagram_for(board, condition, ruled=False), possible)[0].get(0, 0)


def ways_among(board: Bitboard, condition: Condition, possible: int, most: int) -> list[int]:
    """The candidates of each filling, unless there are more than `most`."""
    diagram = _diagram_for(board, condition)
    alive = _surviving(board, condition, diagram, possible)

    def onward(at: int, node: int, uses: int) -> Iterator[int]:
        if at == len(diagram):
            yield uses
            return
        for digits, child in diagram[at][node]:
            if child in alive[at + 1]:
                for candidate in members(board.candidates(1 << condition.order[at], digits) & possible):
                    yield from onward(at + 1, child, uses | 1 << candidate)

    ways = list(islice(onward(0, 0, 0), most + 1)) if alive[0] else []
    return ways if len(ways) <= most else []


def _surviving(board: Bitboard, condition: Condition, diagram: Diagram, possible: int) -> list[dict[int, int]]:
    """For each layer, the nodes on a path of possible digits, each with what all the paths from there rule out."""
    domains = [board.digits_at(possible >> cell & board.stack) for cell in condition.order]
    reached = [{0} if diagram[0] else set()]
    for layer, domain in zip(diagram, domains, strict=True):
        reached.append({child for node in reached[-1] for digits, child in layer[node] if digits & domain})
    found = [dict.fromkeys(reached.pop(), 0)]
    for layer, domain, cell in zip(diagram[::-1], domains[::-1], condition.order[::-1], strict=True):
        after, here, shadow = found[-1], {}, board.shadows[cell]
        for node in reached.pop():
            kills = -1
            for digits, child in layer[node]:
                if digits & domain and child in after:
                    kills &= shadow(digits & domain) | after[child]
            if kills != -1:
                here[node] = kills
        found.append(here)
    return found[::-1]


def _diagram_for(board: Bitboard, condition: Condition, *, ruled: bool = True, repeats: bool = False) -> Diagram:
    """A long line can't keep track of all its cells that see each other, and settles for fewer."""

    def work() -> Diagram:
        automaton = _automaton(condition.constraint, board.size) if ruled else _ANYTHING
        choices = _rivals(board, condition.order)[2 * repeats :]
        return next(each for rivals in choices if (each := _diagram(automaton, board.size, rivals)))

    return board.recall((condition, ruled, repeats), work)


def _rivals(board: Bitboard, order: list[int]) -> list[Rivals]:
    """All of them; those in stretches whose cells all see each other; and none."""
    every = [
        [on for on, other in enumerate(order[at:]) if board.peers[cell] >> other & 1] for at, cell in enumerate(order)
    ]
    starts = [0]
    for at, cell in enumerate(order[1:], 1):
        starts.append(at if bitset_of(order[starts[-1] : at]) & ~board.peers[cell] else starts[-1])
    near = [[on for on in rivals if starts[at + on] == starts[at]] for at, rivals in enumerate(every)]
    return [tuple(map(tuple, every)), tuple(map(tuple, near)), ((),) * len(order)]


@lru_cache(maxsize=512)
def _diagram(automaton: Automaton, size: int, rivals: Rivals) -> Diagram | None:
    """None if it would be too large."""
    if any(rivals):
        return _without_repeats(_diagram(automaton, size, ((),) * len(rivals)) or [], size, rivals)
    moves = cache(lambda state: [(1 << d, to) for d in range(size) if (to := automaton.step(state, d + 1)) is not None])
    states: dict[Hashable, int] = {automaton.start: 0}
    layers = []
    for _ in rivals:
        earlier, states = states, {}
        layers.append([[(bit, states.setdefault(to, len(states))) for bit, to in moves(state)] for state in earlier])
    return _merged(layers, {number: 0 for state, number in states.items() if automaton.accepts(state)})


def _without_repeats(diagram: Diagram, size: int, rivals: Rivals) -> Diagram | None:
    """A state is a node, and the digits that each of the cells to come can no longer take."""
    states, layers, count = dict.fromkeys([(0, 0)] * len(diagram[0]), 0), [], 0
    for nodes, offsets in zip(diagram, rivals, strict=True):
        spread, earlier, states = bitset_of(offset * size for offset in offsets), states, {}
        moves = [[(1 << d, spread << d, child) for digits, child in node for d in members(digits)] for node in nodes]
        layers.append([
            [
                (bit, states.setdefault((child, (taken | taking) >> size), len(states)))
                for bit, taking, child in moves[node]
                if not taken & bit
            ]
            for node, taken in earlier
        ])  # fmt: skip
        if (count := count + len(states)) > _MOST_STATES:
            return None
    return _merged(layers, dict.fromkeys(states.values(), 0))


def _merged(layers: list[list[list[tuple[int, int]]]], numbers: dict[int, int]) -> Diagram:
    """Without dead ends, and with one node for all the states that have the same future."""
    diagram = []
    for layer in reversed(layers):
        nodes: dict[Node, int] = {}
        earlier = {}
        for state, edges in enumerate(layer):
            by_child: dict[int, int] = {}
            for bit, child in edges:
                if child in numbers:
                    by_child[numbers[child]] = by_child.get(numbers[child], 0) | bit
            if by_child:
                earlier[state] = nodes.setdefault(tuple(zip(by_child.values(), by_child, strict=True)), len(nodes))
        diagram.append(list(nodes))
        numbers = earlier
    return diagram[::-1]


def _automaton(constraint: Constraint, size: int) -> Automaton:
    if isinstance(constraint, Pattern):
        return constraint.automaton
    if isinstance(constraint, EqualSums):
        return _balancing(constraint.sides, size)
    if isinstance(constraint, Arithmetic) and constraint.op == "+":
        return _adding(constraint.target)
    if isinstance(constraint, Relation):
        return _testing(constraint.allows)
    return _testing(_as_test(constraint))


@lru_cache(maxsize=256)
def _adding(total: int) -> Automaton:
    return Automaton(total, lambda left, value: left - value if value <= left else None, not_)


@lru_cache(maxsize=256)
def _as_test(constraint: Constraint) -> Callable[..., bool]:
    return lambda *values: constraint.holds(values)


@lru_cache(maxsize=256)
def _testing(test: Callable[..., bool]) -> Automaton:
    return Automaton((), lambda values, value: (*values, value), lambda values: test(*values))


@lru_cache(maxsize=256)
def _balancing(sides: Sequence[Sequence[int]], size: int) -> Automaton:
    """Its state is how many cells it has read, and by how much each other sum leads the first."""
    gains = [[weight - base for weight, base in zip(side, sides[0], strict=True)] for side in sides[1:]]
    to_come = [
        [[*accumulate((pick(gain, gain * size) for gain in each[::-1]), initial=0)][::-1] for pick in (min, max)]
        for each in gains
    ]
    return Automaton((0,) * len(sides), partial(_add, gains, to_come))


def _add(gains: list[list[int]], to_come: list[list[list[int]]], state: Any, value: int) -> tuple[int, ...] | None:
    at, *leads = state
    leads = [lead + each[at] * value for lead, each in zip(leads, gains, strict=True)]
    can_close = all(low[at + 1] <= -lead <= high[at + 1] for lead, (low, high) in zip(leads, to_come, strict=True))
    return (at + 1, *leads) if can_close else None
