#!/usr/bin/env python3
"""Measures the real window under Xvfb: frame rate at each zoom, and the cost of doing nothing.

Usage: window_benchmark.py LIFELAB
"""

import re
import statistics
import sys
import time

from desktop import Window, x_server

SOUP = ("--random", "50%", "--size", "512x512", "--edges", "wrap", "--seed", "1")


def logged(window: Window, seconds: float) -> dict[str, float]:
    """The median of each figure that the window logs over the next `seconds`."""
    start = len(window.log.read_text())
    time.sleep(seconds)
    lines = window.log.read_text()[start:].replace("true", "1").replace("false", "0")
    figures: dict[str, list[float]] = {}
    for name, value in re.findall(r"(\w+)=([\d.]+)", lines):
        figures.setdefault(name, []).append(float(value))
    return {name: statistics.median(values) for name, values in figures.items()}


def unprobed(environment: dict[str, str]) -> dict[str, str]:
    """Describing itself in every frame would slow the window down."""
    return {name: value for name, value in environment.items() if name != "LIFELAB_PROBE"}


def main(binary: str) -> None:
    with (
        x_server() as display,
        Window(binary, unprobed(display) | {"RUST_LOG": "lifelab=debug"}, *SOUP) as window,
    ):
        # From 10 generations a second to 60, and out as far as the view goes.
        window.keys(*["plus"] * 3, *["bracketleft"] * 4)
        print("pixels a cell  drawn as  frames/s  own ms a frame  generations/s")
        for _ in range(9):
            window.keys("r", "Return")
            time.sleep(0.8)
            row = logged(window, 3)
            drawn = "sprites" if row["sprites"] else "texture"
            print(
                f"{row['zoom']:13.2f}  {drawn:8}  {row['frames_a_second']:8.1f}  {row['own_ms']:14.2f}  {row['generations_a_second']:13.0f}",
                flush=True,
            )
            window.keys("bracketright", "bracketright")
        window.keys("Return")
        time.sleep(5)
        before = window.cpu_seconds()
        time.sleep(10)
        print(f"paused and untouched: {(window.cpu_seconds() - before) * 10:.1f}% of a core")


if __name__ == "__main__":
    main(sys.argv[1])
