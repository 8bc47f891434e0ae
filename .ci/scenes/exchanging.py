"""Links, files and the clipboard."""

from tab import PLAIN_HOST, SAMPLES, Tab, Visitor


def shares_a_link_that_spares_the_visitors_drawing(visitor: Visitor) -> None:
    sample = (SAMPLES / "link-1.txt").read_text().strip()
    tab = visitor.open(sample[sample.index("#") :])
    tab.expect("the linked exercise", name="Week 3", population=5)
    assert "#" not in tab.page.url, "a reload would open the link again"
    tab.click("Share")
    tab.expect_notice("Copied")
    link = tab.clipboard()
    assert link.startswith(visitor.site.url + "#board=2."), link
    fragment = link.removeprefix(visitor.site.url)

    tab.page.evaluate("location.hash = 'pattern=block'")
    tab.expect("the short link's pattern", name="Block")
    tab.click("Clear")
    tab.draw_row(3)
    tab.page.goto("about:blank")
    tab.page.goto(f"{visitor.site.url}?probe{fragment}")
    tab.started().expect("the shared board", name="Week 3", population=5)
    tab.expect_notice("Your drawing is in File > Recent")

    tab.page.evaluate("hash => location.hash = hash", fragment[:-20])
    tab.expect_notice("damaged")
    tab.page.evaluate("location.hash = 'board=1.' + 'A'.repeat(1_100_000)")
    tab.expect_notice("too long")
    tab.expect("the board unharmed", name="Week 3", population=5)
    tab.click("File")
    tab.click("Recent")
    tab.click("Open Untitled")
    tab.expect("the drawing", population=3)


def shows_a_link_that_it_cannot_copy(visitor: Visitor) -> None:
    visitor.context.add_init_script("""
        navigator.clipboard.writeText = () => Promise.reject(new Error('too late'));
        document.execCommand = () => false;
    """)
    tab = visitor.open("#pattern=glider")
    tab.click("Share")
    box = tab.page.get_by_label("Text to copy")
    box.wait_for()
    assert box.input_value().startswith(visitor.site.url + "#board=2.")
    tab.page.get_by_role("dialog").get_by_role("button", name="Close").click()
    box.wait_for(state="hidden")


def types_accents(visitor: Visitor) -> None:
    tab = visitor.open("#pattern=glider")
    tab.keys("Control+a")
    tab.click("Keep")
    tab.fill("Name", "Caf")
    # A dead key starts a composition, and the next key ends it.
    accent = {"text": "´", "selectionStart": 1, "selectionEnd": 1}
    tab.page.context.new_cdp_session(tab.page).send("Input.imeSetComposition", accent)
    tab.page.keyboard.insert_text("é")
    tab.keys("s", "Enter")
    tab.expect_notice("Kept Cafés")


def opens_saves_and_exports(visitor: Visitor) -> None:
    tab = visitor.open_empty()
    tab.open_file(SAMPLES / "glider.cells")
    tab.expect("the picked file", population=5)
    tab.page.evaluate("""() => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File(['x = 4, y = 1\\n4o!'], 'row.rle'));
        const drop = new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true });
        document.querySelector('canvas').dispatchEvent(drop);
    }""")
    tab.expect("the dropped file", population=4)
    tab.click("File")
    name, content = tab.downloaded("Save as")
    assert name == "row.rle" and b"4o!" in content, (name, content)
    for kind, start in (("Picture", b"\x89PNG"), ("GIF", b"GIF89a"), ("CSV", b"generation")):
        tab.click("Export")
        tab.click(kind)
        assert tab.downloaded("Save it")[1].startswith(start), kind
    assert not tab.state()["recent"], "Recent lists files that cannot be opened again"


def copies_and_pastes(visitor: Visitor, url: str = "") -> Tab:
    tab = visitor.open_empty(url)
    x, y = tab.draw_row(3)
    tab.keys("Control+a", "Control+c")
    tab.expect_notice("Copied")
    tab.keys("Escape", "Control+v")
    tab.click(tab.cell(x, y + 2))
    tab.expect("a second row", population=6)
    return tab


def uses_the_real_clipboard(visitor: Visitor) -> None:
    tab = copies_and_pastes(visitor)
    assert "3o!" in tab.clipboard()
    visitor.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab.page.evaluate("navigator.clipboard.writeText('x = 7, y = 1\\n7o!')")
    tab.click("File")
    tab.click("Open clipboard")
    tab.expect("another program's pattern", population=7)
    tab.page.evaluate("navigator.clipboard.writeText('12')")
    tab.click("Time")
    tab.click("Go to")
    tab.keys("Control+a", "Control+v", "Enter")
    tab.expect("the pasted generation", generation=12)


def copies_and_pastes_on_plain_http(visitor: Visitor) -> None:
    copies_and_pastes(visitor, url=visitor.site.url.replace("127.0.0.1", PLAIN_HOST))


def takes_cmd_on_a_mac(visitor: Visitor) -> None:
    visitor.context.add_init_script(
        "Object.defineProperty(navigator, 'userAgent', { value: 'Mozilla/5.0 (Macintosh)' })"
    )
    tab = visitor.open("#pattern=glider")
    tab.keys("Meta+a", "Meta+c")
    tab.expect_notice("Copied")
    assert "3o!" in tab.clipboard()


SCENES = (
    shares_a_link_that_spares_the_visitors_drawing,
    shows_a_link_that_it_cannot_copy,
    types_accents,
    opens_saves_and_exports,
    uses_the_real_clipboard,
    copies_and_pastes_on_plain_http,
    takes_cmd_on_a_mac,
)
