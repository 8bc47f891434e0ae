#!/usr/bin/env python3
"""Runs random patterns in lifelab and in bgolly, for each family of rule and kind of edge.

Usage: golly_engines.py LIFELAB

bgolly saves RLE without a position, so cells are compared relative to their bounding box. The
position itself is covered by the property tests against the reference stepper.
"""

import base64
import itertools
import random
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

Cells = dict[tuple[int, int], int]

GOLLYS_RULES = "/usr/share/golly/Rules/"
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
    "B03/S23",
    "B0123478/S01234678",
    "W110",
]
# The rules that are neither two-state nor Generations, with their states and bgolly's name for them.
OTHERS = {
    "WireWorld": (4, "RuleLoader"),
    "Langtons-Ant": (10, "RuleLoader"),
    "LifeHistory": (7, "RuleLoader"),
    "Evoloop": (9, "RuleLoader"),
    "Tempesti": (10, "RuleLoader"),
    "JvN29": (29, "JvN"),
    "Nobili32": (32, "JvN"),
    "Hutton32": (32, "JvN"),
    "R5,C0,M1,S34..58,B34..45,NM": (2, "Larger than Life"),
    "R3,C5,M0,S6..12,B7..9,NN": (5, "Larger than Life"),
    "R10,C0,M1,S98..174,B98..130,NC": (2, "Larger than Life"),
}
GRIDS = ["", ":P{w},{h}", ":T{w},{h}"]
# Each rule but Larger than Life gets three of these.
TWISTS = [
    ":T{w}+7,{h}",
    ":T{w},{h}-3",
    ":K{w}*,{h}",
    ":K{w},{h}*+1",
    ":K{w}*+1,{h}",
    ":C{w},{h}",
    ":S{w}",
    ":T0,{h}",
    ":P{w},0",
]


def random_rules(draw: random.Random) -> Iterator[str]:
    """Totalistic, Generations and MAP rules on eight, six and four neighbours."""
    for suffix, most in (("", 8), ("H", 6), ("V", 4)):
        bits = draw.getrandbits((2 << most) - 1).to_bytes((2 << most) // 8)
        for states in ("", "/4"):
            yield f"MAP{base64.b64encode(bits).decode().rstrip('=')}{states}"

        def counts(first: int, most: int = most) -> str:
            return "".join(str(n) for n in range(first, most + 1) if draw.random() < 0.4)

        yield f"B{counts(1)}/S{counts(0)}{suffix}"
        yield f"{counts(0)}/{counts(1)}/{draw.randint(3, 20)}{suffix}"


def random_pattern(draw: random.Random, rule: str, grid: str, states: int) -> str:
    width = draw.randint(40, 140)
    height = width if grid.startswith(":S") else draw.randint(100, 300)
    letters = [chr(ord("A") + n) for n in range(24)]
    symbols = ["b", "o"] if states == 2 else [".", *letters, *(f"p{c}" for c in letters)][:states]
    weights = [2 * (states - 1), *[1] * (states - 1)]
    rows = ("".join(draw.choices(symbols, weights, k=width)) for _ in range(height))
    header = f"x = {width}, y = {height}, rule = {rule}{grid.format(w=width, h=height)}"
    return header + "\n" + "$\n".join(rows) + "!\n"


def read_rle(path: Path) -> Cells:
    lines = path.read_text().splitlines()
    body = "".join(line for line in lines if not re.match("#|x ", line)).split("!")[0]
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
        twists = itertools.cycle(TWISTS)
        cases = [
            (rule, grid)
            for rule in [*NAMED, *OTHERS, *random_rules(draw)]
            for grid in GRIDS + [next(twists) for _ in range(0 if "," in rule else 3)]
        ]
        for rule, grid in cases:
            is_generations = re.search(r"/.*/\d+[HV]?$|^MAP.*/4$", rule)
            states, algorithm = OTHERS.get(
                rule, (2, "Generations" if is_generations else "QuickLife")
            )
            start.write_text(random_pattern(draw, rule, grid, states))
            generations = str(draw.randint(30, 70) if states < 29 else draw.randint(2, 9))
            golly = ["bgolly", "-a", algorithm, "-s", GOLLYS_RULES, "-m", generations]
            expected = result_of([*golly, "-i", generations], start)
            hashes = not grid and "," not in rule and rule != "B03/S23"
            for engine in ["step", "hashlife"] if hashes else ["step"]:
                runs += 1
                options = ["-g", generations, "--engine", engine, "--keep-marks"]
                ours = result_of([lifelab, "run", *options], start)
                if ours != expected:
                    failures += 1
                    print(f"{rule}{grid}, {engine}: differs from bgolly after {generations}")
    print(f"{runs - failures} of {runs} runs agree with bgolly")
    return 1 if failures else 0


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit(main(sys.argv[1]))
