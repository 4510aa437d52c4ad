"""Hints and explanations for a puzzle that has been read and solved."""

from collections.abc import Collection
from dataclasses import replace

from gridlens.model import Cell, cell_name
from gridlens.phrases import counted, listed
from gridlens.results import Answer, Explanation, Hint, Level, Step, shared_fields
from gridlens.solving import find_clashes
from gridlens.tutor.checking import check_answer, with_entries
from gridlens.tutor.glossary import about

_MISTAKE = "mistake"
# Deductions that rely on there being one solution would mislead on any other puzzle.
_DEDUCIBLE = ("solved", "unsure")


def explain_answer(answer: Answer, time_limit: float) -> Explanation:
    from gridlens.tutor import lessons  # only now, so that a command which only solves starts without the techniques

    explanation = Explanation(**shared_fields(answer), solution=answer.solution)
    if answer.status not in _DEDUCIBLE:
        return explanation

    path = lessons.explain(answer.puzzle, alphabet=answer.alphabet, time_limit=time_limit)
    if not path.finished:
        return replace(explanation, status="unfinished", solution=None, steps=path.steps)
    return replace(explanation, steps=path.steps, grade=path.grade)


def hint_for(answer: Answer, time_limit: float, *, level: Level) -> Hint:
    from gridlens.tutor import lessons

    check = check_answer(answer, time_limit)
    hint = Hint(**shared_fields(answer), mistakes=check.mistakes, unclear=check.unclear, level=level)
    right = set(answer.entered_cells) - {*check.mistakes, *check.unclear}
    if check.mistakes:
        return _at_mistakes(hint, answer, right - answer.doubted_cells)
    if answer.status not in _DEDUCIBLE or answer.is_full:
        return hint

    board = answer.puzzle.board
    position = board.grid_of(answer.entries[r][c] * ((r, c) in right) for r, c in board.cells)
    steps = lessons.next_steps(answer.puzzle, position, alphabet=answer.alphabet, time_limit=time_limit)
    if not steps or not steps[-1].place:
        return replace(hint, status="unfinished")
    first = steps[0]
    if level == 1:
        return replace(hint, text=first.where, cells=first.cells)
    hint = replace(hint, cells=first.cells, technique=first.technique)
    if level == 3:
        return replace(hint, text=" ".join(step.text for step in steps), steps=steps)
    text = f"{first.where} The technique: {first.technique}. {about(first.technique, answer.puzzle)}"
    if len(steps) > 1:
        text += f" It only rules candidates out: the next digit takes {counted(len(steps) - 1, 'more step')}."
    return replace(hint, text=text)


def _at_mistakes(hint: Hint, answer: Answer, right: Collection[Cell]) -> Hint:
    """No level gives the right digit: once the entry is erased, the player may well find it."""
    cells = hint.mistakes
    where = f"Look again at {listed(map(cell_name, cells))}."
    if hint.level == 1:
        return replace(hint, text=where, cells=cells)
    hint = replace(hint, cells=cells, technique=_MISTAKE)
    if hint.level == 2:
        what = "That entry is a mistake: test it" if len(cells) == 1 else "Those entries are mistakes: test them"
        return replace(hint, text=f"{where} {what} against the rules before you go on.")
    steps = tuple(_erasure(answer, cell, right) for cell in cells)
    return replace(hint, text=" ".join(step.text for step in steps), steps=steps)


def _erasure(answer: Answer, cell: Cell, right: Collection[Cell]) -> Step:
    value = answer.entries[cell[0]][cell[1]]
    clashes = find_clashes(with_entries(answer, {*right, cell}), answer.alphabet)
    clash = next((clash for clash in clashes if cell in clash.cells), None)
    reason = clash.text if clash else "It clashes with no clue or right entry yet, but it leads to no solution."
    return Step(
        technique=_MISTAKE,
        text=f"Erase the {answer.alphabet[value - 1]} in {cell_name(cell)}. {reason}",
        cells=clash.cells if clash else (cell,),
        remove=((*cell, value),),
        where=f"Look again at {cell_name(cell)}.",
    )
