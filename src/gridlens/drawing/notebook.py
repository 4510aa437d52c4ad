"""Results as HTML. Styles are inline and boards are images, since notebooks' viewers drop style sheets and SVG."""

from __future__ import annotations

import io
from base64 import b64encode
from html import escape
from typing import TYPE_CHECKING

from gridlens.drawing import svg
from gridlens.drawing.figure import puzzle_figure
from gridlens.drawing.finding_figure import finding_figure
from gridlens.drawing.primitives import Figure
from gridlens.drawing.sheet import without_entries
from gridlens.model import Puzzle
from gridlens.results import Explanation, Finding, Record, wording

if TYPE_CHECKING:
    from PIL.Image import Image


def result_html(result: Record[Finding], preview: Image | None) -> str:
    parts = [answer_html(answer) for answer in result.puzzles]
    if preview:
        preview.save(encoded := io.BytesIO(), "JPEG", quality=85)
        parts.insert(0, _image(encoded.getvalue(), "jpeg", "The picture that was read", 450))
    if result.error:
        parts.append(f"<p>{escape(result.error.message)} <code>{result.error.code}</code></p>")
    return (
        f'<div><p style="overflow-wrap:anywhere"><b>{escape(wording.place(result))}</b></p>'
        f'<div style="display:flex;flex-wrap:wrap;gap:1.5em;align-items:flex-start">{"".join(parts)}</div></div>'
    )


def answer_html(answer: Finding) -> str:
    steps = ""
    if isinstance(answer, Explanation):
        answer = without_entries(answer)
        steps = "".join(f"<li><b>{escape(step.technique)}</b>: {escape(step.text)}</li>" for step in answer.steps)
    notes = "".join(f"<li>{escape(text)}</li>" for _, text in wording.notes(answer))
    board = _board(finding_figure(answer), answer.puzzle.title, wording.verdict(answer))
    return f"<div>{board}{notes and f'<ul>{notes}</ul>'}{steps and f'<ol>{steps}</ol>'}</div>"


def puzzle_html(puzzle: Puzzle, particulars: str) -> str:
    return f"<div>{_board(puzzle_figure(puzzle), puzzle.title, particulars)}</div>"


def _board(figure: Figure, title: str, remark: str) -> str:
    image = _image(svg.render([figure], title).encode(), "svg+xml", title, round(42 * (figure.extent.imag + 1)))
    return f"{image}<p>{escape(title)}{remark and f': <b>{escape(remark)}</b>'}</p>"


def _image(data: bytes, subtype: str, about: str, tallest: int) -> str:
    source = f"data:image/{subtype};base64,{b64encode(data).decode()}"
    return f'<img alt="{escape(about)}" style="max-width:100%;max-height:{tallest}px" src="{source}">'
