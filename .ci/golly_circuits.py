#!/usr/bin/env python3
"""Builds circuits and Life in Life with lifelab, runs them in bgolly, and reads their lamps.

Usage: golly_circuits.py LIFELAB

bgolly saves RLE without a position. A block far above and to the left of each circuit marks it.
"""

import itertools
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import TypedDict

Cell = tuple[int, int]

# The circuit starts this many cells below and to the right of the block.
MARGIN = 64
FULL_ADDER = [
    "sum = a xor b xor c",
    "carry = a and b or c and (a xor b)",
    "none = not (a or b or c)",
]
# A board's rows, and its edges.
BOARDS = [(["o.o", "oo.", ".o."], "dead"), (["o...", "o...", "o..o"], "wrap")]
INNER_GENERATIONS = 2


class Lamp(TypedDict):
    x: int
    y: int
    width: int
    height: int


class Output(TypedDict):
    name: str
    lamp: Lamp


class Summary(TypedDict, total=False):
    outputs: list[Output]
    generation: int
    period: int


def body_of(path: Path) -> str:
    lines = path.read_text().splitlines()
    return "".join(line for line in lines if not line.startswith(("#", "x")))


def cells_of(path: Path) -> Iterator[Cell]:
    x = y = 0
    for digits, tag in re.findall(r"(\d*)([bo$])", body_of(path)):
        count = int(digits or 1)
        if tag == "$":
            x = 0
            y += count
            continue
        if tag == "o":
            yield from ((x + offset, y) for offset in range(count))
        x += count


def build(lifelab: str, arguments: list[str], file: Path) -> Summary:
    command = [lifelab, "circuit", *arguments, "-o", str(file), "--json"]
    summary: Summary = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    indented = f"{MARGIN}b" + body_of(file).replace("$", f"$\n{MARGIN}b")
    file.write_text(f"x = 0, y = 0, rule = B3/S23\n2o$2o{MARGIN - 1}$\n{indented}\n")
    return summary


def lit_in_golly(file: Path, summary: Summary, generation: int) -> set[str]:
    later = file.with_name("later.rle")
    command = [
        "bgolly",
        "-a",
        "HashLife",
        "-M",
        "2000",
        "-m",
        str(generation),
        "-i",
        str(generation),
    ]
    subprocess.run([*command, "-o", str(later), str(file)], check=True, capture_output=True)
    cells = [(x - MARGIN, y - MARGIN) for x, y in cells_of(later)]

    def is_lit(lamp: Lamp) -> bool:
        columns = range(lamp["x"], lamp["x"] + lamp["width"])
        rows = range(lamp["y"], lamp["y"] + lamp["height"])
        return any(y in rows and x in columns for x, y in cells)

    return {output["name"] for output in summary["outputs"] if is_lit(output["lamp"])}


def next_generation(cells: set[Cell], width: int, height: int, wraps: bool) -> set[Cell]:
    def is_alive(x: int, y: int) -> bool:
        return ((x % width, y % height) if wraps else (x, y)) in cells

    def lives(x: int, y: int) -> bool:
        block = sum(is_alive(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1))
        return block == 3 or (block == 4 and is_alive(x, y))

    return {(x, y) for x in range(width) for y in range(height) if lives(x, y)}


def adder_cases(lifelab: str, file: Path) -> Iterator[tuple[str, set[str], set[str]]]:
    """Each case's name, the lamps that are lit, and those that should be."""
    for a, b, c in itertools.product((0, 1), repeat=3):
        switches = f"a={a},b={b},c={c}"
        summary = build(lifelab, [*FULL_ADDER, "--set", switches], file)
        total = a + b + c
        values = {"sum": total % 2 == 1, "carry": total >= 2, "none": total == 0}
        expected = {name for name, value in values.items() if value}
        yield switches, lit_in_golly(file, summary, summary["generation"]), expected


def board_cases(lifelab: str, file: Path) -> Iterator[tuple[str, set[str], set[str]]]:
    for rows, edges in BOARDS:
        width = len(rows[0])
        height = len(rows)
        board = file.with_name("board.cells")
        board.write_text("\n".join(rows).replace("o", "O") + "\n")
        arguments = [
            "--life",
            str(board),
            "--size",
            f"{width}x{height}",
            "--edges",
            edges,
        ]
        summary = build(lifelab, arguments, file)

        cells = {(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "o"}
        for _ in range(INNER_GENERATIONS):
            cells = next_generation(cells, width, height, edges == "wrap")
        generation = summary["generation"] + INNER_GENERATIONS * summary["period"]
        expected = {f"{x},{y}" for x, y in cells}
        yield f"{edges} edges", lit_in_golly(file, summary, generation), expected


def main(lifelab: str) -> int:
    runs = failures = 0
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "circuit.rle")
        for name, lit, expected in [
            *adder_cases(lifelab, file),
            *board_cases(lifelab, file),
        ]:
            runs += 1
            if lit != expected:
                failures += 1
                print(f"{name}: bgolly lights {sorted(lit)}, and not {sorted(expected)}")
    print(f"{runs - failures} of {runs} circuits work in bgolly")
    return 1 if failures else 0


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit(main(sys.argv[1]))
