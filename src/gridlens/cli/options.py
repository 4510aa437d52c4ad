"""The arguments and options of every command that reads puzzles."""

from collections.abc import Callable
from typing import Any, TypedDict

import click

from gridlens.inputs.pages import Pages
from gridlens.model import KINDS, Kind
from gridlens.settings import DEFAULT_TIME_LIMIT, Point, Settings, corners_from_text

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
    pages: Pages | None
    jobs: int | None
    time_limit: float


def settings_of(options: Options) -> Settings:
    try:
        return Settings(
            kind=options["kind"], size=options["size"], corners=options["corners"], time_limit=options["time_limit"]
        )
    except ValueError as error:
        raise click.UsageError(str(error)) from error


def _parse_pages(_context: click.Context, _option: click.Parameter, text: str | None) -> Pages | None:
    try:
        return None if text is None else Pages.of(text)
    except ValueError as error:
        raise click.BadParameter(str(error)) from error


pages_option = click.option(
    "--pages", metavar="LIST", callback=_parse_pages, help="The pages of a PDF or TIFF to read, as in 1-3,7,10-."
)
force_option = click.option("--force", is_flag=True, help="Let -o replace a file that gridlens did not write.")
jobs_option = click.option("-j", "--jobs", type=click.IntRange(min=1), metavar="N", help="Cores to use. [default: all]")


def reading_options(drawn: str) -> Callable[[Command], Command]:
    """Give a command all of `Options`. `drawn` names what its -o draws."""
    decorators: list[Callable[[Any], Any]] = [
        click.argument("inputs", nargs=-1, required=True, metavar="INPUT..."),
        click.option(
            "--json", "as_json", is_flag=True, help="Print a line of JSON for each picture, page or typed puzzle."
        ),
        click.option(
            "-o",
            "--output",
            metavar="PATH",
            help=f"Draw {drawn} into this picture file; a PDF or a folder for several.",
        ),
        force_option,
        click.option("--stages", metavar="DIR", help="Save a picture of each step of the reading in this folder."),
        click.option(
            "--kind", type=click.Choice(KINDS, case_sensitive=False), help="The kind of puzzle in the pictures."
        ),
        click.option("--size", type=int, metavar="N", help="The number of cells along a side, in the pictures."),
        click.option(
            "--corners",
            metavar="X,Y,X,Y,X,Y,X,Y",
            callback=_parse_corners,
            help="Where the puzzle is, clockwise from its top left, in pixels of the upright picture.",
        ),
        pages_option,
        jobs_option,
        click.option(
            "--time-limit", default=DEFAULT_TIME_LIMIT, metavar="SECONDS", show_default=True, help="For each puzzle."
        ),
    ]

    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def _parse_corners(_context: click.Context, _option: click.Parameter, text: str | None) -> tuple[Point, ...] | None:
    try:
        return None if text is None else corners_from_text(text)
    except ValueError as error:
        raise click.BadParameter(str(error)) from error
