"""What is behind `/api/generate`: the puzzles on offer, and the job that makes one."""

from typing import Any

from gridlens.api.calls import fresh_puzzle
from gridlens.generating import Order, difficulties_of, random_seed
from gridlens.model import KINDS, MAX_SIZE, Kind
from gridlens.web.boards import figure_of, json_object
from gridlens.web.replies import Reply, bad_request, encode


def offers() -> list[dict[str, Any]]:
    return [
        {"kind": kind, "size": size, "difficulties": difficulties_of(kind, size)}
        for kind in KINDS
        for size in range(1, MAX_SIZE + 1)
        if _is_offered(kind, size)
    ]


def generate(body: bytes) -> Reply:
    fields = json_object(body)
    if fields is None:
        raise bad_request("The body is no JSON object. Send {}, or one with any of kind, size, difficulty and seed.")
    size, seed = _whole_number(fields, "size"), _whole_number(fields, "seed")
    kind: Any = "sudoku" if fields.get("kind") in (None, "") else fields["kind"]
    try:
        order = Order.of(kind, size, fields.get("difficulty"))
    except ValueError as error:
        raise bad_request(str(error)) from None

    made = fresh_puzzle(order, random_seed() if seed is None else seed)
    return Reply(200, encode(made.to_dict() | (figure_of(made.puzzle) if fields.get("include") == ["figure"] else {})))


def _is_offered(kind: Kind, size: int) -> bool:
    try:
        Order.of(kind, size, None)
    except ValueError:
        return False
    return True


def _whole_number(fields: dict[str, Any], name: str) -> int | None:
    value = fields.get(name)
    if value is None or type(value) is int:
        return value
    raise bad_request(f"The {name} must be a whole number. Leave it out to have one chosen.")
