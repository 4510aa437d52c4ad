"""How to open the app on a phone."""

import io

import segno

_WHITE_ON_BLACK, _PLAIN = "\x1b[97;40m", "\x1b[0m"
_QUIET_ZONE = 3


def invitation(url: str, fingerprint: str | None, encoding: str) -> str:
    """`fingerprint` is that of a self-signed certificate."""
    lines = ["", _qr_code(url, encoding), "Scan this with a phone on the same network."]
    if fingerprint:
        lines += [
            "Its browser will warn that the certificate is self-signed: choose Advanced or Show Details, and go on.",
            f"The certificate's SHA-256 fingerprint is {fingerprint}",
        ]
    return "\n".join(lines)


def _qr_code(url: str, encoding: str) -> str:
    code, drawn = segno.make_qr(url), io.StringIO()
    has_half_blocks = "▀▄█".encode(encoding, "ignore").decode(encoding) == "▀▄█"
    if not has_half_blocks:
        return "\n".join(
            "".join("  " if dark else "##" for dark in row) for row in code.matrix_iter(border=_QUIET_ZONE)
        )
    code.terminal(drawn, border=_QUIET_ZONE, compact=True)
    # The blocks are the light modules, so a light theme would invert the code.
    return "\n".join(f"{_WHITE_ON_BLACK}{line}{_PLAIN}" for line in drawn.getvalue().splitlines())
