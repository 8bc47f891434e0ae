"""The visitor's work, through reloads, other tabs, storage that fails, and crashes."""

import json

from tab import PLAIN_HOST, SAMPLES, Visitor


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
    tab.click(tab.state()["recent"][0].rpartition("/")[2])
    tab.expect("the kept drawing", population=3)
    tab.page.close()

    (visitor.site.folder.parent / "other").symlink_to(visitor.site.folder)
    other = visitor.open(url=visitor.site.url.replace("/life/", "/other/"))
    other.expect("a first visit", running=True, recent=[])


def says_when_storage_is_full(visitor: Visitor) -> None:
    page = visitor.open_other_page()
    page.evaluate("""() => {
        for (let size = 1 << 24; size; size >>= 1) {
            try { localStorage[size] = 'x'.repeat(size); } catch {}
        }
    }""")
    visitor.open().expect_notice("storage is full")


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
    says_when_storage_is_forbidden,
    keeps_the_board_when_memory_runs_out,
)
