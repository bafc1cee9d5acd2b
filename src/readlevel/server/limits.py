"""How much one request may ask for, and how much the service takes on at once."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    json_bytes: int = 10_000_000
    upload_bytes: int = 100_000_000
    texts: int = 10_000
    characters: int = 20_000_000
    """Of all the texts in an upload, which unpack to more than was sent."""
    held_bytes: int = 400_000_000
    """The bodies of all unanswered requests together."""
    short_size: int = 30_000
    """Work on more characters or bytes than this queues apart."""
    short_requests: int = 256
    long_requests: int = 32
