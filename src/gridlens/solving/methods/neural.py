"""A recurrent network that plays one digit at a time, and never takes one back.

It holds a memory for each candidate that the masks allow, which are those that no row, column or box forbids. In one
*thought*, each cell and each digit of each house sums its candidates' memories and sends a message back, and a softmax
over each cell gives the chances. It thinks until it is sure enough of some digit, places the surest, and thinks on with
the memories that are left. It stops at a full board, or when a cell or a digit has no place left.
"""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gridlens.model import Problem
from gridlens.solving.methods.candidates import Graph, graph_after
from gridlens.solving.methods.sheet import Sheet
from gridlens.vision.inference import Network

WEIGHTS = Path(__file__).with_name("player.onnx")
MEMORY = 64
FIRST_DOUBT = 0.002
PATIENCE = 200
"""The doubt that a move may carry grows from `FIRST_DOUBT` to 1 over this many thoughts without a move."""
_GUESS_BELOW = 0.9

_Floats = NDArray[np.float32]


def solve(puzzle: Problem, sheet: Sheet) -> None:
    network = _network()
    placed = [9 * cell + value - 1 for cell, value in enumerate(sheet.values.values()) if value]
    memories, scores = np.zeros((729, MEMORY), np.float32), np.zeros(729, np.float32)
    while len(placed) < 81 and not (graph := graph_after(placed)).is_stuck:
        memory, chances = memories[graph.live], _chances(scores[graph.live], graph)
        for waited in range(PATIENCE + 1):
            sheet.check_time()
            memory, scores[graph.live] = network(
                memory=memory,
                chances=chances.ravel()[graph.live],
                rules=graph.rules,
                members=graph.members,
                triads=graph.triads,
            )
            chances = _chances(scores[graph.live], graph)
            if 1 - chances.max() <= FIRST_DOUBT ** (1 - waited / PATIENCE):
                break
        memories[graph.live] = memory
        placed.append(int(chances.argmax()))
        _write(sheet, placed[-1], chances)


@cache
def _network() -> Network:
    return Network(WEIGHTS)


def _chances(scores: _Floats, graph: Graph) -> _Floats:
    """(81, 9): a softmax over each empty cell's candidates, and 0 for all that are masked out."""
    by_cell = np.append(scores, np.float32(-np.inf))[graph.members[0]]
    odds = np.exp(by_cell - by_cell.max(axis=1, keepdims=True))
    chances = np.zeros(729, np.float32)
    chances[graph.live] = (odds / odds.sum(axis=1, keepdims=True))[graph.members[0] < len(scores)]
    return chances.reshape(81, 9)


def _write(sheet: Sheet, candidate: int, chances: _Floats) -> None:
    cell, digit = divmod(candidate, 9)
    surest = chances.max(axis=1)
    beliefs = tuple(zip(((chances.argmax(axis=1) + 1) * (surest > 0)).tolist(), surest.tolist(), strict=True))
    move = sheet.guess if surest[cell] < _GUESS_BELOW else sheet.place
    move(divmod(cell, 9), digit + 1, beliefs)
