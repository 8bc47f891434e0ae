"""The visitor's work, through reloads, other tabs, storage that fails, and crashes."""

import json
import random

from tab import PLAIN_HOST, SAMPLES, Tab, Visitor, texts


def keeps_two_tabs_apart(visitor: Visitor, url: str = "") -> None:
    first = visitor.open_empty(url)
    first.draw_row(3)
    second = visitor.open_empty(url)
    second.draw_row(5)
    for tab, population in ((second, 5), (first, 3)):
        tab.reload()
        tab.expect("its own drawing", population=population)
    first.page.close()
    second.reload()
    second.expect("its own drawing, though the first folder is free", population=5)
    visitor.open(url=url).expect("the closed tab's drawing", population=3)


def keeps_two_tabs_apart_on_plain_http(visitor: Visitor) -> None:
    keeps_two_tabs_apart(visitor, visitor.site.url.replace("127.0.0.1", PLAIN_HOST))


def reads_released_storage_and_only_its_own(visitor: Visitor) -> None:
    page = visitor.open_other_page()
    sample = json.loads((SAMPLES / "browser-storage-1.json").read_text())
    page.evaluate("sample => void Object.assign(localStorage, sample)", sample)
    tab = visitor.open()
    tab.expect("the saved board", name="Glider", generation=2, population=5)
    tab.click("File")
    tab.click("Recent")
    tab.click("Open Untitled")
    tab.expect("the kept drawing", population=3)
    tab.page.close()

    (visitor.site.folder.parent / "other").symlink_to(visitor.site.folder)
    other = visitor.open(url=visitor.site.url.replace("/life/", "/other/"))
    other.expect("a first visit", running=True, name="A random soup")


def says_when_storage_is_full(visitor: Visitor) -> None:
    page = visitor.open_other_page()
    page.evaluate("""() => {
        for (let size = 1 << 24; size; size >>= 1) {
            try { localStorage[size] = 'x'.repeat(size); } catch {}
        }
    }""")
    visitor.open().expect_notice("storage is full")


def open_large_soup(visitor: Visitor, tab: Tab, seed: int) -> None:
    """Opens a file of 800x800 random cells. A few of these fill the browser's storage."""
    cells = random.Random(seed)
    rows = ("".join(cells.choices("bo", k=800)) for _ in range(800))
    path = visitor.site.folder / f"soup-{seed}.rle"
    path.write_text("x = 800, y = 800\n" + "$\n".join(rows) + "!")
    tab.open_file(path)
    tab.expect("the soup", name=f"soup-{seed}", jobs=[])


def leave_room(tab: Tab, characters: int) -> None:
    """Has another site of the same origin take all of the storage but this much."""
    tab.page.evaluate(
        """room => {
            localStorage.room = 'x'.repeat(room);
            for (let size = 1 << 23; size; size >>= 1) {
                try { localStorage[size] = 'x'.repeat(size); } catch {}
            }
            localStorage.removeItem('room');
        }""",
        characters,
    )


def makes_room_for_a_drawing_among_large_runs(visitor: Visitor) -> None:
    tab = visitor.open_empty()
    leave_room(tab, 1_500_000)
    for seed in range(6):
        open_large_soup(visitor, tab, seed)
        tab.click("Step")
        tab.expect("a step", generation=1)
    tab.page.evaluate("location.hash = 'pattern=block'")
    tab.expect("the block", population=4)
    tab.click("Clear")
    tab.draw_row(3)
    tab.reload()
    tab.expect("the drawing, and no complaint", population=3, notice=None)


def keeps_a_large_drawing_that_has_no_room_for_a_copy(visitor: Visitor) -> None:
    tab = visitor.open_empty()
    leave_room(tab, 520_000)
    open_large_soup(visitor, tab, 0)
    tab.keys("Control+a", "x", "Escape")
    tab.click(tab.cell(*tab.middle_cell()))
    population = tab.expect("the flipped soup", jobs=[])["population"]
    tab.reload()
    tab.expect("the large drawing", population=population, notice=None)

    tab.page.evaluate("location.hash = 'pattern=block'")
    tab.expect("the block", population=4)
    tab.reload()
    tab.expect("the small board, saved all the same", population=4, notice=None)
    tab.click("File")
    tab.click("Recent")
    tab.expect("the drawing in Recent", lambda state: f"{population:,.0f} cells" in texts(state))
    tab.click("Delete soup-0")
    tab.click("Delete for good")
    assert not [key for key in tab.page.evaluate("Object.keys(localStorage)") if "drawing" in key]


def downloads_one_of_my_patterns_and_leaves_the_original(visitor: Visitor) -> None:
    tab = visitor.open_empty()
    x, y = tab.draw_row(3)
    tab.keys("Control+a")
    tab.click("Keep")
    tab.fill("Name", "Row")
    tab.keys("Enter")
    tab.expect_notice("Kept Row")
    stored = "localStorage['lifelab:/course/life/:patterns/Row.rle']"
    original = tab.page.evaluate(stored)

    tab.keys("Escape", "l")
    tab.click("My patterns")
    tab.click("Load")
    tab.expect("my pattern", name="Row")
    tab.click(tab.cell(x, y + 1))
    tab.expect("one more cell", population=4)
    with tab.page.expect_download() as download:
        tab.keys("Control+s")
    assert download.value.suggested_filename == "row.rle", download.value.suggested_filename
    tab.expect_notice("Saved row.rle")
    assert tab.page.evaluate(stored) == original


def shares_stars_between_tabs(visitor: Visitor) -> None:
    second = visitor.open("#pattern=block")
    first = visitor.open("#pattern=block")
    first.click("Challenges")
    first.click("Alone")
    first.expect("the lesson", name="Alone")
    first.frames(4)
    first.click(first.cell(1, 1))
    first.click("Start")
    first.expect("a star", won=1)
    first.page.wait_for_timeout(2000)
    second.page.bring_to_front()
    second.click("Challenges")
    second.expect("the other tab's star", won=1)


def says_when_storage_is_forbidden(visitor: Visitor) -> None:
    visitor.context.add_init_script("""
        for (const name of ['localStorage', 'sessionStorage']) {
            Object.defineProperty(window, name, {
                get() { throw new DOMException('Access is denied', 'SecurityError'); },
            });
        }
    """)
    tab = visitor.open()
    tab.expect_notice("does not let this site store")
    tab.expect("the game running all the same", lambda state: state["generation"] > 1)


def keeps_the_board_when_memory_runs_out(visitor: Visitor) -> None:
    visitor.context.add_init_script("""
        const instantiate = WebAssembly.instantiateStreaming;
        WebAssembly.instantiateStreaming = async (...all) => {
            const made = await instantiate(...all);
            window.memory = made.instance.exports.memory;
            return made;
        };
    """)
    tab = visitor.open_empty()
    tab.draw_row(3)
    tab.page.evaluate("memory.grow((2 ** 31 - memory.buffer.byteLength) / 65536)")
    large = visitor.site.folder / "large.rle"
    large.write_bytes(b"x = 1, y = 1\no!" + b" " * 60_000_000)
    tab.open_file(large)
    tab.page.get_by_text("ran out of memory").wait_for()
    visitor.faults.clear()
    with tab.page.expect_navigation():
        tab.page.get_by_role("button", name="Reload").click()
    tab.started().expect("the drawing", population=3)


SCENES = (
    keeps_two_tabs_apart,
    keeps_two_tabs_apart_on_plain_http,
    reads_released_storage_and_only_its_own,
    says_when_storage_is_full,
    makes_room_for_a_drawing_among_large_runs,
    keeps_a_large_drawing_that_has_no_room_for_a_copy,
    downloads_one_of_my_patterns_and_leaves_the_original,
    shares_stars_between_tabs,
    says_when_storage_is_forbidden,
    keeps_the_board_when_memory_runs_out,
)
