"""The colour of each ink. An ink is named for its role, so that a dark photo or the page can colour it otherwise."""

from collections.abc import Mapping, Sequence

from gridlens.results import Status

Inks = Mapping[str, str]
"""A picture that is never themed may give a colour in place of an ink."""

LIGHT = {
    "paper": "#ffffff",
    "print": "#1b1f24",
    "quiet": "#545c66",
    "grid": "#868e98",
    "shade": "#e3e8ee",
    "deep-shade": "#ccd4de",
    "line": "#bfc5cd",
    "badge": "#dfe3e8",
    "white": "#ffffff",
    "black": "#1b1f24",
    "block": "#2f363f",
    "on-block": "#ffffff",
    "sure": "#006b2d",  # green, as pens and apps make a player's entries blue
    "doubtful": "#b84a00",
    "faulty": "#cc0a1e",
    "player": "#1d4fd0",
    "focus": "#6b2fc4",
    "marker": "#ffc266",
    "doubtful-tint": "#ffedb8",
    "faulty-tint": "#ffdcdc",
    "focus-tint": "#e8dcff",
}
DARK = {"sure": "#5cf08c", "doubtful": "#ffb938", "faulty": "#ff7b7b", "player": "#8ab4ff", "focus": "#c9a6ff"}
WELL_LIT = 200
_HUES = {
    "grey": "#7d8692", "purple": "#a23fd6", "green": "#1faa3c", "blue": "#2b8be8", "orange": "#f57c14",
    "teal": "#0aa6a0", "yellow": "#e0bb00", "pink": "#f0559f", "red": "#e53935",
}  # fmt: skip
_STRENGTHS = {"pen": 0.85, "line": 0.42, "shade": 0.22}


def ink_of(colour: str, role: str) -> str:
    """A shape's colour as a thin "pen", a broad "line" or a cell's "shade"."""
    return role if colour == "grey" and role != "pen" else f"{colour}-{role}"


def inks_on(paper: Sequence[float], shade: float, *, is_dark: bool) -> Inks:
    """For a photo's ground of this colour and brightness. Tints are translucent, so that what is printed shows."""
    # Ink in the same shadow as the paper keeps its contrast.
    inks = DARK if is_dark else {ink: blend("#000000", ink, min(1, shade / WELL_LIT)) for ink in DARK}
    tints = {"faulty-tint": inks["faulty"] + "30", "focus-tint": inks["focus"] + "28", "doubtful-tint": "#ff950058"}
    lift = 0 if is_dark else 0.3 * max(0, WELL_LIT - shade)  # in shadow, a halo is lighter than the paper
    halo = bytes(min(255, round(part + lift)) for part in paper)
    return inks | tints | {"marker": "#ff950090", "paper": f"#{halo.hex()}"}


def blend(one: str, other: str, share: float) -> str:
    """The colour `share` of the way from one ink to another."""
    parts = zip(*(bytes.fromhex(LIGHT.get(ink, ink)[1:]) for ink in (one, other)), strict=True)
    return "#" + bytes(round(start + (end - start) * share) for start, end in parts).hex()


def status_ink(status: Status) -> str:
    return "sure" if status == "solved" else "doubtful" if status in ("unsure", "multiple") else "faulty"


RULE_INKS = {
    f"{colour}-{role}": blend("paper", hue, strength)
    for colour, hue in _HUES.items()
    for role, strength in _STRENGTHS.items()
    if ink_of(colour, role) != role
}
LIGHT |= RULE_INKS
