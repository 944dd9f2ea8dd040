"""The short hashes by which a page tells whether what it showed has changed."""

import hashlib


def short_hash(value: object) -> str:
    """Return a hash of how a value is written out, short enough for a form or an address."""
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]
