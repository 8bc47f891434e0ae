"""The game as a figure in someone's page."""

from playwright.sync_api import Page
from tab import Tab, Visitor, texts

from scenes.touching import Hand

PHONE_WIDTH = '<meta name="viewport" content="width=device-width">'
SCREENFULS = '<div style="height: 9000px"></div>'


def figure(more: str = "") -> str:
    return (
        '<iframe src="life/?probe#pattern=glider&amp;embed" width="720" height="480"'
        f' style="border: 0; max-width: 100%" {more}></iframe>'
    )


def scrolled(page: Page) -> float:
    return float(page.evaluate("scrollY"))


def runs_as_a_figure_in_another_page(visitor: Visitor) -> None:
    page = visitor.open_other_page(figure())
    tab = Tab(page, page.frames[1]).started()
    state = tab.expect("the glider", name="Glider")
    assert "Infection" not in texts(state) and state["board"][2] == 720, state
    tab.click("Step")
    tab.expect("a step", generation=1)
    x, y = tab.middle_cell()
    tab.click(tab.cell(x + 3, y))
    tab.expect("the reader's cell", population=6)
    tab.click("Start over")
    tab.expect("what the author set", generation=0, population=5)
    assert page.evaluate("localStorage.length") == 0, "a figure saved something"
    assert page.evaluate("indexedDB.databases()") == [], "a figure saved something"


def waits_to_be_scrolled_to_and_takes_no_focus_or_wheel(visitor: Visitor) -> None:
    asked: list[str] = []
    visitor.context.on("request", lambda request: asked.append(request.url))
    page = visitor.open_other_page(SCREENFULS + figure() + SCREENFULS)
    page.wait_for_timeout(1500)
    assert not [url for url in asked if url.endswith(".bin")], "it loaded out of sight"

    page.evaluate("scrollTo(0, 8500)")
    tab = Tab(page, page.frames[1]).started()
    assert scrolled(page) == 8500 and page.evaluate("document.activeElement.tagName") == "BODY"
    zoom = tab.state()["zoom"]
    page.mouse.move(300, 600)
    page.mouse.wheel(0, 200)
    tab.expect("the page scrolled", lambda _: scrolled(page) > 8500, zoom=zoom)


def runs_in_a_sandboxed_frame(visitor: Visitor) -> None:
    page = visitor.open_other_page(figure('sandbox="allow-scripts"'))
    page.wait_for_timeout(500)
    tab = Tab(page, page.frames[1]).started()
    # Before the game's copies load, the browser has refused its modules and said so.
    visitor.faults.clear()
    tab.click("Step")
    tab.expect("a step", generation=1)
    tab.keys("Enter", *["+"] * 14)
    tab.expect("a run in a worker", lambda state: state["generation"] > 100_000, notice=None)


def lets_a_swipe_scroll_until_it_is_tapped(visitor: Visitor) -> None:
    page = visitor.open_other_page(PHONE_WIDTH + figure() + SCREENFULS)
    tab = Tab(page, page.frames[1]).started()
    assert tab.state()["board"][2] == 390
    hand = Hand(tab)
    hand.touch("touchStart", (200, 350))
    for y in range(330, 200, -20):
        hand.touch("touchMove", (200, y))
    hand.touch("touchEnd")
    tab.expect("the page scrolled", lambda _: scrolled(page) > 0, population=5)

    page.wait_for_timeout(2000)
    page.evaluate("scrollTo(0, 0)")
    tab.frame.get_by_text("Tap to play").tap()
    hand.slide([(200, 120)], [(260, 120)])
    tab.expect("the reader's cells", lambda state: state["population"] != 5)
    hand.tap("Undo")
    tab.expect("the glider again", population=5)


ON_A_PHONE = (lets_a_swipe_scroll_until_it_is_tapped,)
SCENES = (
    runs_as_a_figure_in_another_page,
    waits_to_be_scrolled_to_and_takes_no_focus_or_wheel,
    runs_in_a_sandboxed_frame,
    *ON_A_PHONE,
)
