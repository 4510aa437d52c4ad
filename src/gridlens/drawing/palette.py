"""The colour of each ink. An ink is named for its role, so that a dark photo or the page can colour it otherwise."""

from gridlens.results import Status

LIGHT = {
    "paper": "#ffffff",
    "print": "#1b1f24",
    "quiet": "#545c66",
    "grid": "#868e98",
    "shade": "#e3e8ee",
    "deep-shade": "#ccd4de",
    "line": "#bfc5cd",
    "sure": "#006b2d",  # green, as pens and apps make a player's entries blue
    "doubtful": "#b84a00",
    "faulty": "#cc0a1e",
    "player": "#1d4fd0",
    "focus": "#6b2fc4",
    "marker": "#ff9500",
    "doubtful-tint": "#ffedb8",
    "faulty-tint": "#ffdcdc",
    "focus-tint": "#e8dcff",
}
DARK = {"sure": "#5cf08c", "doubtful": "#ffb938", "faulty": "#ff7b7b", "player": "#8ab4ff", "focus": "#c9a6ff"}


def colour_of(ink: str) -> str:
    """Its colour on white paper. Pictures that are never themed may give a colour in place of an ink."""
    return LIGHT.get(ink, ink)


def status_ink(status: Status) -> str:
    return "sure" if status == "solved" else "doubtful" if status in ("unsure", "multiple") else "faulty"
