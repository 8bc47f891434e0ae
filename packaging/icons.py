"""The icon in the containers that macOS and Windows ask for. Both take the PNGs as they are."""

import struct
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent / "assets/icon"
# Windows's numbers for two kinds of resource: an image, and the list of an icon's images.
RT_ICON = 3
RT_GROUP_ICON = 14


def png(side: int) -> bytes:
    return (FOLDER / f"icon-{side}.png").read_bytes()


def icns() -> bytes:
    def block(kind: bytes, content: bytes) -> bytes:
        header_bytes = 8
        return kind + struct.pack(">I", header_bytes + len(content)) + content

    return block(b"icns", block(b"ic08", png(256)) + block(b"ic09", png(512)))


def windows_resources() -> bytes:
    """A `.res` file, which the linker takes like an object file."""

    def resource(kind: int, number: int, content: bytes) -> bytes:
        header_bytes = 32
        by_number = 0xFFFF  # Says that a number follows, and not a name.
        fields = (len(content), header_bytes, by_number, kind, by_number, number)
        padding = bytes(-len(content) % 4)
        return struct.pack("<2I4H16x", *fields) + content + padding

    image = png(256)
    # One image, number 1, of 32 bits a pixel. A side of 0 means 256.
    group = struct.pack("<3H4B2HIH", 0, 1, 1, 0, 0, 0, 0, 1, 32, len(image), 1)
    # An empty resource marks the start of a `.res` file.
    return resource(0, 0, b"") + resource(RT_ICON, 1, image) + resource(RT_GROUP_ICON, 1, group)
