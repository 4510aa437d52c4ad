"""Find the rules that a setter states only in words.

A sentence about digits or cells passes only if all its words are those of the rules that we know. Other sentences,
such as thanks and greetings, pass unless they name a variant.
"""

import re
from collections.abc import Iterator

_VARIANT = re.compile(
    r"\b(?:anti[- ]\w+|anti(?:k|diag)|knight|king(?:'?s)? move|chess|thermo|arrow|kropki|whisper|renban"
    r"|palindrom|sandwich|(?:non-? ?)?consecutive|windoku|hyper|disjoint|little killer|quadruple|skyscraper|x-sum"
    r"|xv\b|fog|clone|entrop|modular|parity|odd\b|inequalit|fortress|schr\w+dinger|doubler|liar|wrogn|chaos|yin"
    r"|snake|toroid|magic square|argyle|asterisk|girandola|kenken|calcudoku|springer|cavalier|caballo)\w*"
)
_SUBJECT = re.compile(
    r"\b(?:digit|number|value|cell|square|row|column|box|region|cage|diagonal|line|dot|circle|clue|sums?\b|shad|colou?r"
    r"|gr[ae]y|repeat|adjacent|orthogonal|neighbo|must|cannot|appl[yi]"
    r"|ziffer|zahl|zelle|feld|chiffre|cases|cifr|n[uú]mer|d[ií]gito|celda|casill|cijfer|цифр|клет)"
    r"|\br\d+c\d+|[数數格숫]|マス"
)
_PLAIN_WORDS = frozenset(
    """a across add added adding adds all along also always an and any anywhere appear appearing appears applied applies
    apply are area areas as at attached be block blocks blue board bold boldly border bordered borders both box boxes by
    cage caged cages can cell cells classic clue clues column columns complete completely contain contained containing
    contains corresponding dashed diagonal diagonals different digit digits distinct do does dotted duplicate duplicates
    e each either empty enter entire equal equals every exactly fill filled from give given gives grid has have heavily
    heavy hold holds i ie if in included including indicated indicates inside into irregular irregularly is it its
    itself jigsaw killer little long main major marked may must need needs normal normally number numbers occur occurs
    of on once one only or ordinary outlined per place placed plus printed provided put puzzle region regions regular
    repeat repeated repeating repeats repetition respective row rows rule rules s same shaded shape shaped shapes should
    show shown shows single small so standard such sudoku sudokus sum summing sums that the their them there these they
    thick thickly this those through time to together total totals traditional twice two unique up use used using usual
    value values when where which whole with within write written x""".split()  # noqa: SIM905
)
_PLAIN_PHRASE = re.compile(
    r"\b(?:\d\d? ?(?:x|×|by) ?\d\d?|more than once|(?:top|upper)[- ]left(?:[- ]hand)?(?: corner| cell)?"
    r"|(?:the|its) corner(?! cell))\b"
)
"""Harmless, though their words alone could make another rule."""
_DENIAL = re.compile(r"\b(?:no|not|never|cannot|without|none|nor)\b")
_REPEAT = re.compile(r"\b(?:repe\w+|duplicates?|twice|same|more than once)\b")
_TOTAL = re.compile(r"\b(?:sum\w*|add\w*|total\w*|equal\w*)\b")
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
    return filter(None, (part.strip(" \t\r-*•") for part in re.split(r"[.!?;]\s|[\n。]", rules + " ")))


def _is_plain(sentence: str, size: int, *, diagonals: bool, cages: bool) -> bool:
    digits = rf"\b1 ?(?:-|–|to|through|and) ?{size}\b|\b{size}(?=[ -](?:cell|row|column|box|region|digit|number))"
    bare = re.sub(digits, " ", _PLAIN_PHRASE.sub(" ", sentence))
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
