"""The arguments and options of every command that reads puzzles."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import reduce
from typing import TypedDict

import click

from gridlens.inputs.pages import Pages
from gridlens.model import KINDS, Kind, Rule
from gridlens.reading.settings import (
    DEFAULT_TIME_LIMIT,
    NAMED_RULES,
    Correction,
    Settings,
    corners_from_text,
    correction_from_text,
    rule_from_name,
)
from gridlens.results import Point
from gridlens.workers import cores

INPUT_HELP = (
    "An INPUT is a picture, a PDF, a text file, a folder, a URL, a puzzle typed as the argument itself, "
    "or - for standard input."
)

Command = Callable[..., None]


class Options(TypedDict):
    inputs: tuple[str, ...]
    as_json: bool
    output: str | None
    force: bool
    stages: str | None
    kind: Kind | None
    size: int | None
    corners: tuple[Point, ...] | None
    rules: tuple[Rule, ...]
    corrections: tuple[Correction, ...]
    pages: Pages | None
    jobs: int
    time_limit: float


@contextmanager
def wrong_usage() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise click.UsageError(str(error)) from error


def settings_of(options: Options) -> Settings:
    with wrong_usage():
        return Settings(
            kind=options["kind"],
            size=options["size"],
            corners=options["corners"],
            time_limit=options["time_limit"],
            rules=options["rules"],
            corrections=options["corrections"],
        )


def together(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    return lambda command: reduce(lambda decorated, option: option(decorated), reversed(options), command)


force_option = click.option("--force", is_flag=True, help="Let -o replace a file that gridlens did not write.")
jobs_option = click.option("-j", "--jobs", type=click.IntRange(1), default=cores(), metavar="N", help="Cores to use.")
input_options = together(
    click.argument("inputs", nargs=-1, required=True, metavar="INPUT..."),
    force_option,
    click.option("--kind", type=click.Choice(KINDS, case_sensitive=False), help="The kind of puzzle in the pictures."),
    click.option("--size", type=int, metavar="N", help="The number of cells along a side, in the pictures."),
    click.option(
        "--corners",
        metavar="X,Y,X,Y,X,Y,X,Y",
        type=corners_from_text,
        help="Where the puzzle is, clockwise from its top left, in pixels of the upright picture.",
    ),
    click.option(
        "--rule",
        "rules",
        multiple=True,
        metavar="NAME",
        type=rule_from_name,
        help=f"Add a rule that is only stated in words: {', '.join(NAMED_RULES)}. May be repeated.",
    ),
    click.option(
        "--set",
        "corrections",
        multiple=True,
        metavar="PLACE=TEXT",
        type=correction_from_text,
        help="Correct a misread: r1c8=10+, r2c3=7, r2c3= or 'r2c3=entry 7' in a cell, 'r1c1-r1c2=>' between two, "
        "r0c3=4 above the board. May be repeated.",
    ),
    click.option("--pages", metavar="LIST", type=Pages.of, help="The pages of a PDF or TIFF, as in 1-3,7,10-."),
    jobs_option,
    click.option("--time-limit", default=DEFAULT_TIME_LIMIT, metavar="SECONDS", help="For each puzzle."),
)


def reading_options(drawn: str) -> Callable[[Command], Command]:
    """Give a command all of `Options`. `drawn` names what its -o draws."""
    return together(
        click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each picture, page or puzzle."),
        click.option("--stages", metavar="DIR", help="Save a picture of each step of the reading in this folder."),
        click.option(
            "-o", "--output", metavar="PATH", help=f"Draw {drawn} into this picture; a PDF or a folder for several."
        ),
        input_options,
    )
