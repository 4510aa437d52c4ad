"""How much one request, and all of them together, may ask of the server."""

_MB = 1024 * 1024

MAX_JSON_BYTES = 1 * _MB
MAX_FIELD_BYTES = 8192
MAX_FIELDS = 16
MAX_SILENCE_SECONDS = 30
MAX_UPLOAD_SECONDS = 300

MAX_GENERATING_SECONDS = 20
STUCK_SECONDS = 60
"""A worker that spends this long on one request is replaced."""
ABANDONED_SECONDS = 2
"""The same once the client has left. Most jobs end sooner than a new worker would start."""

MAX_HELD_BYTES = 512 * _MB
"""For the uploads and downloads of all requests."""
SMALL_BODY_BYTES = 2 * _MB
RESERVED_BYTES = 64 * _MB
"""The part kept for small bodies, so that large uploads can't shut out camera frames."""
