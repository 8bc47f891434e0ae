#!/usr/bin/env python3
"""Runs random patterns in lifelab and in bgolly, for each family of rule and kind of edge.

Usage: golly_engines.py LIFELAB

bgolly saves RLE without a position, so cells are compared relative to their bounding box. The
position itself is covered by the property tests against the reference stepper.
"""

import itertools
import random
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

Cells = dict[tuple[int, int], int]

NAMED = [
    "B3/S23",
    "B36/S23",
    "B3678/S34678",
    "B2/S34H",
    "B234/S01234V",
    "B3/S2-i34q",
    "B2-a3/S1e23",
    "/2/3",
    "345/2/4",
    "12/34/48",
    "23/2/256",
    "2-i34q/2ce3/5",
]
GRIDS = ["", ":P", ":T"]


def random_rules(draw: random.Random) -> Iterator[str]:
    """Totalistic and Generations rules on eight, six and four neighbours."""
    for suffix, most in (("", 8), ("H", 6), ("V", 4)):

        def counts(first: int, most: int = most) -> str:
            return "".join(str(n) for n in range(first, most + 1) if draw.random() < 0.4)

        yield f"B{counts(1)}/S{counts(0)}{suffix}"
        yield f"{counts(0)}/{counts(1)}/{draw.randint(3, 20)}{suffix}"


def random_pattern(draw: random.Random, rule: str, grid: str) -> str:
    width, height = draw.randint(40, 140), draw.randint(100, 300)
    rows = ("".join(draw.choices("bo", (2, 1), k=width)) for _ in range(height))
    suffix = f"{grid}{width},{height}" if grid else ""
    return f"x = {width}, y = {height}, rule = {rule}{suffix}\n" + "$\n".join(rows) + "!\n"


def read_rle(path: Path) -> Cells:
    body = "".join(line for line in path.read_text().splitlines() if not re.match("#|x ", line))
    cells: Cells = {}
    x = y = 0
    for digits, prefix, symbol in re.findall(r"(\d*)([p-y]?)([bo.$A-X])", body):
        count = int(digits or 1)
        if symbol == "$":
            x, y = 0, y + count
            continue
        if symbol not in "b.":
            high = ord(prefix) - ord("o") if prefix else 0
            state = 1 if symbol == "o" else 24 * high + ord(symbol) - ord("@")
            cells.update(((x + i, y), state) for i in range(count))
        x += count
    left = min((x for x, _ in cells), default=0)
    top = min((y for _, y in cells), default=0)
    return {(x - left, y - top): state for (x, y), state in cells.items()}


def result_of(command: list[str], start: Path) -> Cells:
    end = start.with_name("end.rle")
    end.unlink(missing_ok=True)
    subprocess.run([*command, "-o", str(end), str(start)], check=True, capture_output=True)
    return read_rle(end)


def main(lifelab: str) -> int:
    draw = random.Random(1970)
    runs = failures = 0
    with tempfile.TemporaryDirectory() as folder:
        start = Path(folder, "start.rle")
        for rule, grid in itertools.product([*NAMED, *random_rules(draw)], GRIDS):
            start.write_text(random_pattern(draw, rule, grid))
            generations = str(draw.randint(30, 70))
            two_states = rule.startswith("B")
            algorithm = "QuickLife" if two_states else "Generations"
            golly = ["bgolly", "-a", algorithm, "-m", generations, "-i", generations]
            expected = result_of(golly, start)
            for engine in ["step", "hashlife"] if two_states and not grid else ["step"]:
                runs += 1
                ours = result_of([lifelab, "run", "-g", generations, "--engine", engine], start)
                if ours != expected:
                    failures += 1
                    print(f"{rule}{grid}, {engine}: differs from bgolly after {generations}")
    print(f"{runs - failures} of {runs} runs agree with bgolly")
    return 1 if failures else 0


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit(main(sys.argv[1]))
