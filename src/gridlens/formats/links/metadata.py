"""What SudokuPad knows about a puzzle beside its board: an object of fields, or notes such as `rules: ...`."""

import re

from gridlens.formats.links.boards import Draft
from gridlens.formats.links.payloads import as_object, as_text, unknown_keys

_NOTE = re.compile(r"([A-Za-z_]{1,30}):\s")
_HARMLESS = {
    *("title", "author", "solution", "source", "date", "difficulty", "video", "license", "id"),
    *("msgcorrect", "msgincorrect", "msgvalid", "msginvalid", "msgunknown", "customstyle"),
}
_RULE_NAMES = {
    "antiknight": "the antiknight rule",
    "antiking": "the antiking rule",
    "bgimage": "a picture behind the board",
    "norowcol": "rows and columns in which digits may repeat",
}


def is_note(label: str) -> bool:
    return bool(_NOTE.match(label))


def add_note(draft: Draft, note: str) -> None:
    name, _, value = note.partition(":")
    add_metadata(draft, {name.lower(): value.strip() != "false" and value})


def add_metadata(draft: Draft, metadata: object) -> None:
    fields = as_object(metadata or {}, "its metadata")
    if rules := fields.get("rules"):
        draft.rules += f"\n{as_text(rules)}"
    draft.unknown += unknown_keys(fields, {"rules", *_HARMLESS}, _RULE_NAMES)
