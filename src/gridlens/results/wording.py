"""Results in words."""

from collections import Counter
from collections.abc import Sequence

from gridlens.model import Cell, Puzzle, cell_name
from gridlens.phrases import counted, listed, printable
from gridlens.results.doubt_wording import doubt_text, hidden_text
from gridlens.results.doubts import Doubt
from gridlens.results.steps import Step
from gridlens.results.values import Answer, Check, Explanation, Finding, Hint, Record, Status
from gridlens.solving.methods.values import Ending, Trace

_VERDICTS: dict[Status, str] = {
    "solved": "solved",
    "unsure": "unsure, check what is marked",
    "multiple": "several solutions, one is shown",
    "none": "no solution",
    "unfinished": "not solved within the time limit",
}
_ENDINGS: dict[Ending, str] = {
    "solved": "filled the grid",
    "exhausted": "found no way to fill the grid",
    "stuck": "got stuck",
    "out_of_time": "ran out of time",
}
_IF_READ_RIGHTLY = ", if the clues were read rightly"
_LONGEST_SOURCE = 200


def place(result: Record[Finding]) -> str:
    source = result.source if len(result.source) <= _LONGEST_SOURCE else result.source[:_LONGEST_SOURCE] + "..."
    line = None if result.error and result.error.message.startswith("Line") else result.line
    within = f", page {result.page}" if result.page else f", line {line}" if line else ""
    return (printable(source) or '""') + within


def verdict(finding: Finding) -> str:
    missing = "a rule" if any(doubt.about == "rule" for doubt in finding.doubts) else "a clue or a rule"
    return _outcome(finding) + f"; {missing} may be missing" * finding.may_lack_a_rule


def _outcome(finding: Finding) -> str:
    if isinstance(finding, Check):
        return _player_verdict(finding) + _IF_READ_RIGHTLY * (finding.status == "unsure")
    if isinstance(finding, Explanation) and finding.grade:
        grade = f"{finding.grade.label} ({finding.grade.score:.1f}), in {counted(len(finding.steps), 'step')}"
        return grade + _IF_READ_RIGHTLY * (finding.status == "unsure")
    if isinstance(finding, Explanation) and finding.status == "multiple":
        return "several solutions, so no deductions lead to one"
    trace = finding.traces[0] if isinstance(finding, Answer) and finding.traces else None
    if finding.status == "unfinished" and trace and trace.ending != "solved":
        return f"unfinished, as {trace.method} {_ENDINGS[trace.ending]}"
    if finding.status == "unsure" and not finding.doubts:
        return "unsure, check the clues"
    return _VERDICTS[finding.status]


def ending(trace: Trace, puzzle: Puzzle) -> str:
    """How a method's play ended, and how far it came."""
    if trace.ending in ("solved", "exhausted"):
        return _ENDINGS[trace.ending]
    blanks = [(r, c) for r, c in puzzle.board.cells if not puzzle.givens[r][c]]
    filled = sum(bool(trace.reached[r][c]) for r, c in blanks)
    return f"{_ENDINGS[trace.ending]} with {filled} of {counted(len(blanks), 'blank')} filled"


def effort(placements: int, guesses: int, retreats: int) -> str:
    counts = ((placements, "placement", "placements"), (guesses, "guess", "guesses"), (retreats, "retreat", "retreats"))
    return ", ".join(f"{count:,} {one if count == 1 else many}" for count, one, many in counts)


def mood(finding: Finding) -> Status:
    """The status whose colour the verdict takes."""
    if isinstance(finding, Check) and (finding.mistakes or finding.unclear or finding.lost_marks):
        return "none" if finding.mistakes else "unsure"
    return finding.status


def caption(finding: Finding) -> str:
    """For a picture, unless it shows a plain solution."""
    if isinstance(finding, Answer) and not isinstance(finding, Explanation) and finding.status == "solved":
        return ""
    words = verdict(finding)
    return words[0].upper() + words[1:]


def _player_verdict(check: Check) -> str:
    is_hint = isinstance(check, Hint)
    if check.status in ("none", "unfinished"):
        return f"{_VERDICTS[check.status]}, so {'there is no hint' if is_hint else 'no entry can be checked'}"
    several = "several solutions; " * (check.status == "multiple")
    if check.complete:
        return f"{several}the board is full and right"
    if isinstance(check, Hint) and not check.mistakes:
        if check.status == "multiple":
            return "several solutions, so there is no hint"
        if check.text:
            return ("where to look", f"try {check.technique}", "the next move")[check.level - 1]
    unread = len(check.unread_cells)
    lost = f"; the marks in {counted(len(check.lost_marks), 'cell')} need a second look" * bool(check.lost_marks)
    return several + _tally(check) + f"; {counted(unread, 'cell')} couldn't be read" * bool(unread) + lost


def _tally(check: Check) -> str:
    total = len(check.entered_cells)
    wrong, unclear = len(check.mistakes), len(check.unclear)
    entries = counted(total, "entry", "entries")
    if wrong:
        more = f", and {unclear} more may be" if unclear else ""
        return f"{wrong} of {entries} {'is' if wrong == 1 else 'are'} wrong{more}"
    if unclear:
        return f"{unclear} of {entries} {'needs' if unclear == 1 else 'need'} a second look"
    if not total:
        return "no entries to check"
    return f"{entries} can't be confirmed" if check.may_lack_a_rule else f"no mistake in {entries}"


def notes(finding: Finding) -> list[tuple[str, str]]:
    """What to look at, as pairs of the sign that marks it on the board and a sentence."""
    found = [("!", clash.text) for clash in finding.clashes]
    on_entries: list[Doubt] = []
    if isinstance(finding, Check):
        on_entries = [doubt for doubt in finding.doubts if doubt.used_digit.is_entry and not doubt.is_repair]
        found += _entry_notes(finding, [doubt.cells[0] for doubt in on_entries])
        if not isinstance(finding, Hint) or finding.steps:  # a hint's own text starts with it
            found += [("?", text) for text in lost_marks(finding)]
    hidden = [doubt for doubt in finding.doubts if doubt.about == "covered" and not doubt.used]
    if hidden:
        found.append(("?", hidden_text([cell_name(doubt.cells[0]) for doubt in hidden], finding)))
    found += [("?", doubt_text(doubt, finding)) for doubt in finding.doubts if doubt not in on_entries + hidden]
    if isinstance(finding, Hint):
        texts = step_texts(finding.steps) or filter(None, [finding.text])
        return found + [("!" if finding.mistakes else ">", text) for text in texts]
    for trace in finding.traces if isinstance(finding, Answer) else ():
        counts = effort(trace.placements, trace.guesses, trace.retreats)
        found.append((">", f"{trace.method} {ending(trace, finding.puzzle)}: {counts}."))
    if isinstance(finding, Answer) and finding.solution:
        for r, c in finding.entered_cells:
            entry, right = (finding.alphabet[grid[r][c] - 1] for grid in (finding.entries, finding.solution))
            if entry != right:
                found.append(("*", f"{cell_name((r, c))}: the entry is {entry}, but this solution has {right}."))
    return found


def step_texts(steps: Sequence[Step]) -> list[str]:
    """A hint's steps, numbered if they lead up to a digit, since they then name each other."""
    is_route = len(steps) > 1 and steps[-1].place
    return [f"Step {number}: {step.text}" if is_route else step.text for number, step in enumerate(steps, 1)]


def lost_marks(check: Check) -> list[str]:
    """The sentence about lists that lack their digit, if there are any. It never names the digit."""
    if not check.lost_marks:
        return []
    marks = f"{'As they were read, the' if check.corners else 'The'} pencil marks"
    cells, lists = listed(map(cell_name, check.lost_marks)), "that list" if len(check.lost_marks) == 1 else "each list"
    return [f"{marks} in {cells} leave out the right digit. Work out {lists} again."]


def techniques(explanation: Explanation) -> str:
    counts = Counter(step.technique for step in explanation.steps).most_common()
    return "Techniques: " + ", ".join(f"{name} ({count})" for name, count in counts) + "."


def _entry_notes(check: Check, hard_to_read: Sequence[Cell]) -> list[tuple[str, str]]:
    def symbol(cell: Cell) -> str:
        return check.alphabet[check.entries[cell[0]][cell[1]] - 1]

    accused = () if isinstance(check, Hint) else check.mistakes  # a hint has its own words for them
    found = [("!", f"{cell_name(cell)}: the {symbol(cell)} is wrong.") for cell in accused]
    found += [
        ("?", f"{cell_name(cell)} is hard to read. Did you write {symbol(cell)}? If so, look at it again.")
        for cell in hard_to_read
        if cell in check.unclear
    ]
    if others := [cell_name(cell) for cell in check.unclear if cell not in hard_to_read]:
        if check.status == "multiple" and not check.corners and not check.doubts:
            cause = "These can't all be right"
        else:
            cause = "Right or wrong, depending on how the clues are read"
        found.append(("?", f"{cause}: {listed(others)}."))
    if passed := [f"{symbol(cell)} in {cell_name(cell)}" for cell in hard_to_read if cell not in check.unclear]:
        found.append(("?", f"Hard to read, and taken as {listed(passed)}."))
    return found
