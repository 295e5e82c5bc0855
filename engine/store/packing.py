"""Steps in little room: snapshots are compressed, and in a big game's past often only a patch.

A letter changes a hundred bytes of a state that takes 30,000. So when a step is superseded its
snapshot may become a patch against the next. The latest is always whole, and play needs no other.
"""

import json
import zlib
from base64 import b64decode, b64encode
from typing import Any

from zstandard import (
    DICT_TYPE_RAWCONTENT,
    FRAME_HEADER,
    ZstdCompressionDict,
    ZstdCompressor,
    ZstdDecompressor,
    ZstdError,
)

WHOLE_EVERY = 64
"""No snapshot is further than this from a whole one."""

_PATCH = b"patch"
_A_PAGE = 4_000
"""The bytes below which a patch or packing would free no page of the database."""

_COMPRESSOR = ZstdCompressor(write_checksum=True)
_DECOMPRESSOR = ZstdDecompressor()


class Unreadable(Exception):
    """The bytes are not the ones that were written."""


def pack(document: bytes) -> bytes:
    return _COMPRESSOR.compress(document)


def unpack(snapshot: bytes) -> bytes:
    """Databases of schema 0002 and before hold zlib."""
    try:
        is_zstd = snapshot.startswith(FRAME_HEADER)
        return _DECOMPRESSOR.decompress(snapshot) if is_zstd else zlib.decompress(snapshot)
    except (ZstdError, zlib.error, MemoryError, TypeError) as error:
        raise Unreadable(str(error)) from None


def packed_if_long(value: Any) -> Any:
    """As text, for a column of JSON."""
    document = json.dumps(value).encode()
    return b64encode(pack(document)).decode() if len(document) >= _A_PAGE else value


def unpacked(text: str) -> Any:
    return json.loads(unpack(b64decode(text)))


def is_patch(stored: bytes) -> bool:
    return stored.startswith(_PATCH)


def slimmed(number: int, snapshot: bytes, following: bytes) -> bytes:
    """What to store of a step's snapshot, given the next step's. Both are whole."""
    if len(snapshot) < _A_PAGE or number % WHOLE_EVERY == 0:
        return snapshot
    try:
        compressor = ZstdCompressor(dict_data=_base(unpack(following)), write_checksum=True)
        patch = _PATCH + compressor.compress(unpack(snapshot))
    except Unreadable:
        return snapshot
    return patch if len(patch) < len(snapshot) // 3 else snapshot


def unpatch(patch: bytes, following: bytes) -> bytes:
    """A step's document, given the next step's."""
    try:
        return ZstdDecompressor(dict_data=_base(following)).decompress(patch.removeprefix(_PATCH))
    except (ZstdError, MemoryError) as error:
        raise Unreadable(str(error)) from None


def _base(document: bytes) -> ZstdCompressionDict:
    return ZstdCompressionDict(document, dict_type=DICT_TYPE_RAWCONTENT)
