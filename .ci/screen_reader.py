#!/usr/bin/python3
"""Reads and works the real window through AT-SPI, as a screen reader on Linux does.

It needs Debian's own Python, which has pyatspi, and a session bus of its own.

Usage: dbus-run-session -- screen_reader.py BINARY
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any

from desktop import Window, x_server

BUS_LAUNCHER = ("/usr/libexec/at-spi-bus-launcher", "--launch-immediately")
SWITCH_ON = (
    "dbus-send --print-reply --dest=org.a11y.Bus /org/a11y/bus org.freedesktop.DBus.Properties.Set "
    "string:org.a11y.Status string:ScreenReaderEnabled variant:boolean:true"
)


def wait_for(what: str, find: Callable[[], Any]) -> Any:
    from gi.repository import GLib  # type: ignore[import-not-found]

    deadline = time.monotonic() + 60
    while (found := find()) in (None, False):
        assert time.monotonic() < deadline, f"never saw {what}"
        while GLib.MainContext.default().iteration(False):
            pass
        time.sleep(0.1)
    return found


def listen(window: Window) -> None:
    # It connects to the bus as it is imported.
    import pyatspi  # type: ignore[import-not-found]

    heard: list[str] = []
    pyatspi.Registry.registerEventListener(
        lambda event: heard.append(str(event.any_data)), "object:announcement"
    )

    def control(role: int | None, name: str) -> Any:
        def is_wanted(node: Any) -> bool:
            return bool(node and node.name == name and role in (None, node.getRole()))

        return wait_for(
            name, lambda: pyatspi.findDescendant(pyatspi.Registry.getDesktop(0), is_wanted)
        )

    def hears(words: str) -> None:
        wait_for(f"{words!r} said", lambda: any(words in said for said in heard))

    assert control(pyatspi.ROLE_TOGGLE_BUTTON, "Life").getState().contains(pyatspi.STATE_PRESSED)
    # By now the window rests, and the request has to wake it.
    time.sleep(3)
    control(pyatspi.ROLE_PUSH_BUTTON, "Step").queryAction().doAction(0)
    hears("Generation 1, population 3")

    control(None, "Look").queryAction().doAction(0)
    trails = control(pyatspi.ROLE_CHECK_BOX, "Trails")
    trails.queryAction().doAction(0)
    wait_for("a tick", lambda: trails.getState().contains(pyatspi.STATE_CHECKED))

    window.keys("i", "Right")
    hears("neighbours")


def main(binary: str) -> None:
    with x_server() as display:
        # The setting must not outlast this run.
        os.environ.update(display, GSETTINGS_BACKEND="memory")
        with subprocess.Popen(BUS_LAUNCHER) as bus:
            try:
                time.sleep(1)
                with Window(binary, os.environ, "blinker") as window:
                    subprocess.run(SWITCH_ON.split(), check=True, capture_output=True)
                    listen(window)
            finally:
                bus.terminate()
    print("ok: a screen reader hears the window and works it")


if __name__ == "__main__":
    main(sys.argv[1])
