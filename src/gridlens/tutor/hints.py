"""Hints and explanations for a puzzle that has been read and solved."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from gridlens.model import Cell, cell_name
from gridlens.phrases import counted, listed
from gridlens.results import Answer, Explanation, Hint, Level, Step, shared_fields, wording
from gridlens.solving import find_clashes
from gridlens.tutor.checking import check_answer, with_entries
from gridlens.tutor.marks import listed_cells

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
    from gridlens.tutor import lessons, progress

    check = check_answer(answer, time_limit)
    hint = Hint(**shared_fields(answer), mistakes=check.mistakes, unclear=check.unclear, level=level)
    right = set(answer.entered_cells) - {*check.mistakes, *check.unclear}
    if check.mistakes:
        return _at_mistakes(hint, answer, right - answer.doubted_cells)
    if answer.status not in _DEDUCIBLE or answer.is_full:
        return hint

    board = answer.puzzle.board
    position = board.grid_of(answer.entries[r][c] * ((r, c) in right) for r, c in board.cells)
    marks = progress.Marks(answer.marks, listed_cells(answer)) if answer.marks else None
    skipped, steps = lessons.steps_beyond(
        answer.puzzle, position, marks, alphabet=answer.alphabet, time_limit=time_limit
    )
    hint = replace(hint, lost_marks=check.lost_marks)
    if not steps:
        return replace(hint, status="unfinished")
    key = max(reversed(steps), key=lambda step: step.rating)
    texts = {1: [key.where], 2: [key.where, _lesson(steps, key)], 3: wording.step_texts(steps)}[level]
    return replace(
        hint,
        text=" ".join([*(f"{text} Now for the next move." for text in wording.lost_marks(hint)), *texts]),
        cells=key.cells,
        technique=key.technique if level > 1 else None,
        steps=steps if level == 3 else (),
        skipped=skipped if level == 3 else (),
    )


def _lesson(steps: Sequence[Step], key: Step) -> str:
    """The technique of the hardest step, and how much else there is to do."""
    before = steps.index(key)
    text = f"The technique: {key.technique}. {key.lesson}"
    if before:
        text += f" It shows only after {counted(before, 'other step')}."
    if not steps[-1].place:
        text += " It rules candidates out. No digit turned up within the time limit."
    elif after := len(steps) - before - 1:
        text += f" It rules candidates out, and a digit follows in {counted(after, 'more step')}."
    return text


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
