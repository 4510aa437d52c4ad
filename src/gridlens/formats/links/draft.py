"""From the parts that a link lists to a puzzle."""

import re
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from gridlens.formats.labels import judge, with_rules
from gridlens.formats.links.payloads import as_text, damaged, unknown_rules, whole_number
from gridlens.formats.links.sketches import Sketch, confirmed_lines, unexplained
from gridlens.formats.marks import with_marks
from gridlens.formats.symbols import entries_beyond, excerpt
from gridlens.formats.values import TypedPuzzle
from gridlens.model import (
    KIND_FACTS,
    KINDS,
    Board,
    Cage,
    Cell,
    Grid,
    Puzzle,
    Rule,
    areas_of,
    box_numbers,
    box_shapes,
    cell_name,
    check_size,
    default_box,
    grid_from_values,
)
from gridlens.model.rules.cages import KillerCage
from gridlens.model.rules.cell_marks import Candidates
from gridlens.model.rules.extra_houses import Region

_NOTE = re.compile(r"([A-Za-z_]{1,30}):\s(.*)", re.DOTALL)


@dataclass
class Draft:
    """A reader fills it in. Cells are in reading order."""

    size: int
    givens: Sequence[int]
    entries: Sequence[int] = ()
    players_marks: Sequence[int] = ()
    regions: Sequence[Hashable] | None = None
    """Each cell's label, with None for a cell in no region. Without them, the boxes are the usual ones, if any."""
    rising: bool = False
    falling: bool = False
    cages: list[KillerCage] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)
    named: list[str] = field(default_factory=list)
    """Rules that are known by their name alone."""
    marks: dict[tuple[int, ...], list[Cell]] = field(default_factory=dict)
    """The setter's pencil marks, and the cells that bear each set of them."""
    rule_text: str = ""
    solution: object = None
    sketches: list[Sketch] = field(default_factory=list)
    drawings: list[str] = field(default_factory=list)
    """In words, those that no rule can explain."""
    unknown: list[str] = field(default_factory=list)
    """In words, each rule that no puzzle of ours can hold."""

    def __post_init__(self) -> None:
        check_size("sudoku", self.size)
        if len(self.givens) != self.size**2:
            raise damaged(f"its cells don't fill a {self.size}×{self.size} board")

    @property
    def board(self) -> Board:
        return Board(self.size, self.size, self.size)

    def add_cage(self, cells: Iterable[Cell], label: object) -> None:
        """A cage forbids repeats. It has a sum only if its label is a number above 0."""
        if members := tuple(dict.fromkeys(cells)):
            total = whole_number(label)
            self.cages.append(KillerCage(members, total or None))
            if total is None and as_text(label):
                self.drawings.append(f"the clue {excerpt(as_text(label))} at {cell_name(min(members))}")

    def add_marks(self, at: int, *lists: object) -> None:
        """The setter's marks say that the cell holds one of them. A given in the same cell wins."""
        marks = {whole_number(mark) or 0 for each in lists for mark in (each if isinstance(each, list) else [])}
        if not marks <= set(range(1, self.size + 1)):
            self.drawings.append("marks that are no digits")
        elif 0 < len(marks) < self.size and not self.givens[at]:
            self.marks.setdefault(tuple(sorted(marks)), []).append(divmod(at, self.size))

    def add_unknown(self, fields: Mapping[str, object], known: Collection[str] = ()) -> None:
        named, refused, labels = judge({name: value for name, value in fields.items() if name not in known})
        self.named += named
        self.drawings += labels
        self.unknown += (f"the rule {excerpt(name)}" for name in refused)

    def add_metadata(self, fields: Mapping[str, object]) -> None:
        """What SudokuPad knows about a puzzle beside its board."""
        self.rule_text = f"{self.rule_text}\n{as_text(fields.get('rules'))}".strip()
        self.solution = self.solution or fields.get("solution")
        self.drawings += ["a picture behind the board"] * bool(fields.get("bgimage"))
        messages = (name for name in fields if name.startswith("msg"))
        self.add_unknown(fields, ["rules", "solution", "customstyle", *messages])

    def add_note(self, label: str) -> bool:
        """A cage's label may be metadata, such as `rules: ...`. Says whether this one is."""
        if note := _NOTE.fullmatch(label):
            self.add_metadata({note[1].lower(): note[2].strip()})
        return note is not None

    def finish(self) -> TypedPuzzle:
        """Raises `GridlensError` with the name of every rule that would be lost."""
        if self.unknown:
            raise unknown_rules(self.unknown)
        diagonals = ["rising-diagonal"] * self.rising + ["falling-diagonal"] * self.falling
        puzzle, solution = with_rules(self._puzzle(), diagonals + self.named), self._stored_solution()
        if (sketches := unexplained(self.sketches, puzzle)) and solution:
            lines = confirmed_lines(sketches, puzzle, self.rule_text, solution)
            puzzle = replace(puzzle, rules=(*puzzle.rules, *lines))
            sketches = unexplained(sketches, puzzle)
        typed = TypedPuzzle(
            puzzle,
            entries_beyond(puzzle, self.entries),
            stored_solution=solution,
            rule_text="" if _sentences(self.rule_text) == _sentences(rules_in_words(puzzle)) else self.rule_text,
            unexplained=tuple(dict.fromkeys([*self.drawings, *(sketch.words for sketch in sketches)]))[:8],
        )
        return with_marks(typed, self.players_marks)

    def _puzzle(self) -> Puzzle:
        size, givens = self.size, grid_from_values(self.givens, self.size)
        rules = (*(Candidates(tuple(at), marks) for marks, at in self.marks.items()), *self.rules)
        labels = self.regions or (usual_regions(size) if default_box(size) else [None] * size**2)
        if len(labels) != size**2:
            raise damaged("its regions don't fill the board")
        numbers = _numbered_in_order(labels)
        regions = grid_from_values(numbers, size)
        areas = [cells for cells in areas_of(regions) if labels[cells[0][0] * size + cells[0][1]] is not None]
        if list(map(len, areas)) != [size] * size:
            # Such an outline can't forbid repeats. One round the whole board only takes the boxes away.
            self.drawings += (f"a region of {len(cells)} cells" for cells in areas if size < len(cells) < size**2)
            rules = (*(Region(cells) for cells in areas if len(cells) <= size), *self.cages, *rules)
            names = {rule.name for rule in rules}
            kinds = [kind for kind in KINDS if KIND_FACTS[kind].own_rule in names and Region.name not in names]
            return Puzzle(kind=kinds[0] if kinds else "latin", size=size, givens=givens, rules=rules)
        box = next((shape for shape in box_shapes(size) if numbers == box_numbers(size, shape)), None)
        cages, further_cages = self._split_cages()
        return Puzzle(
            kind="killer" if cages else "sudoku" if box else "jigsaw",
            size=size,
            givens=givens,
            box=box,
            regions=None if box else regions,
            cages=cages,
            rules=(*further_cages, *rules),
        )

    def _split_cages(self) -> tuple[tuple[Cage, ...], list[KillerCage]]:
        """A Killer's own cages have sums and don't overlap. The others are further rules."""
        own, further, taken = [], [], set[Cell]()
        for cage in self.cages:
            if cage.total and taken.isdisjoint(cage.cells):
                own.append(Cage(cage.cells, "+" if len(cage.cells) > 1 else "=", cage.total))
                taken.update(cage.cells)
            else:
                further.append(cage)
        return tuple(own), further

    def _stored_solution(self) -> Grid | None:
        """A list or a string with a value for each cell. Anything else in a cell's place leaves it open."""
        text = as_text(self.solution)
        symbols = self.solution if isinstance(self.solution, list) else text.replace(",", " ").split()
        values = [whole_number(symbol) or 0 for symbol in (text if len(symbols) == 1 else symbols)]
        return grid_from_values(values, self.size) if len(values) == self.size**2 and any(values) else None


def rules_in_words(puzzle: Puzzle) -> str:
    return " ".join(dict.fromkeys(rule.sentence(puzzle.board) for rule in puzzle.all_rules))


def _sentences(text: str) -> set[str]:
    return set(f"{text} ".split(". "))


def usual_regions(size: int) -> list[int]:
    """Each cell's box. On f-puzzles, those of a prime size are its rows."""
    return box_numbers(size, default_box(size) or (1, size))


def region_numbers(puzzle: Puzzle) -> list[int]:
    """Each cell's box or region, from 0."""
    if puzzle.box:
        return box_numbers(puzzle.size, puzzle.box)
    return _numbered_in_order(label for row in puzzle.regions or () for label in row)


def _numbered_in_order(labels: Iterable[Hashable]) -> list[int]:
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(label, len(numbers)) for label in labels]
