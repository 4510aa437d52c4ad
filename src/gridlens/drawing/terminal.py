"""Results as text."""

from dataclasses import replace

from gridlens.drawing.sheet import without_entries
from gridlens.drawing.terminal_board import TerminalBoard
from gridlens.drawing.terminal_look import BOLD, DIM, RED, SIGN_COLOURS, STATUS_COLOURS, Look
from gridlens.model import Puzzle
from gridlens.phrases import printable
from gridlens.results import Explanation, Finding, Hint, Record, bare_answer, wording

__all__ = ["Look", "answer_text", "puzzle_text", "result_text"]


def result_text(result: Record[Finding], look: Look) -> str:
    if result.error:
        message = printable(result.error.message)
        return look.fit(f"{wording.place(result)}: {message} {look.paint(f'[{result.error.code}]', RED)}")
    count = len(result.puzzles)
    heading = look.fit(look.paint(wording.place(result), BOLD))
    return "\n\n".join(
        f"{heading}{f', puzzle {number} of {count}' if count > 1 else ''}\n{answer_text(answer, look)}"
        for number, answer in enumerate(result.puzzles, 1)
    )


def answer_text(answer: Finding, look: Look) -> str:
    verdict = look.paint(wording.verdict(answer), STATUS_COLOURS[wording.mood(answer)])
    lines = [f"{answer.puzzle.title}: {verdict}"]
    if isinstance(answer, Explanation):
        answer = without_entries(answer)
        if answer.steps:
            lines += [*TerminalBoard(replace(answer, solution=None), look).lines(), *_steps(answer, look)]
    board = TerminalBoard(answer, look)
    lines += [*board.lines(), *filter(None, [board.legend()]), *board.rules()]
    for sign, text in wording.notes(answer):
        lines.append(
            f"{look.paint(sign, SIGN_COLOURS[sign])} {look.wrap(text, 2) if isinstance(answer, Hint) else text}"
        )
    return look.fit("\n".join(lines))


def puzzle_text(puzzle: Puzzle, particulars: str, look: Look) -> str:
    board = TerminalBoard(bare_answer(puzzle), look)
    return look.fit("\n".join([puzzle.title + f": {particulars}" * bool(particulars), *board.lines(), *board.rules()]))


def _steps(explanation: Explanation, look: Look) -> list[str]:
    digits = len(str(len(explanation.steps)))
    lines = []
    for number, step in enumerate(explanation.steps, 1):
        name = step.technique + " (trial)" * step.trial
        text = look.wrap(f"{name}: {step.text}", digits + 2)
        lines.append(f"{number:{digits}}. {text.replace(name, look.paint(name, DIM if step.place else BOLD), 1)}")
    return [*lines, look.wrap(wording.techniques(explanation), 0)]
