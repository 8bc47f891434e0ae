#!/usr/bin/env python3
"""Times the rules beyond Life beside bgolly, on one thread and on two.

Each time is the best of some runs, less that of a run that only loads the file.

Usage: golly_benchmark.py LIFELAB [WORKLOAD...]
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

GOLLY = Path("/usr/share/golly")
RUNS = 5
GOLLY_RUNS = 2


class Workload(NamedTuple):
    source: str
    generations: int
    engine: str = "auto"


WORKLOADS = {
    "bosco": Workload("R5,C0,M1,S34..58,B34..45,NM", 2000),
    "r20": Workload("R20,C0,M1,S472..840,B472..625,NM", 1000),
    "circle": Workload("R10,C0,M1,S98..174,B98..130,NC", 100),
    "primes-step": Workload("WireWorld/primes.mc", 10_000, "step"),
    "primes-jump": Workload("WireWorld/primes.mc", 2**23),
    "evoloop": Workload("Loops/Evoloop.rle", 16_384),
}


def timed(command: list[str], runs: int) -> tuple[float, str]:
    best, output = float("inf"), ""
    for _ in range(runs):
        start = time.perf_counter()
        output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
        best = min(best, time.perf_counter() - start)
    return best, output


def row(lifelab: str, workload: Workload, soup: Path) -> str:
    source, generations, engine = workload
    if "," in source:
        path, algorithm = soup, "Larger than Life"
        board = ["--random", "50%", "--seed", "1", "--size", "1024", "--edges", "wrap"]
        timed([lifelab, "run", *board, "--rule", source, "-o", str(soup)], 1)
    else:
        path, algorithm = GOLLY / "Patterns" / source, "RuleLoader"
    golly = ["bgolly", "-a", algorithm, "-s", f"{GOLLY}/Rules/", "-M", "4000", "-q", "-q"]
    stride = ["-i", "1" if engine == "step" else str(generations)]
    theirs = timed([*golly, "-m", str(generations), *stride, str(path)], GOLLY_RUNS)[0]
    theirs -= timed([*golly, "-m", "0", str(path)], GOLLY_RUNS)[0]
    ours = [lifelab, "run", str(path), "--format", "json", "--engine", engine]
    loading, columns = timed(ours, RUNS)[0], ""
    for threads in ("1", "2"):
        seconds, output = timed([*ours, "-g", str(generations), "--threads", threads], RUNS)
        columns += f" {seconds - loading:.3f} ({theirs / (seconds - loading):.1f}x) |"
    return f"{theirs:.2f} |{columns} {json.loads(output)['population']:,}"


def main(lifelab: str, names: list[str]) -> None:
    print("| Workload | bgolly | One thread | Two threads | Population |\n|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for name in names or WORKLOADS:
            print(f"| {name} | {row(lifelab, WORKLOADS[name], Path(folder, 'soup.rle'))} |")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2:])
