"""Chains as sentences and as pictures."""

from itertools import pairwise

from gridlens.tutor.bitboard import Clue, Condition
from gridlens.tutor.bitsets import common, first, members, union
from gridlens.tutor.deduction import Telling
from gridlens.tutor.fillings import fillings_of
from gridlens.tutor.position import Position
from gridlens.tutor.webs import Chain, Strong
from gridlens.tutor.words import Words

_MOST_WAYS_IN_A_LINK = 60


def tell_chain(chain: Chain, remove: int, words: Words) -> Telling:
    start, end = chain[0].start, chain[-1].end
    sentences = [f"if {words.false(start)}, then {_consequence(words, chain[0])}"]
    sentences += [f"Then {onward(words, before.end, link)}" for before, link in pairwise(chain)]
    sentences.append(f"So {words.true(start)}, or {words.true(end)}")
    causes = [
        f"in the {case} case because of {words.clue(clue)}"
        for case, node in (("first", start), ("second", end))
        for clue in dict.fromkeys(binding_clue(words.position, node, each) for each in members(remove))
        if clue
    ]
    sentences.append(", ".join([f"Either way, {words.struck(remove, start | end)}", *causes]))
    uses = candidates_of(words, chain)
    cells = words.board.cells_of(uses)
    return Telling(f"{'. '.join(sentences)}.", words.cells(cells), cells, uses, tuple(drawn(chain)))


def onward(words: Words, true: int, link: Strong) -> str:
    """One more link, which starts from what the node `true` strikes."""
    if clue := binding_clue(words.position, true, first(link.start)):
        false = words.false(link.start, words.position.within(clue.cells))
        return f"{words.clue(clue)} means that {false}, so {_consequence(words, link)}"
    return f"{words.false(link.start, true)}, so {_consequence(words, link)}"


def _consequence(words: Words, link: Strong) -> str:
    board, ground = words.board, link.ground
    if ground.almost_locked:
        left = words.digits(board.digits_of(words.position.within(ground.almost_locked) ^ link.start))
        cells = "they" if board.cells_of(link.start) == ground.almost_locked else words.cells(ground.almost_locked)
        return f"{cells} must share {left}, and {words.true(link.end)}"
    digit = words.digits(board.digits_of(link.end))
    if ground.house is None:
        return f"it is {digit}"
    return f"the {digit} of {words.house(ground.house)} is in {words.cells(board.cells_of(link.end), 'or')}"


def ruled_out(position: Position, clue: Clue | Condition, candidate: int) -> int:
    """What is false in all the fillings of a clue that use the candidate, if they are few enough to go through."""
    ways = fillings_of(position, clue).ways
    using = [way.kills for way in ways if way.uses >> candidate & 1] if len(ways) <= _MOST_WAYS_IN_A_LINK else []
    return common(using) if using else 0


def binding_clue(position: Position, node: int, candidate: int) -> Clue | Condition | None:
    """The clue by which a node rules out a candidate, if it is not simply that they clash."""
    if position.board.clashing(node) >> candidate & 1:
        return None
    return next(clue for clue in position.board.clues if ruled_out(position, clue, first(node)) >> candidate & 1)


def candidates_of(words: Words, chain: Chain) -> int:
    return union(link.start | link.end | words.position.within(link.ground.almost_locked) for link in chain)


def drawn(chain: Chain) -> list[tuple[int, int, bool]]:
    """A node of several candidates is drawn from the first."""
    nodes = [first(node) for link in chain for node in (link.start, link.end)]
    return [(start, end, at % 2 == 0) for at, (start, end) in enumerate(pairwise(nodes))]
