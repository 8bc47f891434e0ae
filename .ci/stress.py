#!/usr/bin/env python3
"""Tries to break the real window, for about 35 minutes.

Usage: stress.py LIFELAB [kills|input|gun]...
"""

import gzip
import random
import sys
import time
from collections.abc import Callable

from desktop import HEIGHT, WIDTH, Window, x_server

# The engines' cap, undo and the timeline, and a gigabyte for Bevy and the board on show.
MAX_MIB = 4096 + 512 + 1024

KEYS = (
    *("Return", "space", "BackSpace", "r", "n", "minus", "plus", "plus", "bracketleft"),
    *("bracketright", "f", "t", "Left", "Up", "d", "s", "Delete", "x", "y", "less", "greater"),
    *("Escape", "Escape", "Escape", "l", "F1", "7", "0"),
    *(f"ctrl+{key}" for key in "zyacxv5n"),
)


def assert_responds(window: Window) -> None:
    assert window.process.poll() is None, window.log.read_text()
    # The help darkens the panel behind it.
    plain = window.screenshot().at((3, 3))
    window.keys("F1")
    window.expect("the help", lambda shot: shot.at((3, 3)) != plain)
    window.keys("Escape")
    assert window.peak_mib() < MAX_MIB and "panic" not in window.log.read_text(), (
        window.log.read_text()
    )


def random_input(binary: str) -> str:
    """Ten minutes of clicks, drags, scrolling and keys."""
    dice = random.Random(1)

    def spot() -> tuple[int, int]:
        return dice.randrange(316 if dice.random() < 0.5 else WIDTH), dice.randrange(HEIGHT)

    gestures: list[Callable[[], list[object]]] = [
        lambda: ["key", dice.choice(KEYS)],
        lambda: ["mousemove", *spot(), "sleep", 0.05, "click", 1],
        lambda: ["mousemove", *spot(), "click", "--repeat", 4, "--delay", 10, dice.choice((4, 5))],
        lambda: [
            "mousemove",
            *spot(),
            "mousedown",
            (button := dice.choice((1, 1, 3))),
            "sleep",
            0.05,
            "mousemove",
            *spot(),
            "sleep",
            0.05,
            "mouseup",
            button,
        ],
        lambda: [
            "keydown",
            "shift",
            "mousemove",
            *spot(),
            "mousedown",
            1,
            "mousemove",
            *spot(),
            "mouseup",
            1,
            "keyup",
            "shift",
        ],
    ]
    # Random clicks in a file dialog could save over anything, so the window is confined.
    with (
        x_server() as display,
        Window(binary, display | {"HOME": display["XDG_DATA_HOME"]}, confined=True) as window,
    ):
        end, sent = time.monotonic() + 600, 0
        while time.monotonic() < end:
            for gesture in dice.choices(gestures, weights=(5, 5, 1, 2, 1), k=200):
                window.xdotool(*gesture(), "sleep", 0.03)
                sent += 1
            window.keys("Escape", "Escape", "Escape")
            assert_responds(window)
        return f"{sent} gestures, peak {window.peak_mib()} MiB"


def gun(binary: str) -> str:
    """Twenty minutes of a glider gun at the top stepping speed."""
    with x_server() as display, Window(binary, display, "glider-gun") as window:
        window.keys(*["plus"] * 9, "Return")
        reached = 0
        for _ in range(20):
            time.sleep(60)
            assert_responds(window)
            before, reached = reached, window.saved_generation()
            assert reached > before, f"the run stopped at generation {reached}"
        return f"generation {reached}, peak {window.peak_mib()} MiB"


def kills(binary: str) -> str:
    """Fifty kills, each while a save is being written."""
    with x_server() as display:
        soup = ["--random", "50%", "--size", "1500x1500", "--seed", "1"]
        with Window(binary, display, *soup) as window:
            folder = window.home / "lifelab/window-1"
            window.keys("Return")
            window.expect("a first save", lambda _: (folder / "settings.json").exists())
        interrupted = 0
        while interrupted < 50:
            with Window(binary, display) as window:
                window.expect("the board come back", lambda shot: len(shot.lit()) > 1000)
                assert not list(folder.glob("*set-aside*")), "a save was damaged"
                good = (folder / "life.board").read_bytes()
                window.xdotool("key", "n")
                deadline = time.monotonic() + 10
                while not list(folder.glob(".*")) and time.monotonic() < deadline:
                    time.sleep(0.001)
                time.sleep(random.random() * 0.01)
            now = (folder / "life.board").read_bytes()
            assert gzip.decompress(now).rstrip().endswith(b"!")
            interrupted += bool(list(folder.glob(".*"))) and now == good
        return "the last good board came back after 50 interrupted saves"


if __name__ == "__main__":
    trials = {"kills": kills, "input": random_input, "gun": gun}
    for name in sys.argv[2:] or trials:
        print(f"ok: {name}: {trials[name](sys.argv[1])}", flush=True)
