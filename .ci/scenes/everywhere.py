"""The main scenes, which are played in Chromium, Firefox and WebKit. Each gets a site of its own."""

import json
from collections.abc import Callable

from player import Player, texts
from tab import SAMPLES, Site

Scene = Callable[[Player, Site], None]


def open_game(player: Player, site: Site, fragment: str = "") -> None:
    player.go_to(f"{site.url}?probe{fragment}")
    player.started()


def draws_steps_and_keeps_the_last_edit(player: Player, site: Site) -> None:
    open_game(player, site)
    player.expect("a running soup", lambda state: state["generation"] > 3, running=True)
    player.click("Clear")
    player.expect("an empty board", population=0, running=False)
    x, y = player.draw_row(3)
    player.keys("Space")
    player.expect("one step", generation=1, population=3)

    # The page goes well inside the second that the automatic save waits.
    player.move(player.cell(x + 4, y))
    player.frames()
    player.hold("left", True)
    player.hold("left", False)
    player.expect("one more cell", population=4)
    player.frames(1)
    player.reload()
    player.expect("the last edit", generation=1, population=4)


def opens_jumps_and_searches_in_workers(player: Player, site: Site) -> None:
    open_game(player, site, "#pattern=block")
    player.drop_file("acorn.rle", "x = 7, y = 3\nbo$3bo$2o2b3o!")
    player.expect("the acorn", population=7, jobs=[])
    player.click("Time")
    player.fill("Go to", "1e6")
    player.keys("Enter")
    player.expect("the acorn's end", generation=1_000_000, population=633)

    player.click("Census")
    player.click("Soup search")
    player.click("Search")
    player.expect("soups being searched", lambda state: " a second" in texts(state))
    player.click("Stop")
    player.expect("the finds", lambda state: "Go on" in texts(state) and "kinds" in texts(state))


def takes_over_released_storage(player: Player, site: Site) -> None:
    (site.folder.parent / "week.html").write_text('<link rel="icon" href="life/icon.svg">')
    player.go_to(site.url + "../week.html")
    sample = json.loads((SAMPLES / "browser-storage-1.json").read_text())
    neighbours = {"lifelab:/course/other/:window-1/life.board": "1:AAAA", "quiz": "7"}
    player.evaluate(f"void Object.assign(localStorage, {json.dumps(sample | neighbours)})")

    open_game(player, site)
    player.expect("the saved board", name="Glider", generation=2, population=5)
    left = "Object.keys(localStorage).sort()"
    player.expect("only others' keys left", lambda _: player.evaluate(left) == sorted(neighbours))
    assert {key.split(":", 2)[2] for key in sample} <= player.stored().keys()

    player.reload()
    player.expect("the board, from the database", name="Glider", generation=2, population=5)
    player.click("File")
    player.click("Recent")
    player.click("Open Untitled")
    player.expect("the kept drawing", population=3)


SCENES = (
    draws_steps_and_keeps_the_last_edit,
    opens_jumps_and_searches_in_workers,
    takes_over_released_storage,
)
