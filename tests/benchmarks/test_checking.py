from benchmarks.checking import sort_cells
from tests.pages import answer_for, with_entries


def test_each_entry_counts_in_its_column():
    solution = answer_for().solution
    wrong = {(r, c): solution[r][c] % 9 + 1 for r, c in [(0, 2), (0, 3), (0, 5)]}
    truth = with_entries(answer_for(), wrong | {(0, 6): solution[0][6]}).to_dict()
    found = truth | {"mistakes": [[0, 2], [0, 6]], "unclear": [[0, 3]]}
    assert sort_cells(truth, [found]) == {
        "wrong entries": set(wrong),
        "found": {(0, 2)},
        "asked": {(0, 3)},
        "missed": {(0, 5)},
        "right entries": {(0, 6)},
        "accused": {(0, 6)},
    }
