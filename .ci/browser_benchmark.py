#!/usr/bin/env python3
"""Measures the built site in Chromium: its size, its first frame, and its jobs beside native ones.

Usage: browser_benchmark.py SITE LIFELAB
"""

import gzip
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser
from tab import Tab, chromium, visitor

RUNS = 3
# The side of the soup and the generations to go, as in benches/engines.rs.
WORKLOADS = {"soup": (4096, 1024), "jump-soup": (1024, 1 << 30)}

# Gives the milliseconds from the next key to the frame in which a job has come and gone.
TIME_KEY = """generation => {
    Object.assign(lifelab, { longestSlice: 0, longestFrame: 0, inSlices: 0 });
    window.timing = new Promise(resolve => addEventListener('keydown', key => {
        addEventListener('described', () => {
            const state = JSON.parse(lifelab.state);
            if (state.jobs.length || state.generation < generation) return;
            resolve({ ...lifelab, whole: performance.now() - key.timeStamp });
        });
    }, { once: true, capture: true }));
}"""


def first_frame(browser: Browser, built: Path) -> float:
    with visitor(browser, built) as someone:
        page = someone.page()
        page.add_init_script("window.shown = new Promise(it => addEventListener('gameshown', it))")
        page.goto(someone.site.url)
        milliseconds: float = page.evaluate("shown.then(event => event.timeStamp)")
        return milliseconds / 1000


def ready_to_jump(tab: Tab, soup: Path, generation: int) -> None:
    tab.open_file(soup)
    tab.expect("the soup", lambda state: state["population"] > 1000, jobs=[], moving=False)
    tab.click("Time")
    tab.fill("Go to", str(generation))
    # The automatic save of a new board is not part of the jump.
    tab.page.wait_for_timeout(4000)


def timed_key(tab: Tab, key: str, generation: int) -> dict[str, float]:
    tab.page.evaluate(TIME_KEY, generation)
    tab.page.keyboard.press(key)
    timing: dict[str, float] = tab.page.evaluate("timing")
    return timing


def natively(command: list[str]) -> tuple[float, bytes]:
    """The best time of a command, and what it prints."""
    best, output = float("inf"), b""
    for _ in range(RUNS):
        start = time.perf_counter()
        output = subprocess.check_output(command)
        best = min(best, time.perf_counter() - start)
    return best, output


def compare(browser: Browser, built: Path, binary: str, name: str, soup: Path) -> None:
    side, generations = WORKLOADS[name]
    make = ["--random", "50%", "--seed", "1", "--size", f"{side}x{side}", "--edges", "open"]
    subprocess.run([binary, "run", *make, "-g", "0", "-o", soup], check=True, capture_output=True)
    run = [binary, "run", str(soup), "--threads", "1", "--format", "json", "-g"]
    native, output = natively([*run, str(generations)])
    native -= natively([*run, "0"])[0]
    # The game counts ages, which the command line does only for a picture.
    draw = [*run[:5], "--region", "0,0,64,64", "-o", f"{soup}.png", "-g"]
    aged = natively([*draw, str(generations)])[0] - natively([*draw, "0"])[0]

    timings, opening = [], 0.0
    for _ in range(RUNS):
        with visitor(browser, built) as someone:
            tab = someone.open_empty()
            ready_to_jump(tab, soup, generations)
            opening = tab.page.evaluate("Math.max(lifelab.longestSlice, lifelab.longestFrame)")
            timings.append(timed_key(tab, "Enter", generations))
            tab.expect("the native population", population=json.loads(output)["population"])
    best = min(timings, key=lambda timing: timing["inSlices"])
    # The frame that starts a job gives it its first 20 ms, outside the slices.
    own = best["inSlices"] / 1000 + 0.02
    print(
        f"{name}: {own:.2f} s in slices, {own / native:.1f}x one native thread ({native:.2f} s)"
        f" and {own / aged:.1f}x one that counts ages ({aged:.2f} s);"
        f" {best['whole'] / 1000:.2f} s from key to picture;"
        f" longest slice {best['longestSlice']:.0f} ms, frame {best['longestFrame']:.0f} ms,"
        f" and while opening and saving {opening:.0f} ms",
        flush=True,
    )


def stopping(browser: Browser, built: Path, soup: Path) -> None:
    with visitor(browser, built) as someone:
        tab = someone.open_empty()
        ready_to_jump(tab, soup, 1 << 40)
        for name, key in (("Cancel", "Escape"), ("Pause", "Space")):
            tab.fill("Go to", "2^40")
            tab.keys("Enter")
            tab.expect("the jump", jobs=["Advancing"])
            # Keys wait for a few frames after one that leaves a text box.
            tab.frames(6)
            first = tab.state()["frame"]
            tab.page.wait_for_timeout(1000)
            frame = 1000 / max(1, tab.state()["frame"] - first)
            stopped = timed_key(tab, key, 0)["whole"]
            print(f"{name} during a jump: {stopped:.0f} ms, with a frame every {frame:.0f} ms")


def main(built: Path, binary: str) -> None:
    files = [path.read_bytes() for path in built.rglob("*") if path.is_file()]
    packed = sum(len(gzip.compress(content, 6)) for content in files)
    print(f"whole site: {sum(map(len, files)) / 1e6:.1f} MB, gzipped {packed / 1e6:.2f} MB")
    with chromium() as browser, tempfile.TemporaryDirectory() as scratch:
        times = [first_frame(browser, built) for _ in range(5)]
        print(f"first frame: {statistics.median(times):.2f} s, at best {min(times):.2f} s")
        for name in WORKLOADS:
            compare(browser, built, binary, name, Path(scratch) / f"{name}.rle")
        stopping(browser, built, Path(scratch) / "soup.rle")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
