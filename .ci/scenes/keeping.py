"""The visitor's work, through reloads, other tabs, storage that fails, and crashes."""

import random

from quota import PLENTY, count_stored_bytes, leave_room, set_real_quota
from tab import PLAIN_HOST, SAMPLES, Tab, Visitor, texts

FILL_DATABASE = """files => new Promise(resolve => {
    const opening = indexedDB.open('lifelab:/course/life/', 1);
    opening.onupgradeneeded = () => {
        const store = opening.result.createObjectStore('files', { keyPath: 'name' });
        for (const [name, bytes] of Object.entries(files)) {
            store.put({ name, written: 1767225600000, bytes: new Uint8Array(bytes) });
        }
    };
    opening.onsuccess = () => resolve(opening.result.close());
})"""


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


def keeps_two_sites_apart(visitor: Visitor) -> None:
    tab = visitor.open_empty()
    tab.draw_row(3)
    tab.page.close(run_before_unload=True)
    (visitor.site.folder.parent / "other").symlink_to(visitor.site.folder)
    other = visitor.open(url=visitor.site.url.replace("/life/", "/other/"))
    other.expect("a first visit", running=True, name="A random soup")
    other.page.close()
    visitor.open().expect("the drawing", population=3)


def says_when_storage_is_full_and_when_it_works_again(visitor: Visitor) -> None:
    tab = visitor.open_empty()
    set_real_quota(tab, 1)
    # Chromium goes by the room that it last found for half a minute.
    tab.wait(31_000)
    open_large_soup(visitor, tab, 0)
    tab.expect_notice("storage is full")
    set_real_quota(tab, PLENTY)
    tab.click("Step")
    tab.expect_notice("works again")
    tab.reload()
    tab.expect("the soup", name="soup-0", generation=1)


def open_large_soup(visitor: Visitor, tab: Tab, seed: int) -> None:
    """Opens a file of 800x800 random cells. Its board takes about 150 kB to store."""
    cells = random.Random(seed)
    rows = ("".join(cells.choices("bo", k=800)) for _ in range(800))
    path = visitor.site.folder / f"soup-{seed}.rle"
    path.write_text("x = 800, y = 800\n" + "$\n".join(rows) + "!")
    tab.open_file(path)
    tab.expect("the soup", name=f"soup-{seed}", jobs=[])


def makes_room_for_a_drawing_among_large_runs(visitor: Visitor) -> None:
    count_stored_bytes(visitor)
    tab = visitor.open_empty()
    leave_room(tab, 500_000)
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
    runs = [name for name in tab.stored() if "/run-" in name]
    assert len(runs) < 5, "no run had to make room"


def keeps_a_large_drawing_that_has_no_room_for_a_copy(visitor: Visitor) -> None:
    count_stored_bytes(visitor)
    tab = visitor.open_empty()
    open_large_soup(visitor, tab, 0)
    tab.keys("Control+a")
    selected = tab.expect("the selection", lambda state: "Keep" in texts(state))
    tab.click("Fill")
    filled = tab.expect("new cells", lambda it: it["population"] != selected["population"], jobs=[])
    population = filled["population"]
    tab.reload()
    tab.expect("the large drawing", population=population, notice=None)

    leave_room(tab, 0)
    tab.page.evaluate("location.hash = 'pattern=block'")
    tab.expect("the block", population=4)
    tab.expect_notice("storage is full")
    tab.reload()
    tab.expect("the drawing, which was not written over", population=population)

    leave_room(tab, PLENTY)
    tab.page.evaluate("location.hash = 'pattern=block'")
    tab.expect("the block", population=4)
    tab.click("File")
    tab.click("Recent")
    tab.expect("the drawing in Recent", lambda state: f"{population:,.0f} cells" in texts(state))
    tab.click("Delete soup-0")
    tab.click("Delete for good")
    tab.expect("it gone", lambda _: not [name for name in tab.stored() if "drawing" in name])


def opens_version_1_of_the_database(visitor: Visitor) -> None:
    sample = SAMPLES / "data-folder-2"
    files = {str(it.relative_to(sample)): list(it.read_bytes()) for it in sample.glob("*/*")}
    (visitor.site.folder.parent / "week.html").write_text('<link rel="icon" href="life/icon.svg">')
    page = visitor.page()
    page.goto(visitor.site.url + "../week.html")
    page.evaluate(FILL_DATABASE, files)
    visitor.open().expect("the lesson, and its star", name="Alone", won=1)


def backs_up_and_restores(visitor: Visitor) -> None:
    home = visitor.open_empty()
    home.open_file(SAMPLES / "work-1.lifelab-backup")
    home.expect_notice("Restored 1 solution")
    home.draw_row(5)
    home.click("File")
    name, content = home.downloaded("Back up")
    backup = visitor.site.folder / name
    backup.write_bytes(content)
    home.page.close()

    (visitor.site.folder.parent / "school").symlink_to(visitor.site.folder)
    school = visitor.open("#pattern=block", visitor.site.url.replace("/life/", "/school/"))
    school.click("File")
    with school.page.expect_file_chooser() as chooser:
        school.click("Restore")
    chooser.value.set_files(backup)
    school.expect_notice("Restored 1 solution, 1 record, 1 find, 2 drawings, 1 pattern")
    school.reload()
    school.expect("the star", won=1)


def asks_to_keep_the_storage_and_offers_a_backup(visitor: Visitor) -> None:
    visitor.context.add_init_script("""
        window.asked = 0;
        StorageManager.prototype.persist = async () => (asked += 1, false);
    """)
    tab = visitor.open_empty()
    x, y = tab.draw_row(3)
    assert tab.evaluate("asked") == 0, "it asked before there was anything to lose"
    for row in range(y - 8, y - 4):
        tab.drag(tab.cell(x - 12, row), tab.cell(x + 12, row))
    tab.expect("the offer", lambda state: "A browser may delete" in texts(state))
    assert tab.evaluate("asked") == 1


def downloads_one_of_my_patterns_and_leaves_the_original(visitor: Visitor) -> None:
    tab = visitor.open_empty()
    x, y = tab.draw_row(3)
    tab.keys("Control+a")
    tab.click("Keep")
    tab.fill("Name", "Row")
    tab.keys("Enter")
    tab.expect_notice("Kept Row")
    tab.expect("it stored", lambda _: "patterns/Row.rle" in tab.stored())
    original = tab.stored()["patterns/Row.rle"]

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
    assert tab.stored()["patterns/Row.rle"] == original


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
        for (const name of ['indexedDB', 'localStorage', 'sessionStorage']) {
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
    # The game reads a backup itself, so this file has to fit in its memory.
    large = visitor.site.folder / "large.lifelab-backup"
    large.write_bytes(b" " * 100_000_000)
    tab.open_file(large)
    tab.page.get_by_text("ran out of memory").wait_for()
    visitor.faults.clear()
    with tab.page.expect_navigation():
        tab.page.get_by_role("button", name="Reload").click()
    tab.started().expect("the drawing", population=3)


SCENES = (
    keeps_two_tabs_apart,
    keeps_two_tabs_apart_on_plain_http,
    keeps_two_sites_apart,
    says_when_storage_is_full_and_when_it_works_again,
    makes_room_for_a_drawing_among_large_runs,
    keeps_a_large_drawing_that_has_no_room_for_a_copy,
    opens_version_1_of_the_database,
    backs_up_and_restores,
    asks_to_keep_the_storage_and_offers_a_backup,
    downloads_one_of_my_patterns_and_leaves_the_original,
    shares_stars_between_tabs,
    says_when_storage_is_forbidden,
    keeps_the_board_when_memory_runs_out,
)
