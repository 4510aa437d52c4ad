"""One function for each technique. It takes a position and yields deductions, the easiest to see first.

To add one:

1. Write the function. `bitboard.py` describes the bitsets. `position.view` shares work within a position, and
   `board.recall` across positions.
2. Set `needs` to the candidates that must be gone. If that can only be overstated, also give `claim`: what the same
   reasoning removes in a position with more candidates.
3. Have `tell` read the position from its `Words`, since dropped steps may have left more candidates. Where cells see
   each other, add `words.aside`, which says why. End with `words.struck`. The steps that it leans on are named for you.
4. Add a row to `table.py` with what the board must have and whether it only `places`, a sentence to `glossary.py`, and
   a position to `tests/tutor/test_techniques.py`.

A technique for a rule's own cells returns `arguments.Argument`s instead, and so gives placements as well.
"""
