"""The size of a picture. dvipdfmx's own way to tell TeX is a shell escape, which we never allow."""

import struct
from pathlib import Path

_PNG = b"\x89PNG\r\n\x1a\n"
_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


def pixels(path: Path) -> tuple[int, int] | None:
    """Width and height, or None for anything but a PNG or a JPEG."""
    data = path.read_bytes()
    try:
        if data.startswith(_PNG):
            width, height = struct.unpack_from(">II", data, 16)
        elif data.startswith(b"\xff\xd8"):
            at = 2
            while data[at + 1] not in _JPEG_FRAMES:
                at += 2 + struct.unpack_from(">H", data, at + 2)[0]
            height, width = struct.unpack_from(">HH", data, at + 5)
        else:
            return None
    except (struct.error, IndexError):
        return None
    return (width, height) if width and height else None
