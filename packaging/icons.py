"""The icon in the containers that macOS and Windows ask for. Both take the PNGs as they are."""

import struct
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent / "assets/icon"
RT_ICON, RT_GROUP_ICON = 3, 14


def png(side: int) -> bytes:
    return (FOLDER / f"icon-{side}.png").read_bytes()


def icns() -> bytes:
    def block(kind: bytes, content: bytes) -> bytes:
        return kind + struct.pack(">I", 8 + len(content)) + content

    return block(b"icns", block(b"ic08", png(256)) + block(b"ic09", png(512)))


def windows_resources() -> bytes:
    """A `.res` file, which the linker takes like an object file."""

    def resource(kind: int, number: int, content: bytes) -> bytes:
        header = struct.pack("<2I4H16x", len(content), 32, 0xFFFF, kind, 0xFFFF, number)
        return header + content + bytes(-len(content) % 4)

    image = png(256)
    # One image, number 1, of 32 bits a pixel. A side of 0 means 256.
    group = struct.pack("<3H4B2HIH", 0, 1, 1, 0, 0, 0, 0, 1, 32, len(image), 1)
    return resource(0, 0, b"") + resource(RT_ICON, 1, image) + resource(RT_GROUP_ICON, 1, group)
