"""A clean board, for a puzzle that came without a picture."""

from __future__ import annotations

import math
from collections.abc import Sequence

from PIL import Image, ImageDraw

from gridlens.drawing import palette, wording
from gridlens.drawing.lettering import font, tag, write_cage_label, write_centred, write_struck
from gridlens.drawing.sheet import Borders, Square, squares
from gridlens.formats.values import Export
from gridlens.outcome import Status
from gridlens.results import Finding, bare_finding

# Pillow's lines have hard edges, so the board is drawn large and shrunk.
_OVERSAMPLING = 2
_CELL, _MARGIN, _THIN, _HEAVY, _CAGE_INSET, _DASH, _CAPTION = 192, 64, 4, 12, 16, 12, 96
_STEPS = ((-1, 0), (0, 1), (1, 0), (0, -1))


def draw_board(answer: Finding) -> Image.Image:
    return _draw(answer, wording.caption(answer))


def draw_puzzles(exports: Sequence[Export]) -> Image.Image:
    """Unsolved boards. Several stand side by side, in rows."""
    boards = [_draw(bare_finding(export.puzzle, export.alphabet), "") for export in exports]
    across, pitch = math.ceil(math.sqrt(len(boards))), max(board.width for board in boards)
    image = Image.new("RGB", (across * pitch, math.ceil(len(boards) / across) * pitch), palette.PAPER)
    for index, board in enumerate(boards):
        image.paste(board, (index % across * pitch, index // across * pitch))
    return image


def _draw(answer: Finding, caption: str) -> Image.Image:
    side = answer.puzzle.size * _CELL + 2 * _MARGIN
    image = Image.new("RGB", (side, side + (_CAPTION if caption else 0)), palette.PAPER)
    draw = ImageDraw.Draw(image)
    borders = Borders(answer.puzzle)
    every_square = [square for row in squares(answer) for square in row]
    for square in every_square:
        x, y = _corner(square)
        draw.rectangle((x, y, x + _CELL, y + _CELL), palette.paper_of(square))
    for heavy in (False, True):
        for square in every_square:
            _draw_sides(draw, square, borders, heavy)
    for square in every_square:
        if borders.has_inner_cages and borders.is_caged(square.cell):
            _draw_cage_outline(draw, square, borders)
        _write(draw, square, answer.status, bool(answer.puzzle.cages))
    if caption:
        colour = palette.status_ink(wording.mood(answer)).on_light
        image.paste(tag(caption, _CAPTION, colour, width=side), (0, side))
    return image.reduce(_OVERSAMPLING)


def _corner(square: Square) -> tuple[int, int]:
    row, column = square.cell
    return _MARGIN + column * _CELL, _MARGIN + row * _CELL


def _draw_sides(draw: ImageDraw.ImageDraw, square: Square, borders: Borders, heavy: bool) -> None:
    (row, column), (x, y) = square.cell, _corner(square)
    half, colour = (_HEAVY // 2, palette.PRINT) if heavy else (_THIN // 2, palette.RULE)
    for down, right in _STEPS:
        if borders.is_heavy(square.cell, (row + down, column + right)) == heavy:
            left, top = x + _CELL * (right > 0), y + _CELL * (down > 0)
            end_x, end_y = left + _CELL * abs(down), top + _CELL * abs(right)
            draw.rectangle((left - half, top - half, end_x + half - 1, end_y + half - 1), colour)


def _draw_cage_outline(draw: ImageDraw.ImageDraw, square: Square, borders: Borders) -> None:
    """This cell's share of the dashed line that runs just inside its cage."""
    (row, column), (x, y) = square.cell, _corner(square)
    centre = complex(x + _CELL / 2, y + _CELL / 2)
    inner = _CELL / 2 - _CAGE_INSET

    def joined(step: complex) -> bool:
        return borders.share_cage(square.cell, (row + round(step.imag), column + round(step.real)))

    for outward in (1, 1j, -1, -1j):
        if joined(outward):
            continue
        ends = []
        for along in (outward * 1j, outward * -1j):
            # The line stops short at an outer corner, and runs on to meet the next at an inner one.
            reach = inner if not joined(along) else _CELL / 2 + _CAGE_INSET * joined(along + outward)
            ends.append(centre + outward * inner + along * reach)
        _draw_dashes(draw, *ends)


def _draw_dashes(draw: ImageDraw.ImageDraw, start: complex, end: complex) -> None:
    dashes = round(abs(end - start) / (2 * _DASH))
    for dash in range(dashes + 1):
        ends = (start + (end - start) * min(max((dash + half) / dashes, 0), 1) for half in (-0.27, 0.27))
        draw.line([(point.real, point.imag) for point in ends], palette.PRINT, 3)


def _write(draw: ImageDraw.ImageDraw, square: Square, status: Status, caged: bool) -> None:
    x, y = _corner(square)
    if square.cage_label:
        size = _CELL * min(0.22, 1.3 / len(square.cage_label))
        clear = (
            x + _HEAVY,
            y + _HEAVY,
            x + 20 + math.ceil(font(size).getlength(square.cage_label)),
            y + 20 + size * 0.8,
        )
        if square.cage_label.isdigit():
            draw.rectangle(clear, palette.paper_of(square))
        write_cage_label(draw, (x + 15, y + 16), square.cage_label, size, palette.PRINT)
    centre = (x + _CELL / 2, y + _CELL * (0.55 if caged else 0.5))
    size = _CELL * (0.62 if len(square.text) == 1 and not caged else 0.52)
    colour = palette.ink_of(square, status)
    if square.ruled_out:
        write_struck(draw, (centre[0], y + _CELL * 0.74), square.ruled_out, _CELL, palette.FAULTY.on_light)
    if square.role == "correction":
        write_centred(draw, (centre[0] - _CELL * 0.1, centre[1]), square.entry, size * 0.9, palette.PLAYER.on_light)
        write_centred(draw, (x + _CELL * 0.77, y + _CELL * 0.76), square.text, size * 0.5, colour, 0.02)
    else:
        write_centred(draw, centre, square.text, size, colour, 0.022 if square.role == "clue" else 0)
