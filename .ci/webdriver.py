"""Drives Debian's Firefox and WebKit, which Playwright cannot. Both take WebDriver's commands:
Firefox over a socket of its own, called Marionette, and WebKit over HTTP."""

import json
import os
import signal
import socket
import subprocess
import tempfile
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from player import TIMEOUT, Button, Player, Spot

Send = Callable[[str, dict[str, Any]], Any]

# Marionette's name for each command, and its path in HTTP.
PATHS = {
    "ExecuteAsyncScript": "execute/async",
    "Navigate": "url",
    "PerformActions": "actions",
    "Refresh": "refresh",
    "SetWindowRect": "window/rect",
}
KEYS = {"Control": "\ue009", "Enter": "\ue006", "Escape": "\ue00c", "Space": " "}
FIREFOX_PREFERENCES = {
    "marionette.port": 0,
    "webgl.force-enabled": True,
    "network.proxy.type": 0,
}


@dataclass
class Window(Player):
    send: Send

    def evaluate(self, expression: str) -> Any:
        script = f"""const [done] = arguments;
            Promise.resolve({expression})
                .then(value => JSON.stringify(value ?? null))
                .then(done, error => done(String(error)));"""
        return json.loads(self.send("ExecuteAsyncScript", {"script": script, "args": []}))

    def wait(self, milliseconds: float) -> None:
        time.sleep(milliseconds / 1000)

    def go_to(self, url: str) -> None:
        self.send("Navigate", {"url": url})

    def refresh(self) -> None:
        self.send("Refresh", {})

    def move(self, spot: Spot) -> None:
        self.act("pointer", [{"type": "pointerMove", "x": round(spot[0]), "y": round(spot[1])}])

    def hold(self, button: Button, is_down: bool) -> None:
        kind = "pointerDown" if is_down else "pointerUp"
        self.act("pointer", [{"type": kind, "button": 0 if button == "left" else 2}])

    def press(self, chord: str) -> None:
        keys = [KEYS.get(name, name) for name in chord.split("+")]
        downs = [{"type": "keyDown", "value": key} for key in keys]
        ups = [{"type": "keyUp", "value": key} for key in reversed(keys)]
        self.act("key", downs + ups)

    def act(self, device: str, actions: list[dict[str, Any]]) -> None:
        self.send(
            "PerformActions", {"actions": [{"type": device, "id": device, "actions": actions}]}
        )


@contextmanager
def on_a_display(command: list[str], home: str) -> Iterator[None]:
    """Runs a browser under Xvfb, and ends it and all its processes afterwards."""
    folders = {f"XDG_{kind}_HOME": f"{home}/{kind}" for kind in ("CACHE", "CONFIG", "DATA")}
    # A session bus starts desktop services, which outlive the browser and mount things in `home`.
    no_bus = {"DBUS_SESSION_BUS_ADDRESS": "disabled:"}
    process = subprocess.Popen(
        ["xvfb-run", "-a", "-s", "-screen 0 1280x900x24", *command],
        env=os.environ | folders | no_bus | {"HOME": home, "TMPDIR": home},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


def connected(port: Callable[[], int]) -> socket.socket:
    """Waits for the browser to listen."""
    deadline = time.monotonic() + 2 * TIMEOUT
    while True:
        try:
            return socket.create_connection(("127.0.0.1", port()), timeout=3 * TIMEOUT)
        except (OSError, ValueError):
            if time.monotonic() > deadline:
                raise
            time.sleep(0.2)


def sized(window: Window) -> Window:
    window.send("SetWindowRect", {"width": 1100, "height": 800})
    return window


@contextmanager
def firefox() -> Iterator[Window]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        lines = [
            f"user_pref({json.dumps(name)}, {json.dumps(value)});"
            for name, value in FIREFOX_PREFERENCES.items()
        ]
        Path(profile, "user.js").write_text("\n".join(lines))
        command = ["firefox-esr", "--marionette", "--no-remote", "--profile", profile]
        with on_a_display(command, profile):
            port_file = Path(profile, "MarionetteActivePort")
            stream = connected(lambda: int(port_file.read_text())).makefile("rwb")

            def receive() -> Any:
                """A message is its length, a colon and JSON."""
                length = b""
                while (digit := stream.read(1)) not in (b":", b""):
                    length += digit
                return json.loads(stream.read(int(length)))

            def send(name: str, arguments: dict[str, Any]) -> Any:
                message = json.dumps([0, 1, f"WebDriver:{name}", arguments]).encode()
                stream.write(b"%d:%s" % (len(message), message))
                stream.flush()
                _, _, error, result = receive()
                assert error is None, error
                return result.get("value")

            receive()
            send("NewSession", {})
            yield sized(Window(send))


@contextmanager
def webkit() -> Iterator[Window]:
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def post(path: str, arguments: dict[str, Any]) -> Any:
        url = f"http://127.0.0.1:{port}/{path}"
        try:
            with without_proxy.open(url, json.dumps(arguments).encode(), 3 * TIMEOUT) as response:
                return json.load(response)["value"]
        except urllib.error.HTTPError as error:
            raise AssertionError(error.read().decode()) from None

    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
        on_a_display(["WebKitWebDriver", f"--port={port}"], home),
    ):
        connected(lambda: port).close()
        session = post("session", {"capabilities": {}})["sessionId"]
        yield sized(Window(lambda name, it: post(f"session/{session}/{PATHS[name]}", it)))
