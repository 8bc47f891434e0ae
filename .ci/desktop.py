"""Runs the real window on a private X server, and works it as a user would."""

import gzip
import json
import os
import re
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

WIDTH, HEIGHT = 1280, 720
# The part of the window that shows the board, whatever the bars and notices round it hold.
CANVAS = (360, 90, WIDTH - 48, 636)

# Runs a program that can write to its working folder and nowhere else on the disk.
READ_ONLY = 'mount --bind "$PWD" "$PWD" && cd "$PWD" && mount -o remount,bind,ro / && exec "$@"'
CONFINED = ("unshare", "--map-root-user", "--mount", "sh", "-c", READ_ONLY, "sh")

Colour = tuple[int, int, int]
Spot = tuple[int, int]
# What the window says of itself: see src/app/probe.rs.
State = dict[str, Any]


@dataclass(frozen=True)
class Box:
    left: int
    top: int
    width: int
    height: int

    @property
    def centre(self) -> Spot:
        return self.left + self.width // 2, self.top + self.height // 2


@dataclass(frozen=True)
class Screenshot:
    rgb: bytes

    def at(self, spot: Spot) -> Colour:
        index = 3 * (spot[1] * WIDTH + spot[0])
        return self.rgb[index], self.rgb[index + 1], self.rgb[index + 2]

    def lit(self) -> list[Spot]:
        """The canvas's strongly coloured pixels, which are cells; lines and text are grey."""
        left, top, right, bottom = CANVAS
        spots = ((x, y) for y in range(top, bottom, 2) for x in range(left, right, 2))
        return [spot for spot in spots if is_lit(self.at(spot))]

    def cells(self) -> Box:
        """The box round the lit pixels, to within two."""
        lit = self.lit()
        if not lit:
            return Box(0, 0, 0, 0)
        xs, ys = [x for x, _ in lit], [y for _, y in lit]
        return Box(min(xs), min(ys), max(xs) - min(xs) + 2, max(ys) - min(ys) + 2)


def is_lit(colour: Colour) -> bool:
    return max(colour) > 170 and max(colour) - min(colour) > 70


@contextmanager
def x_server() -> Iterator[dict[str, str]]:
    """Yields the environment of a new display, with an empty data folder."""
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
    with (
        tempfile.TemporaryDirectory() as home,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server,
    ):
        try:
            assert server.stdout
            display = f":{int(server.stdout.readline())}"
            inherited = {
                key: value for key, value in os.environ.items() if key != "WAYLAND_DISPLAY"
            }
            folders = {"XDG_DATA_HOME": home, "XDG_RUNTIME_DIR": home}
            yield inherited | folders | {"DISPLAY": display, "LIFELAB_PROBE": f"{home}/probe"}
        finally:
            server.terminate()


class Window:
    """A running Lifelab. Leaving the `with` block kills it without warning."""

    def __init__(
        self, binary: str, environment: Mapping[str, str], *arguments: str, confined: bool = False
    ) -> None:
        self.environment = environment
        self.home = Path(environment["XDG_DATA_HOME"])
        self.log = self.home / "log"
        (self.home / "probe").unlink(missing_ok=True)
        with self.log.open("wb") as log:
            command = [*(CONFINED if confined else ()), str(Path(binary).resolve()), *arguments]
            self.process = subprocess.Popen(command, env=environment, cwd=self.home, stderr=log)

    def __enter__(self) -> Self:
        try:
            found = self.xdotool("search", "--sync", "--onlyvisible", "--name", "Lifelab")
            self.xdotool("windowfocus", "--sync", found.split()[0])
            self.xdotool("mousemove", 150, 20)
            # It is lower under a title bar.
            self.expect("Start", lambda shot: any(shot.at((40, y))[1] > 80 for y in (90, 110)))
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()

    def run(self, *command: object) -> bytes:
        words = [str(word) for word in command]
        done = subprocess.run(
            words, env=self.environment, capture_output=True, timeout=60, check=True
        )
        return done.stdout

    def xdotool(self, *arguments: object) -> str:
        return self.run("xdotool", *arguments).decode()

    def keys(self, *names: str) -> None:
        for name in names:
            self.xdotool("key", name, "sleep", 0.3)

    def click(self, spot: Spot, button: int = 1) -> None:
        self.xdotool("mousemove", *spot, "sleep", 0.2, "click", button, "sleep", 0.3)

    def until(self, what: str, holds: Callable[[State], object]) -> State:
        """Waits for the window to say something of itself."""
        deadline = time.monotonic() + 60
        while not holds(state := json.loads((self.home / "probe").read_text())):
            if time.monotonic() > deadline or self.process.poll() is not None:
                raise AssertionError(f"never saw {what}: {state}\n{self.log.read_text()}")
            time.sleep(0.05)
        return dict(state)

    def find(self, name: str) -> Box:
        """The topmost control of this name."""

        def boxes(state: State) -> list[list[float]]:
            controls = (it for it in state["widgets"] if it["role"] not in ("Label", "TextRun"))
            return [control["box"] for control in controls if control["name"] == name]

        # egui first lays a dialog or a list out somewhere else, to measure it.
        first = self.until(name, boxes)["frame"]
        self.xdotool("mousemove_relative", 0, 1)
        settled = self.until(name, lambda state: state["frame"] > first + 2 and boxes(state))
        left, top, right, bottom = map(round, boxes(settled)[-1])
        return Box(left, top, right - left, bottom - top)

    def press(self, *names: str) -> None:
        for name in names:
            self.click(self.find(name).centre)

    def cell(self, x: float, y: float) -> Spot:
        """The middle of a cell."""
        state = self.until("the view at rest", lambda state: not state["moving"])
        (left, top), zoom = state["origin"], state["zoom"]
        return round(left + (x + 0.5) * zoom), round(top + (y + 0.5) * zoom)

    def drag(self, start: Spot, end: Spot, button: int = 1) -> None:
        self.xdotool("mousemove", *start, "sleep", 0.2, "mousedown", button, "sleep", 0.1)
        self.xdotool("mousemove", *end, "sleep", 0.2, "mouseup", button, "sleep", 0.2)

    def screenshot(self) -> Screenshot:
        return Screenshot(self.run("import", "-silent", "-window", "root", "-depth", 8, "rgb:-"))

    def expect(self, what: str, holds: Callable[[Screenshot], bool]) -> Screenshot:
        """Waits for a picture, since software rendering on a busy machine takes its time."""
        deadline = time.monotonic() + 30
        while not holds(shot := self.screenshot()):
            if time.monotonic() > deadline or self.process.poll() is not None:
                raise AssertionError(
                    f"never saw {what}; cells at {shot.cells()}\n{self.log.read_text()}"
                )
            time.sleep(0.1)
        return shot

    def still(self) -> Screenshot:
        """The picture once it has stopped changing."""
        seen = [Screenshot(b"")]

        def unchanged(shot: Screenshot) -> bool:
            seen.append(shot)
            time.sleep(0.2)
            return shot == seen[-2]

        return self.expect("a still picture", unchanged)

    def clipboard(self) -> str:
        return self.run("xclip", "-out", "-selection", "clipboard").decode()

    def saved_generation(self) -> int:
        saved = gzip.decompress((self.home / "lifelab/window-1/life.board").read_bytes())
        # A hashed board is saved as a macrocell, and any other as RLE.
        generations = re.findall(rb"(?:Gen=|\n#G )(\d+)", saved)
        assert generations, f"no generation in {saved[:300]!r}"
        # The generation on show comes after the start.
        return int(generations[-1])

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def peak_mib(self) -> int:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) // 1024
