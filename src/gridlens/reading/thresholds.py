"""Every number that decides how probabilities become a puzzle.

A cost is the natural logarithm of how much less likely a reading is than the likeliest one.
"""

from math import log

# Repairs and rivals
MAX_CHANGE_COST = log(100)
"""What is this much likelier than its alternative is never overruled."""
MAX_TRUSTED_COST = log(60)
"""Repairs give `unsure` if they cost so much more than the picture's doubts lead one to expect."""
MAX_REPAIR_COST = log(5000)
MAX_RIVAL_COST = log(300)
"""A reading that is less likely than the chosen one by more than this is no rival."""
MAX_RIVAL_COST_WITHOUT_CAGES = log(50)
"""Lower, as the cell and role networks are less sure of real digits than they could be."""
MAX_TRAP_CHANCE = 0.01
"""A reading with several solutions is a rival if its odds, times the chance that a clue is hidden, are more."""
MIN_HIDDEN_CHANCE = 0.03
"""That chance where nothing seems covered."""
MIN_TRUSTED_CELL_PIXELS = 12
"""With smaller cells, signs of other rules and neighbouring grids can't be made out."""

# Limits on the work. A node is one board of the solver's search.
MAX_SOLVES = 300
MAX_SOLVES_WITH_MARKS = 100
MAX_READINGS = 3000
MAX_COMPANIONS = 16
"""The sets of harmless changes that are tried with each that contradicts the solution."""
NODES_PER_READING = 400
NODES_FOR_RIVAL = 2000
NODES_FOR_DIAGONALS = 2000
NODES_FOR_BLURRED = 6000
MAX_BLURRED_SOLUTIONS = 60
MAX_CAGE_FLIPS = 24
MAX_CAGE_ROUNDS = 6
MAX_REGION_FLIPS = 16

# Doubts
MIN_CONFIDENCE = 0.9
"""A digit, clue or wall that is less probable than this is listed as a doubt."""
MIN_OTHER_READING = 0.002
MAX_OTHER_READINGS = 3
"""A doubt names so many further readings, of those that are at least so probable."""
MIN_BLANK_CONFIDENCE = 0.6
"""The same for an empty cell that could only hold an entry."""
MAX_DOUBT_OF_A_MISTAKE = 0.03
"""A wrong entry is only asked about if it is this likely to be the right digit, or no digit."""

# Digits and their roles
FOREIGN_SYMBOL_PRIOR = 0.01

# Whether a grid holds a puzzle of digits
MIN_CLUE_SHARE = 0.06
MIN_DIGIT_LEGIBILITY = 0.72
MAX_SHARE_OF_ONE_DIGIT = 0.6
CLEAR_LATTICE = 0.65
MAX_SMALL_SIZE = 6
"""So small a board can solve by chance, in a table or in another kind of puzzle."""

# Kinds and rules
MIN_KIND_ODDS = 0.01
NOT_PLAIN = 0.6
"""A wall, a cage's clue or a mark this probable counts against a plain Sudoku."""
CLEAR_MARK = 0.7
MARKS_PER_ROW = 0.6
"""So many clear marks state a rule that we don't know."""
POSSIBLE_MARK = 0.3
MIN_SHADE_STEP = 10
"""In levels of 255, between neighbouring cells."""
SHADE_OVER_NOISE = 8
"""A step must also be this many times the small steps that uneven light makes."""
MIN_MARKED_CELLS = 3
"""Fewer are an app's cursor or a stain."""
MIN_PATTERN_SHADE = 4
"""In levels of 255. Less is enough than for other shading, as the pattern is known."""
FAINT_DIAGONALS = 0.1
CLEAR_DIAGONALS = 0.55
MIN_SIGNED_SHARE = 0.3
"""With fewer signs among its clues, a board hides its operators."""

# Cages and regions
MIN_CLUE_PROBABILITY = 1e-4
UNREACHABLE_CLUE_ODDS = 0.01
"""A clue that is likelier than any that its cage can reach by more than this is kept, and the puzzle is faulty."""
ODD_SIGN_ODDS = 0.004
"""For a clue that has a sign where the rest have none, or the reverse."""
NEEDLESS_SIGN_ODDS = 0.05
UNREADABLE_CLUE_COST = 12.0
MIN_CAGE_LEGIBILITY = 0.4
MAX_OVERRULED_COST_PER_CAGE = 2.5
MAX_REGION_COST = 6 * MAX_CHANGE_COST

# Drawn marks
MIN_MARKS = 3
"""Fewer of a sort are more likely strays, except in a Futoshiki."""
STRAY_MARK_ODDS = 0.005
MIN_SIGN_SHARE = 0.2
FAULT_COST = log(100)
"""Of each thing that no publisher would draw: a line with no bulb, a wall inside a region, a clue with no run."""
NEEDLESS_CLUE_ODDS = 100
MAX_FAULTS = 3
MAX_ORNAMENTS = 4
MAX_REPAIRED_SHARE = 0.2
MAX_MENDS, MAX_MENDS_TRIED = 8, 24
MIN_RUNS = 4
SAME_GROUND_ODDS = 50
MIN_NUMBER_LEGIBILITY = 0.4
MIN_BOX_WALLS = 0.7
"""The mean probability of a wall along the faintest line between boxes."""
MIN_FAMILY_CHANCE = 0.8
"""A grid that doesn't solve is reported only if it looks this much like its kind."""
CLEAR_PATTERN = 0.5
"""By how much likelier the cells of a known pattern are to be shaded than the rest."""
MIN_SHADED_BLANKS = 5
BLOCK_CONTRAST = 50
"""A Kakuro's sums pass for cages' clues, which are slow to refute. Its dark blocks tell it sooner."""
NODES_FOR_MEANING = 1500
MAX_REPAIRED_MEANINGS = 3

# Grids on a page
WELL_SEEN_LATTICE = 0.9
FULL_SHARE = 0.9
"""A grid with this share of its cells filled counts as full."""
MAX_KEY_AREA = 0.12
"""As a share of the picture: a lone full grid that is smaller is probably an answer key."""
MAX_KEY_CELL = 0.7
"""As a share of a cell of the puzzle beside it."""
MAX_KEY_HANDWRITING = 0.2
"""As a share of the cells: so much small print may look handwritten."""

# Pencil marks
LIKELY_NOTES = 0.8
"""A board is searched for marks only if some cell is this likely to have them."""
POSSIBLE_NOTES = 0.1
CLEAR_NOTE = 0.9
"""A board, or a cell in which notes seemed not even possible, has only specks unless a mark is this clear."""
MIN_PIXELS_FOR_NOTES_IN_CAGES = 30
"""In a smaller cell, a cage's clue and dashes blur into what looks like marks."""
