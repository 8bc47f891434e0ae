#!/usr/bin/env python3
"""Runs every pattern that Debian's `golly` installs, reading them where they are.

Each must have bgolly's cells, in their states, at its start and 64 generations on, with every engine
that takes it. So must the file that Lifelab saves, in bgolly and in Lifelab. bgolly does not read
zips, so for it their files are unpacked. Scripts and three-dimensional patterns must be refused.

Usage: golly_collection.py LIFELAB [FOLDER]
"""

import gzip
import re
import subprocess
import sys
import tempfile
import zipfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from os import cpu_count
from pathlib import Path

GENERATIONS = 64
GOLLYS_RULES = Path("/usr/share/golly/Rules")
NOT_PATTERNS = (".rule", ".ruel", ".lua")
RULE = re.compile(r"^(?:x\s*=.*rule\s*=\s*|#R +|#r +|#RULE +|#GOLLY +)(\S+)", re.MULTILINE)
ALGORITHMS = [
    (r"R\d+,", "Larger than Life"),
    (r"JvN29|Nobili32|Hutton32", "JvN"),
    (r"\d*/\d*/\d+", "Generations"),
    (r"[bsw]\d|\d*/|life$", "QuickLife"),
    (r"", "RuleLoader"),
]


class Mismatch(Exception):
    """Lifelab and Golly differ."""


def main() -> int:
    lifelab = sys.argv[1]
    folder = Path(sys.argv[2] if len(sys.argv) > 2 else "/usr/share/golly/Patterns")

    def outcomes(path: Path) -> list[str]:
        try:
            with tempfile.TemporaryDirectory() as scratch:
                return check(lifelab, path, Path(scratch))
        except Mismatch as mismatch:
            print(f"{path.relative_to(folder)}: {mismatch}", flush=True)
            return ["wrong"]

    with ThreadPoolExecutor(cpu_count()) as pool:
        results = pool.map(outcomes, sorted(path for path in folder.rglob("*") if path.is_file()))
        tally = Counter(outcome for result in results for outcome in result)
    print(", ".join(f"{count} {outcome}" for outcome, count in tally.most_common()))
    return 1 if tally["wrong"] or not tally["agree"] else 0


def check(lifelab: str, path: Path, scratch: Path) -> list[str]:
    if path.suffix == ".lua":
        return [refused(lifelab, path, "script")]
    if path.suffix == ".rle3":
        return [refused(lifelab, path, "three-dimensional")]
    if path.suffix != ".zip":
        return [compare(lifelab, path, path, scratch)]
    with zipfile.ZipFile(path) as bundle:
        names = [name for name in bundle.namelist() if not name.startswith("__MACOSX")]
        bundle.extractall(scratch, names)
    patterns = [name for name in names if not name.endswith((*NOT_PATTERNS, "/"))]
    if not patterns:
        return [refused(lifelab, path, "scripts")]
    ours = [path / name for name in patterns] if len(patterns) > 1 else [path]
    return [compare(lifelab, own, scratch / name, scratch) for own, name in zip(ours, patterns)]


def compare(lifelab: str, ours: Path, theirs: Path, scratch: Path) -> str:
    """`ours` and `theirs` are the same pattern, as each program is given it."""
    data = theirs.read_bytes()
    data = gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data
    text = data.decode("latin-1").replace("\r", "\n")
    rule = next(iter(RULE.findall(text)), "B3/S23").removesuffix(",")
    algorithm = next(name for form, name in ALGORITHMS if re.match(form, rule, re.IGNORECASE))
    is_tree = text.startswith("[M2]")
    algorithm = "HashLife" if is_tree and algorithm == "QuickLife" else algorithm
    extension = ".mc" if is_tree else ".rle"
    rules = scratch if any(scratch.glob("*.rule")) else GOLLYS_RULES

    def golly(path: Path, generations: int) -> str:
        options = ["bgolly", "-q", "-q", "-a", algorithm, "-s", f"{rules}/"]
        # bgolly's limit is a generation's number, and a file need not start at 0.
        start = re.search(r"^(?:#CXRLE.*Gen *= *|#G +)(\d+)", text, re.MULTILINE)
        end = generations + (int(start[1]) if start else 0)
        out = scratch / f"golly{extension}"
        out.unlink(missing_ok=True)
        run([*options, "-m", str(end), "-i", str(generations or 1), "-o", str(out), str(path)])
        return cells(out.read_text("latin-1"))

    def own(path: Path, *options: str) -> str:
        return run([lifelab, "run", str(path), "--keep-marks", "--format", extension[1:], *options])

    saved = scratch / f"saved{extension}"
    saved.write_text(own(ours), "utf-8")
    expect("at the start", cells(saved.read_text("utf-8")), golly(theirs, 0))
    later = golly(theirs, GENERATIONS)
    expect("bgolly's run of the saved file", golly(saved, GENERATIONS), later)
    expect("the saved file", cells(own(saved, "-g", str(GENERATIONS))), later)
    hashes = ":" not in rule and algorithm != "Larger than Life" and "#BOARD" not in text
    engines = ["hashlife"] * (hashes and not rule.startswith("B0")) + ["step"] * (not is_tree)
    for engine in engines:
        expect(engine, cells(own(ours, "-g", str(GENERATIONS), "--engine", engine)), later)
    return "agree"


def cells(text: str) -> str:
    """A text that is the same for the same cells, from a file that either program has written."""
    lines = [line for line in text.splitlines() if not line.startswith(("#", "x ", "["))]
    if not text.startswith("[M2]"):
        return "".join(lines).split("!")[0].translate(str.maketrans("bo", ".A"))
    nodes: list[int] = [0]
    level, children = 0, ["0"] * 4
    quadrants = [(0, 0, 0, 0)]
    for line in lines:
        if line[0].isdigit():
            first, *children = line.split()
            level = int(first)
            a, b, c, d = (int(n) if level == 1 else nodes[int(n)] for n in children)
            quadrants.append((a, b, c, d))
            nodes.append(hash((level, a, b, c, d)))
        else:
            quadrants.append((0, 0, 0, 0))
            nodes.append(hash(line.rstrip("$")))
    # Golly leaves empty margins round the root.
    by_hash = dict(zip(nodes, quadrants))
    root = quadrants[-1]
    while level > 4:
        parts = [by_hash[node] for node in root]
        if any(part[i] for q, part in enumerate(parts) for i in range(4) if i != 3 - q):
            break
        root, level = (parts[0][3], parts[1][2], parts[2][1], parts[3][0]), level - 1
    return f"{level} {root}"


def expect(what: str, ours: str, theirs: str) -> None:
    if ours != theirs:
        raise Mismatch(f"{what}: {ours[:60]} is not bgolly's {theirs[:60]}")


def refused(lifelab: str, path: Path, cause: str) -> str:
    result = subprocess.run([lifelab, "run", path], capture_output=True, text=True, check=False)
    if result.returncode != 2 or cause not in result.stderr:
        raise Mismatch(f"exit {result.returncode} does not refuse it as {cause}: {result.stderr}")
    return "refused"


def run(command: list[str]) -> str:
    result = subprocess.run(command, capture_output=True, check=False)
    if result.returncode != 0:
        words = (result.stderr + result.stdout[-200:]).decode(errors="replace").strip()
        raise Mismatch(f"{Path(command[0]).name} fails: {words}")
    return result.stdout.decode(errors="replace")


if __name__ == "__main__":
    sys.exit(main())
