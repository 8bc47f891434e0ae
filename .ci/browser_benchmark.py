#!/usr/bin/env python3
"""Measures the built site in Chromium: its size, its first frame, and its jobs beside native ones.

Usage: browser_benchmark.py SITE LIFELAB [start | soup | jump-soup | tasks | search | word | mark]...
"""

import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import made_up_class
from playwright.sync_api import Browser, Page, Response
from tab import Tab, Visitor, chromium, texts, visitor

RUNS = 3
# The side of the soup and the generations to go, as in benches/engines.rs.
WORKLOADS = {"soup": (4096, 1024), "jump-soup": (1024, 1 << 30)}
SEARCH_SECONDS = 8

# Software graphics would take the cores, so the page gets no frames while a jump or a search is in
# a worker. `timing` gives a jump's milliseconds from the sending of its message to the answer.
WATCH_WORKERS = """
    const { requestAnimationFrame: ask, cancelAnimationFrame: cancel } = window;
    const held = new Map();
    let lastId = 0;
    const hold = callback => (held.set(--lastId, callback), lastId);
    window.cancelAnimationFrame = id => held.delete(id) || cancel(id);
    window.rest = isResting => {
        window.requestAnimationFrame = isResting ? hold : ask;
        if (isResting) return;
        held.forEach(callback => ask(callback));
        held.clear();
    };
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message, ...more) {
        if (message.kind?.endsWith('SearchSoups')) rest(true);
        if (message.kind?.endsWith('Advance')) {
            rest(true);
            const sent = performance.now();
            window.timing = new Promise(resolve => this.addEventListener('message', ({ data }) => {
                if (data.type === 'answer') resolve(performance.now() - sent);
            })).finally(() => rest(false));
        }
        post.call(this, message, ...more);
    };
"""
NOTE_FIRST_FRAME = "window.shown = new Promise(it => addEventListener('gameshown', it))"


def first_frame(someone: Visitor) -> tuple[Page, float, int]:
    """The page, the seconds to its first frame, and the bytes that it asked for before that."""
    responses: list[Response] = []
    page = someone.page()
    page.add_init_script(NOTE_FIRST_FRAME)
    page.on("response", lambda response: responses.append(response))
    page.goto(someone.site.url)
    milliseconds: float = page.evaluate("shown.then(event => event.timeStamp)")
    shown_at = page.evaluate("performance.timeOrigin") + milliseconds
    early = [it for it in responses if it.request.timing["startTime"] < shown_at]
    return page, milliseconds / 1000, sum(int(it.headers.get("content-length", 0)) for it in early)


def start_up(browser: Browser, built: Path) -> None:
    firsts, seconds, size = [], [], 0
    for _ in range(RUNS):
        with visitor(browser, built) as someone:
            page, first, size = first_frame(someone)
            firsts.append(first)
            page.evaluate("navigator.serviceWorker.ready.then(() => {})")
            # Nobody leaves at once, and the page has yet to store the game for the next visit.
            page.wait_for_timeout(2000)
            page.close()
            seconds.append(first_frame(someone)[1])
    print(f"bytes before the first frame: {size / 1e6:.2f} MB")
    for name, times in (("first visit", firsts), ("second visit", seconds)):
        print(f"{name}: {statistics.median(times):.2f} s, at best {min(times):.2f} s", flush=True)


def make_soup(binary: str, side: int, path: Path) -> None:
    make = ["--random", "50%", "--seed", "1", "--size", f"{side}x{side}", "--edges", "open"]
    subprocess.run([binary, "run", *make, "-g", "0", "-o", path], check=True, capture_output=True)


def open_soup(tab: Tab, soup: Path) -> None:
    tab.open_file(soup)
    tab.expect("the soup", lambda state: state["population"] > 1000, jobs=[], moving=False)
    # Identifying a new board and saving it automatically are part of opening it.
    tab.wait(4000)


def jump(tab: Tab, generation: int) -> None:
    tab.click("Time")
    tab.fill("Go to", str(generation))
    tab.press("Enter")
    tab.expect("the arrival", generation=generation, jobs=[])


def natively(command: list[str]) -> tuple[float, bytes]:
    """The best time of a command, and what it prints."""
    best, output = float("inf"), b""
    for _ in range(RUNS):
        start = time.perf_counter()
        output = subprocess.check_output(command, stderr=subprocess.DEVNULL)
        best = min(best, time.perf_counter() - start)
    return best, output


def compare(browser: Browser, built: Path, binary: str, name: str, soup: Path) -> None:
    side, generations = WORKLOADS[name]
    make_soup(binary, side, soup)
    run = [binary, "run", str(soup), "--threads", "1", "--format", "json", "-g"]
    native, output = natively([*run, str(generations)])
    native -= natively([*run, "0"])[0]
    # The game counts ages, which the command line does only for a picture.
    draw = [*run[:5], "--region", "0,0,64,64", "-o", f"{soup}.png", "-g"]
    aged = natively([*draw, str(generations)])[0] - natively([*draw, "0"])[0]

    times = []
    with visitor(browser, built) as someone:
        someone.context.add_init_script(WATCH_WORKERS)
        tab = someone.open("#pattern=block")
        for _ in range(2):
            # A new board has a new cache, so HashLife starts afresh.
            open_soup(tab, soup)
            jump(tab, generations)
            tab.expect("the native population", population=json.loads(output)["population"])
            times.append(tab.evaluate("timing") / 1000)
            tab.click("Board")
    best = min(times)
    print(
        f"{name}: {times[0]:.2f} s, then {times[1]:.2f} s. At best {best / native:.1f}x one native"
        f" thread ({native:.2f} s), and {best / aged:.1f}x one that counts ages ({aged:.2f} s)",
        flush=True,
    )


def longest_tasks(browser: Browser, built: Path, binary: str, soup: Path) -> None:
    """A frame is timed without its drawing, which is the graphics' work."""
    make_soup(binary, WORKLOADS["soup"][0], soup)
    with visitor(browser, built) as someone:
        tab = someone.open("#pattern=block")

        def report(stage: str) -> None:
            job, frame = tab.evaluate("[lifelab.longestSlice, lifelab.longestFrame]")
            print(f"{stage}: longest job {job:.0f} ms, longest frame {frame:.0f} ms", flush=True)
            tab.evaluate("lifelab.longestSlice = lifelab.longestFrame = 0")

        report("starting")
        open_soup(tab, soup)
        report("opening")
        tab.press("Enter")
        tab.wait(4000)
        tab.press("Enter")
        tab.expect("a pause", running=False, jobs=[])
        report("running")
        jump(tab, 1024)
        report("jumping")
        tab.click("File")
        tab.downloaded("Save as")
        tab.wait(2000)
        report("saving")


def search(browser: Browser, built: Path, binary: str) -> None:
    soups = 20_000
    native = soups / natively([binary, "search", "--soups", str(soups), "--threads", "1"])[0]
    with visitor(browser, built) as someone:
        someone.context.add_init_script(WATCH_WORKERS)
        tab = someone.open("#pattern=block")
        for button in ("Census", "Soup search", "Search"):
            tab.click(button)
        tab.wait(SEARCH_SECONDS * 1000)
        tab.evaluate("rest(false)")
        # The first frames show the haul that was sent before the drawing was put to rest.
        tab.frames(5)
        speed = re.findall(r"([\d,]+) a second", texts(tab.state()))[0]
        cores = tab.evaluate("navigator.hardwareConcurrency")
    print(f"search: {speed} soups a second on {cores} cores; one native thread does {native:,.0f}")


def write_a_word(browser: Browser, built: Path) -> None:
    """This and the marking are timed as the user sees them, with the drawing."""
    with visitor(browser, built) as someone:
        tab = someone.open("#pattern=block")
        tab.click("Write a word")
        tab.click("Word")
        tab.keys("Control+a")
        began = time.perf_counter()
        tab.page.keyboard.insert_text("Margaret")
        tab.expect("the word", lambda state: "Margaret" in texts(state))
        tab.expect("a scatter", lambda state: "spell it 2 generations later" in texts(state))
        print(f"a word of 8 letters, 2 generations back: {time.perf_counter() - began:.2f} s")


def mark(browser: Browser, built: Path, folder: Path) -> None:
    assignment, archive = made_up_class.write(folder)
    with visitor(browser, built) as someone:
        tab = someone.open("#pattern=block")
        tab.open_file(assignment)
        tab.expect("the assignment", lambda state: "Task 1 of 10" in texts(state), moving=False)
        began = time.perf_counter()
        tab.open_file(archive)
        summary = f"{made_up_class.PUPILS} pupils"
        tab.expect("the whole class", lambda state: summary in texts(state))
        print(f"marking {summary} with 10 tasks: {time.perf_counter() - began:.1f} s")


def main(built: Path, binary: str, chosen: list[str]) -> None:
    with chromium() as browser, tempfile.TemporaryDirectory() as scratch:
        soup = Path(scratch) / "soup.rle"
        for name in chosen or ["start", *WORKLOADS, "tasks", "search", "word", "mark"]:
            if name == "start":
                start_up(browser, built)
            elif name == "tasks":
                longest_tasks(browser, built, binary, soup)
            elif name == "search":
                search(browser, built, binary)
            elif name == "word":
                write_a_word(browser, built)
            elif name == "mark":
                mark(browser, built, Path(scratch))
            else:
                compare(browser, built, binary, name, soup)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], sys.argv[3:])
