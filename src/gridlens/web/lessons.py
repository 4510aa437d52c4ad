"""A title and a sentence for each stage of the reading, for someone who is new to computer vision."""

from typing import NamedTuple


class Lesson(NamedTuple):
    title: str
    text: str


LESSONS = {
    "edges": Lesson("Edges", "Places where the brightness changes sharply are marked, since lines leave such edges."),
    "threshold": Lesson("Ink", "Each pixel is compared with its surroundings, to tell ink from paper even in shadow."),
    "hough-raw": Lesson("Straight lines", "Each edge pixel votes for the lines through it, and these won most votes."),
    "hough-merged": Lesson("Merged lines", "One printed line wins several times, so close lines are merged into one."),
    "outline": Lesson("Outline", "Lines and shapes suggest where a grid may be, and the best supported one is chosen."),
    "lattice": Lesson(
        "Lattice", "A neural network finds where lines cross, and a mesh through those points follows a curved page."
    ),
    "board": Lesson("Flattened board", "The mesh is pulled square, which undoes the camera's angle and any curve."),
    "cells": Lesson("Digits", "A neural network looks at each cell, and says which digit it sees and how sure it is."),
    "walls": Lesson("Walls", "Between every two cells, a neural network judges whether a wall divides them."),
    "cage-walls": Lesson("Cage walls", "Cage outlines are judged separately, since they cut across the boxes."),
    "regions": Lesson("Regions", "Cells with no wall between them are joined into regions, all of one size."),
    "cages": Lesson("Cages", "Cells with no wall between them are joined into cages, each with one clue."),
    "clues": Lesson("Clues", "Each small clue is read as a whole, and arithmetic decides between close readings."),
}


def lesson_for(stage: str) -> Lesson:
    """In a picture of several grids, a stage's name ends in its grid's number."""
    name, _, number = stage.rpartition("-")
    if not number.isdecimal():
        return LESSONS[stage]
    title, text = LESSONS[name]
    return Lesson(f"{title}, grid {number}", text)
