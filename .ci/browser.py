#!/usr/bin/env python3
"""Plays the built site in real browsers: every scene in Chromium, and the main ones in Firefox and
WebKit too.

Usage: browser.py SITE [SCENE | chromium | firefox | webkit]...
"""

import sys
import time
import traceback
from collections.abc import Callable
from functools import partial
from pathlib import Path

import webdriver
from scenes import (
    building,
    computing,
    embedding,
    everywhere,
    exchanging,
    finding,
    keeping,
    loading,
    playing,
    rules,
    teaching,
    touching,
    working,
)
from tab import Tab, Visitor, chromium, served, visitor

GROUPS = (
    playing,
    touching,
    keeping,
    exchanging,
    embedding,
    loading,
    working,
    rules,
    building,
    teaching,
    computing,
    finding,
)
ON_A_PHONE = (*touching.SCENES, *embedding.ON_A_PHONE, *finding.ON_A_PHONE)
OTHER_BROWSERS = {"firefox": webdriver.firefox, "webkit": webdriver.webkit}
# With a quarter of the pixels, software draws frames far sooner.
SCALE = 0.5
# On x86-64 Linux, WebKitGTK 2.50 now and then traps as the game starts, even within safe Rust that
# reads the same shaders each time. A scene that fails every try is a fault of ours.
TRIES_IN_WEBKIT = 4


def passes(name: str, play: Callable[[], object], faults: list[str]) -> bool:
    """`faults` may be added to while the scene plays."""
    began = time.monotonic()
    try:
        play()
    except Exception:  # noqa: BLE001 - the other scenes may tell more
        faults.append(traceback.format_exc())
    verdict = "FAILED" if faults else "ok"
    print(f"{verdict}: {name} ({time.monotonic() - began:.0f} s)", *faults, sep="\n", flush=True)
    return not faults


def play_in_a_tab(scene: everywhere.Scene, someone: Visitor) -> None:
    page = someone.page()
    scene(Tab(page, page.main_frame), someone.site)


def play_in_chromium(built: Path, chosen: list[str]) -> list[bool]:
    scenes: dict[str, Callable[[Visitor], object]] = {}
    scenes |= {scene.__name__: partial(play_in_a_tab, scene) for scene in everywhere.SCENES}
    scenes |= {scene.__name__: scene for group in GROUPS for scene in group.SCENES}
    results = []
    with chromium(SCALE) as browser:
        for name in chosen or scenes:
            device = touching.PHONE if scenes[name] in ON_A_PHONE else {}
            with visitor(browser, built, device_scale_factor=SCALE, **device) as someone:
                results.append(passes(name, partial(scenes[name], someone), someone.faults))
    return results


def passes_in_other(browser: str, built: Path, scene: everywhere.Scene) -> bool:
    with OTHER_BROWSERS[browser]() as window, served(built) as site:
        return passes(f"{scene.__name__} in {browser}", partial(scene, window, site), [])


def play_in_other(browser: str, built: Path, chosen: list[str]) -> list[bool]:
    tries = range(TRIES_IN_WEBKIT if browser == "webkit" else 1)
    scenes = [it for it in everywhere.SCENES if it.__name__ in chosen or not chosen]
    return [any(passes_in_other(browser, built, scene) for _ in tries) for scene in scenes]


def main(built: Path, words: list[str]) -> None:
    all_browsers = ["chromium", *OTHER_BROWSERS]
    browsers = [word for word in words if word in all_browsers]
    chosen = [word for word in words if word not in all_browsers]
    results = []
    for browser in browsers or (["chromium"] if chosen else all_browsers):
        if browser == "chromium":
            results += play_in_chromium(built, chosen)
        else:
            results += play_in_other(browser, built, chosen)
    sys.exit(not results or not all(results))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
