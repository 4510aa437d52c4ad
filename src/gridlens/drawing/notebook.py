"""Results as HTML. Styles are inline, since notebooks and their viewers drop style sheets."""

from __future__ import annotations

import io
from html import escape
from typing import TYPE_CHECKING

from gridlens.drawing import palette, wording
from gridlens.drawing.sheet import Borders, Square, squares

if TYPE_CHECKING:
    from PIL.Image import Image

    from gridlens.results import Answer, Result

_SIDES = {"top": (-1, 0), "right": (0, 1), "bottom": (1, 0), "left": (0, -1)}


def result_html(result: Result, preview: Image | None) -> str:
    parts = [_picture(preview)] if preview else []
    parts += [answer_html(answer) for answer in result.puzzles]
    if result.error:
        parts.append(f"<p>{escape(result.error.message)} <code>{result.error.code}</code></p>")
    return (
        f'<div><p style="overflow-wrap:anywhere"><b>{escape(wording.place(result))}</b></p>'
        f'<div style="display:flex;flex-wrap:wrap;gap:1.5em;align-items:flex-start">{"".join(parts)}</div></div>'
    )


def answer_html(answer: Answer) -> str:
    borders = Borders(answer.puzzle)
    rows = "".join(f"<tr>{''.join(_cell(square, answer, borders) for square in row)}</tr>" for row in squares(answer))
    notes = "".join(f"<li>{escape(text)}</li>" for _, text in wording.notes(answer))
    return (
        f'<div><table style="border-collapse:collapse;font:18px sans-serif;margin:0">{rows}</table>'
        f"<p>{wording.title(answer)}: <b>{wording.verdict(answer)}</b></p>{notes and f'<ul>{notes}</ul>'}</div>"
    )


def _cell(square: Square, answer: Answer, borders: Borders) -> str:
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
    struck = f'<s style="font-size:11px">{escape(square.entry)}</s> ' if square.role == "correction" else ""
    return f'<td style="{";".join(styles)}">{label}{struck}{escape(square.text)}</td>'


def _picture(image: Image) -> str:
    from base64 import b64encode

    encoded = io.BytesIO()
    image.save(encoded, "JPEG", quality=85)
    return (
        '<img alt="The picture that was read" style="max-width:100%;max-height:450px" '
        f'src="data:image/jpeg;base64,{b64encode(encoded.getvalue()).decode()}">'
    )
