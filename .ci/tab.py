"""Serves the site, and works it in real Chromium as a user would, reading the game's probe."""

import functools
import io
import json
import shutil
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Literal

from PIL import Image
from playwright.sync_api import Browser, BrowserContext, Frame, Page, sync_playwright

State = dict[str, Any]
Spot = tuple[float, float]

SAMPLES = Path(__file__).resolve().parent.parent / "tests/samples"
SOFTWARE_GRAPHICS = ("--use-angle=swiftshader", "--enable-unsafe-swiftshader")
# Chromium takes this name to mean this machine, but does not trust it as it does localhost.
PLAIN_HOST = "classroom.test"
# Software rendering on a busy machine takes its time.
TIMEOUT = 25


class QuietHandler(SimpleHTTPRequestHandler):
    def handle(self) -> None:
        # A tab may close in the middle of a download.
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        pass


@dataclass
class Site:
    """A copy of the site, in a sub-path of a plain server."""

    folder: Path
    server: ThreadingHTTPServer

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.server.server_port}/course/life/"

    def stop(self) -> None:
        self.server.shutdown()
        self.server.server_close()


@contextmanager
def served(built: Path) -> Iterator[Site]:
    with tempfile.TemporaryDirectory() as root:
        folder = shutil.copytree(built, Path(root) / "course/life")
        handler = functools.partial(QuietHandler, directory=root)
        site = Site(folder, ThreadingHTTPServer(("127.0.0.1", 0), handler))
        threading.Thread(target=site.server.serve_forever).start()
        try:
            yield site
        finally:
            site.stop()


@contextmanager
def chromium(scale: float = 1) -> Iterator[Browser]:
    """`scale` must be the visitors' too, since a canvas's size in pixels cannot be emulated."""
    flags = [*SOFTWARE_GRAPHICS, f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1"]
    flags.append(f"--force-device-scale-factor={scale}")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)


@dataclass
class Visitor:
    """Someone with a new browser. Whatever goes wrong in any of their tabs is in `faults`."""

    context: BrowserContext
    site: Site
    faults: list[str]

    def page(self) -> Page:
        page = self.context.new_page()
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda line: self.note(line.text) if line.type == "error" else None)
        return page

    def note(self, fault: str) -> None:
        self.faults.append(fault)

    def open_other_page(self, body: str = "") -> Page:
        """One of the course's own, beside the site."""
        head = '<link rel="icon" href="life/icon.svg"><body style="margin: 0">'
        (self.site.folder.parent / "week.html").write_text(head + body)
        page = self.page()
        page.goto(self.site.url + "../week.html")
        return page

    def open(self, fragment: str = "", url: str = "") -> "Tab":
        page = self.page()
        page.goto(f"{url or self.site.url}?probe{fragment}")
        return Tab(page, page.main_frame).started()

    def open_empty(self, url: str = "") -> "Tab":
        tab = self.open("#pattern=block", url)
        tab.expect("the block", population=4)
        tab.click("Clear")
        tab.expect("an empty board", population=0, moving=False)
        return tab


@contextmanager
def visitor(browser: Browser, built: Path, **options: Any) -> Iterator[Visitor]:
    options = {"viewport": {"width": 1280, "height": 720}} | options
    with served(built) as site, browser.new_context(**options) as context:
        context.set_default_timeout(TIMEOUT * 1000)
        yield Visitor(context, site, [])


@dataclass
class Tab:
    page: Page
    frame: Frame

    def started(self) -> "Tab":
        self.frame.locator("main progress").wait_for(state="hidden")
        assert not self.message(), self.message()
        self.expect("the panel", lambda state: state["widgets"], moving=False, jobs=[])
        # The layout takes a few frames to settle.
        self.frames(5)
        return self

    def reload(self) -> None:
        self.page.reload()
        self.started()

    def message(self) -> str:
        """What the page says in the game's place."""
        line = self.frame.locator("main p")
        return line.inner_text() if line.is_visible() else ""

    def state(self) -> State:
        state: State = json.loads(self.frame.evaluate("lifelab.state"))
        return state

    def expect(
        self, what: str, holds: Callable[[State], object] = lambda _: True, **fields: object
    ) -> State:
        deadline = time.monotonic() + TIMEOUT
        while not ((state := self.state()) and fields.items() <= state.items() and holds(state)):
            if time.monotonic() > deadline or self.message():
                state["widgets"] = [widget["name"] for widget in state["widgets"]]
                raise AssertionError(f"never saw {what}: {self.message()} {state}")
            self.page.wait_for_timeout(50)
        return state

    def expect_notice(self, words: str) -> None:
        self.expect(f"the notice {words!r}", lambda state: words in (state["notice"] or ""))

    def frames(self, count: int = 2) -> None:
        """Lets the game see one piece of input before the next, unless it is resting."""
        last, deadline = self.state()["frame"] + count, time.monotonic() + 2
        while self.state()["frame"] < last and time.monotonic() < deadline:
            self.page.wait_for_timeout(20)

    def find(self, name: str) -> Spot:
        """The centre of the control of this name, which may follow an icon."""

        def boxes(state: State) -> list[list[float]]:
            controls = (it for it in state["widgets"] if it["role"] not in ("Label", "TextRun"))
            return [it["box"] for it in controls if without_icon(it["name"]) == name]

        left, top, right, bottom = boxes(self.expect(name, boxes))[-1]
        return (left + right) / 2, (top + bottom) / 2

    def cell(self, x: int, y: int) -> Spot:
        state = self.expect("a still view", moving=False)
        (left, top), zoom = state["origin"], state["zoom"]
        return left + (x + 0.5) * zoom, top + (y + 0.5) * zoom

    def middle_cell(self) -> tuple[int, int]:
        state = self.expect("a still view", moving=False)
        (left, top, right, bottom), (x, y) = state["board"], state["origin"]
        zoom = state["zoom"]
        return int(((left + right) / 2 - x) // zoom), int(((top + bottom) / 2 - y) // zoom)

    def click(self, target: str | Spot) -> None:
        spot = self.find(target) if isinstance(target, str) else target
        self.page.mouse.move(*spot)
        self.frames()
        self.page.mouse.click(*spot)
        self.frames()

    def drag(self, start: Spot, end: Spot, button: Literal["left", "right"] = "left") -> None:
        mouse = self.page.mouse
        mouse.move(*start)
        self.frames()
        mouse.down(button=button)
        self.frames()
        mouse.move(*end)
        self.frames()
        mouse.up(button=button)
        self.frames()

    def draw_row(self, length: int) -> tuple[int, int]:
        """Draws on an empty board, and gives the row's middle cell."""
        # Clearing takes the caption away, which moves the view.
        self.frames(4)
        x, y = self.middle_cell()
        self.drag(self.cell(x - length // 2, y), self.cell(x - length // 2 + length - 1, y))
        self.expect(f"a row of {length}", population=length)
        return x, y

    def keys(self, *names: str) -> None:
        for name in names:
            self.page.keyboard.press(name)
            self.frames()

    def fill(self, field: str, text: str) -> None:
        """Leaves the last key, Enter, to the caller."""
        self.click(field)
        self.keys("Control+a")
        self.page.keyboard.type(text)
        self.frames()

    def open_file(self, path: Path) -> None:
        with self.page.expect_file_chooser() as chooser:
            self.keys("Control+o")
        chooser.value.set_files(path)

    def downloaded(self, button: str) -> tuple[str, bytes]:
        with self.page.expect_download() as download:
            self.click(button)
        return download.value.suggested_filename, download.value.path().read_bytes()

    def clipboard(self) -> str:
        self.page.context.grant_permissions(["clipboard-read"])
        text: str = self.page.evaluate("navigator.clipboard.readText()")
        self.page.context.clear_permissions()
        return text

    def is_lit(self, x: int, y: int) -> bool:
        """Whether the cell is painted. Lines and the background are grey."""
        left, top = self.cell(x, y)
        picture = Image.open(io.BytesIO(self.page.screenshot(scale="css"))).convert("RGB")
        colour = picture.crop((left, top, left + 1, top + 1)).tobytes()
        return max(colour) > 170 and max(colour) - min(colour) > 70


def without_icon(name: str) -> str:
    return "".join(letter for letter in name if not "\ue000" <= letter <= "\uf8ff").strip()


def texts(state: State) -> str:
    return "\n".join(widget["name"] for widget in state["widgets"])
