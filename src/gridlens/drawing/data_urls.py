"""The picture that was read and the stages of its reading, as JSON with data URLs."""

from base64 import b64encode

from gridlens.drawing.encoding import encode_picture, encode_png
from gridlens.inputs.limits import IN_BROWSER
from gridlens.reading.scene import Scene
from gridlens.results.schema import PreviewJson, StageJson
from gridlens.vision.values import Pixels

_PREVIEW_SIDE = 1600
_CAPTIONS = {
    "edges": ("Edges", "Places where the brightness changes sharply are marked, since lines leave such edges."),
    "threshold": ("Ink", "Each pixel is compared with its surroundings, to tell ink from paper even in shadow."),
    "hough-votes": (
        "Votes",
        "Each point here stands for one line, and is as bright as the edge pixels that lie on it.",
    ),
    "hough-raw": ("Straight lines", "Each edge pixel votes for the lines through it, and these won most votes."),
    "hough-merged": ("Merged lines", "One printed line wins several times, so close lines are merged into one."),
    "outline": ("Outline", "Lines and shapes suggest where a grid may be, and the best supported one is chosen."),
    "lattice": ("Lattice", "A neural network finds where lines cross, and a mesh through them follows a curved page."),
    "board": ("Flattened board", "The mesh is pulled straight, which undoes the camera's angle and any curve."),
    "cells": ("Digits", "A neural network looks at each cell, and says which digit it sees and how sure it is."),
    "marks": ("Marks", "A neural network looks in, between and around the cells for signs, lines, blocks and numbers."),
    "walls": ("Walls", "Between every two cells, a neural network judges whether a wall divides them."),
    "cage-walls": ("Cage walls", "Cage outlines are judged separately, since they cut across the boxes."),
    "regions": ("Regions", "Cells with no wall between them are joined into regions."),
    "cages": ("Cages", "Cells with no wall between them are joined into cages, each with one clue."),
    "clues": ("Clues", "Each small clue is read as a whole, and arithmetic decides between close readings."),
}
"""A title and a sentence for each stage of the reading, for someone who is new to computer vision."""


def preview_json(scene: Scene) -> PreviewJson:
    width, height = scene.picture.full_size
    return {"url": _data_url(scene.picture.fitted(_PREVIEW_SIDE)), "width": width, "height": height}


def stages_json(scene: Scene) -> list[StageJson]:
    from gridlens.drawing.stages import draw_stages

    return [stage_json(name, _data_url(image)) for name, image in draw_stages(scene.picture.pixels, scene.page).items()]


def stage_json(name: str, url: str) -> StageJson:
    """In a picture of several grids, a stage's name ends in its grid's number."""
    stage, _, number = name.rpartition("-")
    title, text = _CAPTIONS[stage if number.isdecimal() else name]
    return {"name": name, "title": f"{title}, grid {number}" if number.isdecimal() else title, "text": text, "url": url}


def _data_url(pixels: Pixels) -> str:
    """A JPEG, or in a browser, where nothing has to cross a network, a hasty PNG."""
    if IN_BROWSER:
        return "data:image/png;base64," + b64encode(encode_png(pixels, level=1)).decode()

    from PIL import Image

    jpeg = encode_picture(Image.fromarray(pixels), "JPEG", quality=85, subsampling=2)
    return "data:image/jpeg;base64," + b64encode(jpeg).decode()
