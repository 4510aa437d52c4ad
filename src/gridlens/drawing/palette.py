"""The colours that every drawing shares."""

from dataclasses import dataclass

from gridlens.drawing.sheet import Square
from gridlens.outcome import Status

PAPER, PRINT, RULE, DIAGONAL = "#ffffff", "#1b1f24", "#c3c9d1", "#e9edf2"
MARKER = "#ff9500"
"""Laid over print, translucent."""


@dataclass(frozen=True)
class Ink:
    on_light: str
    on_dark: str


# Green for answers, as pens and apps make a player's entries blue.
SURE = Ink("#006b2d", "#5cf08c")
DOUBTFUL = Ink("#b84a00", "#ffb938")
FAULTY = Ink("#cc0a1e", "#ff7b7b")
PLAYER = Ink("#1d4fd0", "#8ab4ff")
FOCUS = Ink("#6b2fc4", "#c9a6ff")


def status_ink(status: Status) -> Ink:
    return SURE if status == "solved" else DOUBTFUL if status in ("unsure", "multiple") else FAULTY


def ink_of(square: Square, status: Status) -> str:
    """The colour of a square's text on a clean board."""
    if square.faulty or square.role == "correction":
        return FAULTY.on_light
    return {"clue": PRINT, "entry": PLAYER.on_light}.get(square.role, status_ink(status).on_light)


def paper_of(square: Square) -> str:
    """The colour behind it."""
    if square.faulty or square.doubtful:
        return "#ffdcdc" if square.faulty else "#ffedb8"
    return "#e8dcff" if square.in_focus else DIAGONAL if square.on_diagonal else PAPER
