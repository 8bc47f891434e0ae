"""A week of a class: a teacher, and three pupils who each have a browser of their own."""

import base64
import csv
import io
import re
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from player import TIMEOUT
from playwright.sync_api import expect
from tab import Tab, Visitor, texts

from scenes.touching import PHONE, Hand

DROP = """([name, data]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], name));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
}"""
MOST_TAB_STOPS = 60


@contextmanager
def pupil(teacher: Visitor, link: str, **device: Any) -> Iterator[Tab]:
    browser = teacher.context.browser
    assert browser
    scale = teacher.context.pages[0].evaluate("devicePixelRatio")
    options: dict[str, Any] = {"viewport": {"width": 1280, "height": 720}} | device
    with browser.new_context(device_scale_factor=scale, **options) as context:
        context.set_default_timeout(TIMEOUT * 1000)
        tab = Visitor(context, teacher.site, teacher.faults).open(link[link.index("#") :])
        sees(tab, "Task 1 of 6")
        yield tab


def sees(tab: Tab, words: str) -> None:
    tab.expect(words, lambda state: words in texts(state))


def hears(tab: Tab, words: str) -> None:
    expect(tab.page.locator("[aria-live]")).to_contain_text(words, timeout=TIMEOUT * 1000)


def tab_to(tab: Tab, name: str) -> None:
    for _ in range(MOST_TAB_STOPS):
        if tab.page.evaluate("document.activeElement.ariaLabel") == name:
            return
        tab.keys("Tab")
        tab.frames(4)
    raise AssertionError(f"Tab never reaches {name}")


def with_a_mouse(tab: Tab) -> bytes:
    tab.click(tab.cell(1, 1))
    tab.keys("Enter")
    sees(tab, "3 of 3 stars")
    tab.click("Next")
    sees(tab, "Task 2 of 6")
    tab.click("Next task")
    tab.fill("Your answer", "The middle one")
    tab.click("Hand in")
    tab.click("Your name")
    tab.frames(4)
    tab.page.keyboard.insert_text("李明")
    sees(tab, "李明")
    return tab.downloaded("Save file")[1]


def on_a_phone(tab: Tab) -> bytes:
    hand = Hand(tab)
    for x in range(2):
        hand.tap(tab.cell(x, 0))
    tab.expect("two cells", population=2)
    hand.tap("Start")
    sees(tab, "2 of 3 stars")
    hand.tap("Hand in")
    hand.tap("Your name")
    tab.page.keyboard.insert_text("مريم حسن")
    tab.frames(6)
    with tab.page.expect_download() as download:
        hand.tap("Save file")
    return download.value.path().read_bytes()


def by_keys_alone(tab: Tab) -> bytes:
    hears(tab, "The frame is 3 by 3")
    tab_to(tab, "Cells")
    tab.keys("Space", "ArrowRight", "Space", "ArrowDown", "Space")
    hears(tab, "x 1, y 1: alive")
    hears(tab, "Cells to the north, north-west")
    tab.keys("Enter")
    hears(tab, "never die out")
    tab_to(tab, "Hand in")
    tab.keys("Enter")
    tab_to(tab, "Your name")
    tab.page.keyboard.type("Kim")
    tab_to(tab, "Save file")
    with tab.page.expect_download() as download:
        tab.keys("Enter")
    return download.value.path().read_bytes()


def runs_a_week(visitor: Visitor) -> None:
    teacher = visitor.open_empty()
    for control in ("Learn", "For teachers", "Copy link"):
        teacher.click(control)
    teacher.expect_notice("Copied")
    link = teacher.clipboard()
    teacher.click("Close")

    with pupil(visitor, link) as tab:
        first = with_a_mouse(tab)
    with pupil(visitor, link, **PHONE) as tab:
        second = on_a_phone(tab)
    with pupil(visitor, link) as tab:
        third = by_keys_alone(tab)

    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        for number, content in enumerate((first, second, second[:50])):
            files.writestr(f"pupil {number}/work.handin", content)
    teacher.page.evaluate(DROP, ["class.zip", base64.b64encode(archive.getvalue()).decode()])
    sees(teacher, "2 pupils, 1 file not marked")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "late.handin").write_bytes(third)
        Path(folder, "again.handin").write_bytes(first)
        # A real drag, which unlike a made-up event can carry a folder.
        session = teacher.page.context.new_cdp_session(teacher.page)
        data = {"items": [], "files": [folder], "dragOperationsMask": 1}
        for phase in ("dragEnter", "dragOver", "drop"):
            event = {"type": phase, "x": 600, "y": 300, "data": data}
            session.send("Input.dispatchDragEvent", event)
        sees(teacher, "3 pupils, 1 handed in more than once, 1 file not marked")

    # The dialog has grown, and takes a few frames to move back to the middle.
    teacher.frames(6)
    table = teacher.downloaded("Export CSV")[1].decode("utf-8-sig")
    rows = [row for row in csv.DictReader(io.StringIO(table)) if row["status"] == "marked"]
    assert {row["pupil"]: row["stars"] for row in rows} == {
        "Kim": "0",
        "مريم حسن": "2",
        "李明": "3",
    }
    assert rows[2]["3. Predict a step"] == "The middle one", rows
    teacher.click("Kim, All alone: unsolved")
    sees(teacher, "never die out")


def is_worked_through_its_roles(visitor: Visitor) -> None:
    tab = visitor.open("#pattern=blinker")
    page = tab.page
    expect(page.get_by_role("button", name="Life", exact=True, pressed=True)).to_have_count(1)
    expect(page.get_by_role("button", name="Redo", disabled=True)).to_have_count(1)
    expect(page.get_by_role("slider", name="Speed")).to_have_attribute(
        "aria-valuenow", re.compile(r"\d")
    )
    page.get_by_role("button", name="Step").dispatch_event("click")
    hears(tab, "Generation 1, population 3")

    page.get_by_role("button", name="Look").dispatch_event("click")
    page.get_by_role("checkbox", name="Trails", checked=False).focus()
    tab.frames(4)
    tab.keys("Space")
    expect(page.get_by_role("checkbox", name="Trails")).to_be_checked()
    assert tab.state()["generation"] == 1, "Space also stepped the board"

    page.get_by_role("button", name="Help").dispatch_event("click")
    dialog = page.get_by_role("dialog", name="Controls")
    expect(dialog.get_by_role("button", name="Close")).to_be_focused()
    expect(page.get_by_role("button", name="Step")).to_have_count(0)


def keeps_still_if_asked(visitor: Visitor) -> None:
    page = visitor.page()
    page.emulate_media(reduced_motion="reduce")
    page.goto(f"{visitor.site.url}?probe")
    Tab(page, page.main_frame).started().expect("a board at rest", running=False, generation=0)


SCENES = (runs_a_week, is_worked_through_its_roles, keeps_still_if_asked)
