"""Measure whether `gridlens check` can be believed.

    python benchmarks/checking.py LABELS [--group NAME]... [--jobs N]

LABELS is as for accuracy.py. A picture counts if it has one puzzle with one solution. A label with only a `solution`,
or with no `entries`, is an unplayed board.

    found      wrong entries that are in `mistakes`
    asked      wrong entries that are only asked about, in `unclear` or in a doubt about that cell alone
    missed     wrong entries that pass without a word
    accused    right entries, clues or empty cells that are in `mistakes`
"""

from collections import Counter

from labelled import Cell, Json, listing_at, read_labels, records_of, scoring_parser, values

_COLUMNS = ("pictures", "wrong entries", "found", "asked", "missed", "right entries", "accused")


def truth_of(label: Json) -> Json | None:
    puzzles = [label] if "solution" in label else label["puzzles"]
    return puzzles[0] if len(puzzles) == 1 and puzzles[0].get("solutions", 1) == 1 else None


def sort_cells(truth: Json, found: list[Json]) -> dict[str, set[Cell]]:
    """The cells that count in each column."""
    entries, solution, givens = (values(truth.get(field)) for field in ("entries", "solution", "givens"))
    # A neighbouring grid may be read too.
    own = max(
        found, key=lambda puzzle: len(values(puzzle["givens"]).items() & (givens or solution).items()), default={}
    )
    mistakes = {(r, c) for r, c in own.get("mistakes", ())}
    doubted = [cell for doubt in own.get("doubts", ()) if len(doubt["cells"]) == 1 for cell in doubt["cells"]]
    questions = {(r, c) for r, c in own.get("unclear", []) + doubted}
    wrong = {cell for cell, value in entries.items() if value != solution[cell]}
    return {
        "wrong entries": wrong,
        "found": wrong & mistakes,
        "asked": wrong & questions - mistakes,
        "missed": wrong - mistakes - questions,
        "right entries": entries.keys() - wrong,
        "accused": mistakes - wrong,
    }


def main() -> None:
    parser = scoring_parser(__doc__)
    arguments = parser.parse_args()
    listing = listing_at(arguments.labels)
    labels = read_labels(parser, listing, arguments.group)
    truths = {str(listing.parent / label["file"]): truth for label in labels if (truth := truth_of(label))}
    records = records_of("check", list(truths), arguments.jobs)

    totals: dict[str, Counter[str]] = {"played": Counter(), "unplayed": Counter()}
    for path, truth in truths.items():
        cells = sort_cells(truth, [puzzle for record in records[path] for puzzle in record["puzzles"]])
        total = totals["played" if values(truth.get("entries")) else "unplayed"]
        total.update({"pictures": 1} | {column: len(each) for column, each in cells.items()})
        for column in filter(cells.__getitem__, ("asked", "missed", "accused")):
            print(f"{column:8} {path}:", *(f"r{r + 1}c{c + 1}" for r, c in sorted(cells[column])))
    print(f"\n| Boards | {' | '.join(column.capitalize() for column in _COLUMNS)} |\n" + "|---" * 8 + "|")
    for name, total in totals.items():
        print(f"| {name} | {' | '.join(str(total[column]) for column in _COLUMNS)} |")


if __name__ == "__main__":
    main()
