"""What a puzzle is: a board, and rules that each give their constraints, shapes, sentence and JSON."""

from gridlens.model.board import (
    Board,
    Cell,
    Grid,
    all_cells,
    areas_of,
    box_numbers,
    box_shapes,
    cell_name,
    connected_parts,
    default_box,
    empty_grid,
    grid_from_values,
    neighbours,
    number_alphabet,
)
from gridlens.model.checks import checked_values
from gridlens.model.constraints import (
    OPERATORS,
    Allowed,
    Arithmetic,
    Constraint,
    Different,
    EqualSums,
    House,
    Operator,
    Pattern,
    Relation,
    makes_target,
)
from gridlens.model.kinds import KIND_FACTS, KINDS, MAX_KENKEN_SIZE, MAX_SIDE, MAX_SIZE, Kind, check_size
from gridlens.model.problem import Problem, constraints_of
from gridlens.model.puzzle import Puzzle, is_plain
from gridlens.model.rules import RULES, make_rule, rule_named
from gridlens.model.rules.cages import Cage
from gridlens.model.rules.rule import Rule

__all__ = [
    "KINDS", "KIND_FACTS", "MAX_KENKEN_SIZE", "MAX_SIDE", "MAX_SIZE", "OPERATORS", "RULES", "Allowed", "Arithmetic",
    "Board", "Cage", "Cell", "Constraint", "Different", "EqualSums", "Grid", "House", "Kind", "Operator", "Pattern",
    "Problem", "Puzzle", "Relation", "Rule", "all_cells", "areas_of", "box_numbers", "box_shapes", "cell_name",
    "check_size", "checked_values", "connected_parts", "constraints_of", "default_box", "empty_grid",
    "grid_from_values", "is_plain", "make_rule", "makes_target", "neighbours", "number_alphabet", "rule_named",
]  # fmt: skip
