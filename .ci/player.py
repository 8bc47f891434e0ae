"""Works the game in any browser as a user would, reading the game's probe."""

import json
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Literal, Self

State = dict[str, Any]
Spot = tuple[float, float]
Button = Literal["left", "right"]

# Software rendering on a busy machine takes its time.
TIMEOUT = 40


class Player(ABC):
    """Each way of driving a browser supplies the first few methods."""

    @abstractmethod
    def evaluate(self, expression: str) -> Any:
        """The value of some JavaScript. A promise is waited for."""

    @abstractmethod
    def wait(self, milliseconds: float) -> None: ...

    @abstractmethod
    def go_to(self, url: str) -> None: ...

    @abstractmethod
    def refresh(self) -> None: ...

    @abstractmethod
    def move(self, spot: Spot) -> None: ...

    @abstractmethod
    def hold(self, button: Button, is_down: bool) -> None: ...

    @abstractmethod
    def press(self, chord: str) -> None:
        """`chord` is a key's name, or several joined by "+", such as "Control+a"."""

    def started(self) -> Self:
        deadline = time.monotonic() + 2 * TIMEOUT
        while not self.evaluate("document.querySelector('main')?.hidden"):
            assert time.monotonic() < deadline and not self.message(), self.message()
            self.wait(100)
        self.expect("the panel", lambda state: state["widgets"], moving=False, jobs=[])
        # The layout takes a few frames to settle.
        self.frames(5)
        return self

    def reload(self) -> None:
        self.refresh()
        self.started()

    def message(self) -> str:
        """What the page says in the game's place."""
        line = "document.querySelector('main:has(> button:not([hidden])) p')"
        return str(self.evaluate(f"{line}?.textContent ?? ''"))

    def state(self) -> State:
        state: State = json.loads(self.evaluate("lifelab.state"))
        return state

    def expect(
        self, what: str, holds: Callable[[State], object] = lambda _: True, **fields: object
    ) -> State:
        deadline = time.monotonic() + TIMEOUT
        while not ((state := self.state()) and fields.items() <= state.items() and holds(state)):
            if time.monotonic() > deadline or self.message():
                state["widgets"] = [widget["name"] for widget in state["widgets"]]
                raise AssertionError(f"never saw {what}: {self.message()} {state}")
            self.wait(50)
        return state

    def expect_notice(self, words: str) -> None:
        self.expect(f"the notice {words!r}", lambda state: words in (state["notice"] or ""))

    def frames(self, count: int = 2) -> None:
        """Lets the game see one piece of input before the next, unless it is resting."""
        last, deadline = self.state()["frame"] + count, time.monotonic() + 2
        while self.state()["frame"] < last and time.monotonic() < deadline:
            self.wait(20)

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

    def place_of(self, target: str | Spot) -> Spot:
        return self.find(target) if isinstance(target, str) else target

    def click(self, target: str | Spot) -> None:
        spot = self.place_of(target)
        self.move(spot)
        self.frames()
        # A card or a dialog that has just appeared moves once it has been measured.
        if self.place_of(target) != spot:
            self.move(self.place_of(target))
            self.frames()
        self.hold("left", True)
        self.hold("left", False)
        self.frames()

    def drag(self, start: Spot, end: Spot, button: Button = "left") -> None:
        self.move(start)
        self.frames()
        self.hold(button, True)
        self.frames()
        self.move(end)
        self.frames()
        self.hold(button, False)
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
            self.press(name)
            self.frames()

    def fill(self, field: str, text: str) -> None:
        """Leaves the last key, Enter, to the caller."""
        self.click(field)
        self.keys("Control+a")
        for character in text:
            self.press(character)
        self.frames()

    def drop_file(self, name: str, content: str) -> None:
        self.evaluate(f"""(() => {{
            const drop = new Event('drop', {{ bubbles: true, cancelable: true }});
            const file = new File([{json.dumps(content)}], {json.dumps(name)});
            const item = {{ getAsFile: () => file, webkitGetAsEntry: () => null }};
            drop.dataTransfer = {{ items: [item] }};
            document.querySelector('canvas').dispatchEvent(drop);
        }})()""")

    def stored(self) -> dict[str, str]:
        """The files in the site's database, by name, each with its bytes as text."""
        files: dict[str, str] = self.evaluate("""new Promise(resolve => {
            const opening = indexedDB.open('lifelab:/course/life/');
            opening.onsuccess = () => {
                const reading = opening.result.transaction('files').objectStore('files').getAll();
                const entry = file => [file.name, new TextDecoder().decode(file.bytes)];
                reading.onsuccess = () => resolve(Object.fromEntries(reading.result.map(entry)));
                opening.result.close();
            };
        })""")
        return files


def without_icon(name: str) -> str:
    return "".join(letter for letter in name if not "\ue000" <= letter <= "\uf8ff").strip()


def texts(state: State) -> str:
    return "\n".join(widget["name"] for widget in state["widgets"])
