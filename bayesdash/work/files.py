"""A file that a visitor has given, and bytes as text for a link or the browser's tab."""

import base64
import hashlib
import zlib
from functools import cached_property


def compressed(content: bytes) -> str:
    return base64.urlsafe_b64encode(zlib.compress(content)).decode().rstrip("=")


def expanded(text: str, most_bytes: int) -> bytes:
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(base64.urlsafe_b64decode(text + "=="), most_bytes + 1)
    except zlib.error as fault:
        raise ValueError("not compressed") from fault
    if not unpacker.eof or len(content) > most_bytes:
        raise ValueError("cut short, or more than was ever compressed")
    return content


class File:
    """One that was too large for the browser's tab comes back with a digest and no content."""

    def __init__(self, name: str, content: bytes | None, digest: str = "") -> None:
        self.name = name
        self._content = content
        self.digest = digest if content is None else hashlib.sha256(content).hexdigest()

    @property
    def is_missing(self) -> bool:
        return self._content is None

    @property
    def content(self) -> bytes:
        return self._content or b""

    @cached_property
    def as_text(self) -> str:
        return compressed(self.content)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, File) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    @property
    def _identity(self) -> tuple[str, str, bool]:
        return self.name, self.digest, self.is_missing
