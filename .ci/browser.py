#!/usr/bin/env python3
"""Plays the built site in real Chromium.

Usage: browser.py SITE [SCENE]...
"""

import sys
import time
import traceback
from pathlib import Path

from scenes import building, exchanging, keeping, loading, playing, rules, touching
from tab import chromium, visitor

# With a quarter of the pixels, software draws frames far sooner.
SCALE = 0.5


def main(built: Path, chosen: list[str]) -> None:
    groups = (playing, touching, keeping, exchanging, loading, rules, building)
    scenes = {scene.__name__: scene for group in groups for scene in group.SCENES}
    failures = 0
    with chromium(SCALE) as browser:
        for name in chosen or scenes:
            began = time.monotonic()
            device = touching.PHONE if scenes[name] in touching.SCENES else {}
            with visitor(browser, built, device_scale_factor=SCALE, **device) as someone:
                try:
                    scenes[name](someone)
                except Exception:  # noqa: BLE001 - the other scenes may tell more
                    someone.note(traceback.format_exc())
                failures += bool(someone.faults)
                verdict = "FAILED" if someone.faults else "ok"
                print(f"{verdict}: {name} ({time.monotonic() - began:.0f} s)", flush=True)
                for fault in someone.faults:
                    print(fault, flush=True)
    sys.exit(failures > 0)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
