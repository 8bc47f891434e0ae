"""The game itself, with a mouse and keys."""

import json
from functools import partial

from tab import Visitor, texts


def draws_runs_pans_and_zooms(visitor: Visitor) -> None:
    tab = visitor.open()
    tab.expect("a running soup", lambda state: state["generation"] > 3, running=True)
    tab.click("Clear")
    tab.expect("an empty board", population=0, running=False)
    x, y = tab.draw_row(3)
    tab.expect("a row", lambda _: tab.is_lit(x - 1, y) and not tab.is_lit(x, y - 1))
    tab.keys("Space")
    tab.expect("one step", generation=1, population=3)
    tab.expect("a column", lambda _: tab.is_lit(x, y - 1) and not tab.is_lit(x - 1, y))

    before, pointer = tab.state(), tab.cell(x, y)
    tab.page.mouse.move(*pointer)
    tab.frames()
    tab.page.mouse.wheel(0, -200)
    zoomed = tab.expect("larger cells", lambda it: it["zoom"] > 1.2 * before["zoom"], moving=False)
    assert abs(tab.cell(x, y)[0] - pointer[0]) < 3, "the zoom was not about the pointer"
    tab.drag((700, 300), (600, 360), "right")
    moved = [round(new - old) for new, old in zip(tab.state()["origin"], zoomed["origin"])]
    assert abs(moved[0] + 100) <= 2 and abs(moved[1] - 60) <= 2, moved

    tab.page.wait_for_timeout(5000)
    frame = tab.state()["frame"]
    tab.page.wait_for_timeout(2000)
    assert tab.state()["frame"] == frame, "a paused game goes on drawing"


def plays_each_mode_and_keeps_the_record(visitor: Visitor) -> None:
    tab = visitor.open_empty()
    tab.click("Infection")
    tab.expect("the puzzle", mode="infection")
    tab.click("8x8")
    tab.frames(4)
    for step in range(8):
        tab.click(tab.cell(step, step))
    tab.keys("Enter")
    tab.expect("a full board", generation=7, population=64, running=False)
    tab.click("Wanderers")
    tab.expect("the opening scene", mode="wander", population=100, running=True)
    tab.keys("r")
    tab.expect("its start", generation=0, running=False)
    tab.keys("Space", "Space")
    tab.expect("two steps", generation=2, population=100)
    tab.reload()
    tab.expect("the wanderers again", mode="wander", generation=2)
    records = json.loads(tab.stored()["window-1/progress.json"])["records"]
    assert records == {"8": {"fewest_cells": 8, "most_steps": 7}}, records


def jumps_pauses_and_cancels(visitor: Visitor) -> None:
    tab = visitor.open("#pattern=acorn")
    tab.click("Time")
    tab.fill("Go to", "1e6")
    tab.keys("Enter")
    tab.expect("the acorn's end", generation=1_000_000, population=633)

    # This rule grows without end and never repeats, so the jump cannot finish.
    endless = visitor.site.folder / "endless.rle"
    endless.write_text("x = 4, y = 3, rule = B34/S234\nb3o$2obo$bo!\n")
    tab.open_file(endless)
    tab.expect("the seed", generation=0)
    for stop in (partial(tab.click, "Cancel"), partial(tab.keys, "Space")):
        tab.fill("Go to", "1e9")
        tab.keys("Enter")
        tab.expect("the jump under way", lambda state: "Advancing" in texts(state))
        stop()
        stopped = tab.expect("the jump stopped", jobs=[], running=False)
        assert 0 < stopped["generation"] < 1e9, stopped["generation"]


def presents_without_a_full_screen(visitor: Visitor) -> None:
    # An iPhone has none of these.
    visitor.context.add_init_script("""
        for (const name of ['requestFullscreen', 'webkitRequestFullscreen']) {
            delete Element.prototype[name];
        }
    """)
    tab = visitor.open("#pattern=glider")
    tab.keys("F11")
    tab.expect("only the board", lambda state: "Infection" not in texts(state))
    tab.keys("F11", "Space")
    tab.expect("the game going on", lambda state: "Infection" in texts(state), generation=1)


SCENES = (
    draws_runs_pans_and_zooms,
    plays_each_mode_and_keeps_the_record,
    jumps_pauses_and_cancels,
    presents_without_a_full_screen,
)
