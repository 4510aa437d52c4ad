"""Results as HTML. Styles are inline, since notebooks and their viewers drop style sheets."""

from __future__ import annotations

import io
from dataclasses import replace
from html import escape
from typing import TYPE_CHECKING

from gridlens.coaching.values import Explanation
from gridlens.drawing import palette, wording
from gridlens.drawing.sheet import Borders, Square, squares
from gridlens.model import Puzzle, empty_grid
from gridlens.results import Finding, Result, bare_finding

if TYPE_CHECKING:
    from PIL.Image import Image

_SIDES = {"top": (-1, 0), "right": (0, 1), "bottom": (1, 0), "left": (0, -1)}


def result_html(result: Result[Finding], preview: Image | None) -> str:
    parts = [_picture(preview)] if preview else []
    parts += [answer_html(answer) for answer in result.puzzles]
    if result.error:
        parts.append(f"<p>{escape(result.error.message)} <code>{result.error.code}</code></p>")
    return (
        f'<div><p style="overflow-wrap:anywhere"><b>{escape(wording.place(result))}</b></p>'
        f'<div style="display:flex;flex-wrap:wrap;gap:1.5em;align-items:flex-start">{"".join(parts)}</div></div>'
    )


def answer_html(answer: Finding) -> str:
    steps = ""
    if isinstance(answer, Explanation):
        answer = replace(answer, entries=empty_grid(answer.puzzle.size))
        steps = "".join(f"<li><b>{escape(step.technique)}</b>: {escape(step.text)}</li>" for step in answer.steps)
    notes = "".join(f"<li>{escape(text)}</li>" for _, text in wording.notes(answer))
    return (
        f"<div>{_table(answer)}<p>{wording.title(answer.puzzle)}: <b>{escape(wording.verdict(answer))}</b></p>"
        f"{notes and f'<ul>{notes}</ul>'}{steps and f'<ol>{steps}</ol>'}</div>"
    )


def puzzle_html(puzzle: Puzzle, particulars: str) -> str:
    return f"<div>{_table(bare_finding(puzzle))}<p>{wording.title(puzzle)}: <b>{escape(particulars)}</b></p></div>"


def _table(answer: Finding) -> str:
    borders = Borders(answer.puzzle)
    rows = "".join(f"<tr>{''.join(_cell(square, answer, borders) for square in row)}</tr>" for row in squares(answer))
    return f'<table style="border-collapse:collapse;font:18px sans-serif;margin:0">{rows}</table>'


def _cell(square: Square, answer: Finding, borders: Borders) -> str:
    row, column = square.cell
    styles = [
        "position:relative;width:36px;min-width:36px;height:36px;padding:0;text-align:center;vertical-align:middle",
        f"color:{palette.ink_of(square, answer.status)};background:{palette.paper_of(square)}",
        f"font-weight:{700 if square.role == 'clue' else 400}",
    ]
    for side, (down, right) in _SIDES.items():
        neighbour = (row + down, column + right)
        joined = borders.share_cage(square.cell, neighbour)
        if (down, right) in square.doubtful_sides:
            line = f"3px dashed {palette.DOUBTFUL.on_light}"
        elif borders.is_heavy(square.cell, neighbour):
            line = f"2px {'dotted' if joined else 'solid'} {palette.PRINT}"
        else:
            line = f"1px solid {palette.PRINT if borders.has_inner_cages and not joined else palette.RULE}"
        styles.append(f"border-{side}:{line}")
    ink, mark = (palette.DOUBTFUL.on_light, "?") if square.label_doubtful else (palette.PRINT, "")
    label = square.cage_label and (
        f'<span style="position:absolute;top:0;left:2px;font-size:9px;color:{ink}">{square.cage_label}{mark}</span>'
    )
    gone = square.entry if square.role == "correction" else " ".join(square.ruled_out)
    struck = gone and f'<s style="font-size:11px;color:{palette.FAULTY.on_light}">{escape(gone)}</s> '
    return f'<td style="{";".join(styles)}">{label}{struck}{escape(square.text)}</td>'


def _picture(image: Image) -> str:
    from base64 import b64encode

    encoded = io.BytesIO()
    image.save(encoded, "JPEG", quality=85)
    return (
        '<img alt="The picture that was read" style="max-width:100%;max-height:450px" '
        f'src="data:image/jpeg;base64,{b64encode(encoded.getvalue()).decode()}">'
    )
