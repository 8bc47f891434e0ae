#!/usr/bin/env python3
"""The linker of the full browser build: Rust's own, given object files without their constructors.

Bevy gives each of some 500 types a constructor, which adds the type to a list for reflection, and no
feature turns that off. Lifelab never reads the list and has no other constructors, but they would
keep megabytes of code in the download.
"""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

# The file starts with a signature and a version. The rest is sections.
HEADER_BYTES = 8
CUSTOM_SECTION = 0
# The custom section that the linker reads starts with its name and its version, 2.
LINKING = b"\x07linking\x02"
# The part of that section that lists the constructors.
INIT_FUNCS = 6


def sections(data: bytes) -> Iterator[tuple[int, bytes]]:
    """Each section is its kind, its length and its content. So is each part of LINKING."""
    at = 0
    while at < len(data):
        kind = data[at]
        # A length has seven bits to a byte, and the top bit says that more follow.
        length = 0
        for shift in range(0, 35, 7):
            at += 1
            length |= (data[at] & 0x7F) << shift
            if data[at] < 0x80:
                break
        start = at + 1
        at = start + length
        yield kind, data[start:at]


def section(kind: int, content: bytes) -> bytes:
    length = [len(content) >> shift & 0x7F | 0x80 for shift in range(0, 28, 7)]
    return bytes([kind, *length, len(content) >> 28]) + content


def without_constructors(module: bytes) -> bytes:
    result = module[:HEADER_BYTES]
    for kind, content in sections(module[HEADER_BYTES:]):
        if kind == CUSTOM_SECTION and content.startswith(LINKING):
            parts = sections(content[len(LINKING) :])
            content = LINKING + b"".join(section(*it) for it in parts if it[0] != INIT_FUNCS)
        result += section(kind, content)
    return result


def main(arguments: list[str]) -> None:
    for argument in arguments:
        if argument.endswith(".o"):
            Path(argument).write_bytes(without_constructors(Path(argument).read_bytes()))
    flavour = [] if "-flavor" in arguments else ["-flavor", "wasm"]
    # rustc has put its own tools on the path.
    os.execvp("rust-lld", ["rust-lld", *flavour, *arguments])


if __name__ == "__main__":
    main(sys.argv[1:])
