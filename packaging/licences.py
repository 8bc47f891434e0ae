#!/usr/bin/env python3
"""Prints the licences of the crates and fonts that a build for the Rust target TRIPLE holds.

Usage: licences.py TRIPLE
"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
LICENCE_FILE = re.compile(r"licen[cs]e|copying|copyright|notice", re.IGNORECASE)
RULE = "=" * 80

Crate = dict[str, Any]


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], cwd=ROOT, encoding="utf-8")


def crates_in(triple: str) -> list[Crate]:
    """Other people's crates, without those that only serve the tests or the build."""
    tree = cargo("tree", "--workspace", "--edges=normal,no-proc-macro", "--target", triple)
    used = set(re.findall(r"([\w-]+) v(\S+)", tree))
    known = json.loads(cargo("metadata", "--format-version=1", "--filter-platform", triple))
    crates = [it for it in known["packages"] if (it["name"], it["version"]) in used]
    return sorted((it for it in crates if it["source"]), key=lambda it: it["name"])


def licence_files(crate: Crate) -> list[Path]:
    folder = Path(crate["manifest_path"]).parent
    own = [it for it in folder.iterdir() if it.is_file() and LICENCE_FILE.match(it.name)]
    # A font's licence lies beside it, under the font's name or the licence's.
    font_folders = {font.parent for font in folder.rglob("*.ttf") if "tests" not in font.parts}
    of_fonts = [text for beside in font_folders for text in beside.glob("*.txt")]
    return sorted(own + of_fonts)


def text_for(triple: str) -> str:
    lines = ["Lifelab is under the MIT licence. It holds these crates, and their fonts.", ""]
    holders: defaultdict[str, list[str]] = defaultdict(list)
    for crate in crates_in(triple):
        name = f"{crate['name']} {crate['version']}"
        lines.append(f"{name}: {crate['license']}. {crate['repository'] or ''}".strip())
        for file in licence_files(crate):
            holders[file.read_text("utf-8", "replace").strip()].append(name)
    for licence, names in holders.items():
        lines += ["", RULE, ", ".join(names), RULE, "", licence]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    sys.stdout.buffer.write(text_for(sys.argv[1]).encode())
