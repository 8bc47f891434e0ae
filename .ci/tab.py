"""Serves the site, and works it in real Chromium as a user would, reading the game's probe."""

import functools
import io
import shutil
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from PIL import Image
from player import TIMEOUT, Button, Player, Spot, State, texts
from playwright.sync_api import Browser, BrowserContext, Frame, Page, sync_playwright

__all__ = ["PLAIN_HOST", "SAMPLES", "Spot", "State", "Tab", "Visitor", "texts"]
__all__ += ["Site", "chromium", "served", "visitor"]

SAMPLES = Path(__file__).resolve().parent.parent / "tests/samples"
SOFTWARE_GRAPHICS = ("--use-angle=swiftshader", "--enable-unsafe-swiftshader")
# Chromium takes this name to mean this machine, but does not trust it as it does localhost.
PLAIN_HOST = "classroom.test"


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
        # Playwright takes over file dialogs a moment after its first listener is added. Without this
        # one, a dialog could open before `expect_file_chooser` is able to see it.
        page.on("filechooser", lambda _: None)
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
class Tab(Player):
    page: Page
    frame: Frame

    def evaluate(self, expression: str) -> Any:
        return self.frame.evaluate(expression)

    def wait(self, milliseconds: float) -> None:
        self.page.wait_for_timeout(milliseconds)

    def go_to(self, url: str) -> None:
        self.page.goto(url)

    def refresh(self) -> None:
        self.page.reload()

    def move(self, spot: Spot) -> None:
        self.page.mouse.move(*spot)

    def hold(self, button: Button, is_down: bool) -> None:
        if is_down:
            self.page.mouse.down(button=button)
        else:
            self.page.mouse.up(button=button)

    def press(self, chord: str) -> None:
        self.page.keyboard.press(chord)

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
