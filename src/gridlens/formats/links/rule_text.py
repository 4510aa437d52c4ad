"""Find the rules that a setter states only in words.

A sentence about digits or cells passes only if all its words are those of the rules that we know. Other sentences,
such as thanks and greetings, pass unless they name a variant.
"""

import re
from collections.abc import Iterator

_VARIANT = re.compile(
    r"\b(?:anti-? ?\w+|knight|king(?:'?s)? move|chess|thermo|arrow|kropki|whisper|renban|palindrom|sandwich"
    r"|(?:non-? ?)?consecutive|windoku|hyper|disjoint|little killer|quadruple|skyscraper|x-sum|xv\b|fog|clone|entrop"
    r"|modular|parity|odd\b|inequalit|fortress|schr\w+dinger|doubler|liar|wrogn|chaos|yin|snake|toroid|magic square"
    r"|argyle|asterisk|girandola|kenken|calcudoku|springer|cavalier|caballo)\w*"
)
_SUBJECT = re.compile(
    r"\b(?:digit|number|value|cell|square|row|column|box|region|cage|diagonal|line|dot|circle|clue|sum|shad|colou?r"
    r"|gr[ae]y|repeat|adjacent|orthogonal|neighbo|must|cannot|appl[yi]"
    r"|ziffer|zahl|zelle|feld|chiffre|case|cifr|n[uú]mer|d[ií]gito|celda|casill|cijfer|цифр|клет)"
    r"|\br\d+c\d+|[数數格숫]|マス"
)
_PLAIN_WORDS = frozenset(
    """a accordingly across add added adding adds all along also always an and any anywhere appear appearing appears
    applied applies apply are area areas as at be block blocks blue board bold boldly border bordered borders both box
    boxes by cage caged cages can cell cells classic clue clues column columns complete contain contained containing
    contains corner corners dashed diagonal diagonals different digit digits distinct do does dotted duplicate
    duplicates e each eg either empty enter equal equals every exactly fill filled from g give given gives grid has have
    heavy hold holds i ie if in included including indicated indicates inside into irregular irregularly is it its
    jigsaw killer left little long main major marked may more must need needs normal number numbers occur occurs of on
    once one only or ordinary outlined per place placed plus printed provided put puzzle region regions regular repeat
    repeated repeating repeats repetition row rows rule rules s same shaded shape shaped shapes should show shown shows
    single small so standard such sudoku sudokus sum summing sums than that the their them there these they thick this
    those through time to together top total totals traditional twice two unique up upper use used using usual value
    values when where which with within write written x""".split()  # noqa: SIM905
)
_DENIAL = re.compile(r"\b(?:no|not|never|cannot|without|none|nor)\b")
_REPEAT = re.compile(r"\b(?:repe\w+|duplicates?|twice|same|more than once)\b")
_TOTAL = re.compile(r"\b(?:sum\w*|add\w*|total\w*|equal\w*)\b")
_NO_RULES = "no rules provided for this puzzle"
_LONGEST_QUOTE = 100


def unknown_in_rules(rules: str, size: int, *, diagonals: bool, cages: bool) -> list[str]:
    """What to call each rule of the text that goes beyond the board's own. The flags say what the board has."""
    unknown = []
    for sentence in _sentences(rules):
        plain = re.sub(r"n['\u2019]t\b", " not", sentence.lower().replace("can't", "cannot"))
        if variant := _VARIANT.search(plain):
            unknown.append(f"{variant[0][:_LONGEST_QUOTE]!r} in its written rules")
        elif _SUBJECT.search(plain) and not _is_plain(plain, size, diagonals=diagonals, cages=cages):
            quote = sentence if len(sentence) <= _LONGEST_QUOTE else sentence[:_LONGEST_QUOTE] + "..."
            unknown.append(f"the written rule {quote!r}")
    return unknown


def _sentences(rules: str) -> Iterator[str]:
    sentences = (part.strip(" \t\r-*•") for part in re.split(r"[.!?;]\s|[\n。]", rules + " "))
    return (sentence for sentence in sentences if sentence and sentence.lower() != _NO_RULES)


def _is_plain(sentence: str, size: int, *, diagonals: bool, cages: bool) -> bool:
    # Boxes are "3x3", and the digits run from 1 to the size.
    bare = re.sub(rf"\b\d\d? ?(?:x|×|by) ?\d\d?\b|\b(?:1|{size})\b", " ", sentence)
    if not _PLAIN_WORDS.issuperset(re.findall(r"\w+|[<>=]", _DENIAL.sub(" ", bare))):
        return False
    speaks_of_cages = bool(re.search(r"\b(?:cage|killer|dashed|dotted)", sentence))
    speaks_of_diagonals = bool(re.search(r"\b(?:diagonal|x\b)", bare))
    if (speaks_of_cages and not cages) or (speaks_of_diagonals and not diagonals):
        return False
    if _TOTAL.search(sentence) and not speaks_of_cages:
        return False
    if re.search(r"\b(?:shaded|blue|marked|indicated) (?:cell|area|region)", sentence):
        return False
    # Known words can still undo a rule: "digits may repeat", "normal rules do not apply".
    clauses = re.split(r",|\band (?=digits|numbers|no\b|may|can|must|do)", sentence)
    return all(bool(_DENIAL.search(clause)) == bool(_REPEAT.search(clause)) for clause in clauses)
