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
