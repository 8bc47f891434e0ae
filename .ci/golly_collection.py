#!/usr/bin/env python3
"""Goes through the patterns that Debian's `golly` installs, reading them where they are.

A file in a rule and on a grid that Lifelab runs must have bgolly's population at generations 0 and
64, also after Lifelab has saved it. Every other file must be refused by name, with exit code 2.

Usage: golly_collection.py LIFELAB [FOLDER]
"""

import gzip
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

GENERATIONS = 64
# Which files are supported is decided here, so that Lifelab cannot pass by refusing them.
COUNTS = r"(?:[0-8][-a-z]*)*"
SUPPORTED = re.compile(
    rf"(?:life|lifehistory|b(?!0){COUNTS}(?:[/_]?s{COUNTS})?|s{COUNTS}/b(?!0){COUNTS}"
    rf"|{COUNTS}/(?!0){COUNTS}(?P<states>/\d+)?)[vh]?(?::[pt][1-9]\d*(?:,[1-9]\d*)?)?",
    re.IGNORECASE,
)
RULE = re.compile(r"^(?:x\s*=.*rule\s*=\s*|#R +|#r +|#RULE +|#GOLLY +)(\S+)", re.MULTILINE)
GAME = re.compile(r"^#GAME +(.*\S)", re.MULTILINE)
# What the refusal must say, by the file's extension.
NOT_PATTERNS = {".zip": "zip archive", ".lua": "script"}


def main() -> int:
    lifelab = sys.argv[1]
    folder = Path(sys.argv[2] if len(sys.argv) > 2 else "/usr/share/golly/Patterns")
    tally: Counter[str] = Counter()
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        try:
            tally[check(lifelab, path)] += 1
        except Mismatch as mismatch:
            print(f"{path.relative_to(folder)}: {mismatch}")
            tally["wrong"] += 1
    print(", ".join(f"{count} {outcome}" for outcome, count in tally.most_common()))
    return 1 if tally["wrong"] or not tally["agree"] else 0


class Mismatch(Exception):
    """Lifelab and Golly differ."""


def check(lifelab: str, path: Path) -> str:
    if path.suffix in NOT_PATTERNS:
        return check_refusal(lifelab, path, [NOT_PATTERNS[path.suffix]])
    data = path.read_bytes()
    data = gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data
    text = data.decode("latin-1").replace("\r", "\n")
    rule = next(iter(RULE.findall(text)), "B3/S23").removesuffix(",")
    games = [game for game in GAME.findall(text) if game not in ("Life", "Generations")]
    supported = SUPPORTED.fullmatch(rule)
    if games or not supported:
        names = [part[:30] for part in rule.split(":")]
        return check_refusal(lifelab, path, names + games)

    ours = lifelab_populations(lifelab, path)
    is_tree = text.startswith("[M2]")
    two_states = "HashLife" if is_tree else "QuickLife"
    algorithm = "Generations" if supported["states"] else two_states
    with tempfile.TemporaryDirectory() as scratch:
        saved = Path(scratch, "saved.mc" if is_tree else "saved.rle")
        run([lifelab, "run", str(path), "-o", str(saved)])
        expect("once saved", ours, golly_populations(saved, algorithm))
    if "history" in rule.lower():
        return "folded"
    expect("as it is", ours, golly_populations(path, algorithm))
    return "agree"


def expect(when: str, ours: list[int], theirs: list[int]) -> None:
    if ours != theirs:
        raise Mismatch(f"{when}, Lifelab counts {ours} and bgolly {theirs}")


def check_refusal(lifelab: str, path: Path, names: list[str]) -> str:
    command = [lifelab, "run", "-", "--format", "json"]
    result = subprocess.run(command, input=path.read_bytes(), capture_output=True, check=False)
    message = result.stderr.decode()
    if result.returncode != 2 or not any(name in message for name in names):
        raise Mismatch(f"exit {result.returncode} does not refuse {names}: {message}")
    return "refused"


def lifelab_populations(lifelab: str, path: Path) -> list[int]:
    options = ["-g", str(GENERATIONS), "--include-start", "--format", "json"]
    lines = run([lifelab, "run", str(path), *options]).splitlines()
    return [json.loads(line)["population"] for line in lines]


def golly_populations(path: Path, algorithm: str) -> list[int]:
    def counts(*options: str) -> list[tuple[int, int]]:
        output = run(["bgolly", "-a", algorithm, *options, str(path)]).replace(",", "")
        found = re.findall(r"^(\d+): (\d+)$", output, re.MULTILINE)
        if not found:
            raise Mismatch(f"bgolly gives no population: {output}")
        return [(int(generation), int(count)) for generation, count in found]

    # bgolly's limit is a generation's number, and a file need not start at 0.
    start, first = counts("-m", "0")[0]
    end = start + GENERATIONS
    later = dict(counts("-m", str(end), "-i", str(GENERATIONS)))
    return [first, later.get(end, -1)]


def run(command: list[str]) -> str:
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise Mismatch(f"{command[0]} fails: {result.stderr.strip()}")
    return result.stdout


if __name__ == "__main__":
    sys.exit(main())
