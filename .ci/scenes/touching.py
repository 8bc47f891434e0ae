"""A phone."""

from tab import Spot, Tab, Visitor, texts

PHONE = {
    "viewport": {"width": 390, "height": 844},
    "has_touch": True,
    "is_mobile": True,
}


class Hand:
    def __init__(self, tab: Tab) -> None:
        self.tab = tab
        self.session = tab.page.context.new_cdp_session(tab.page)

    def touch(self, phase: str, *fingers: Spot) -> None:
        points = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(fingers)]
        self.session.send("Input.dispatchTouchEvent", {"type": phase, "touchPoints": points})

    def slide(self, starts: list[Spot], ends: list[Spot]) -> None:
        self.touch("touchStart", *starts)
        self.touch("touchMove", *ends)
        self.tab.frames()
        self.touch("touchEnd")
        self.tab.frames()

    def tap(self, target: str | Spot) -> None:
        self.tab.page.touchscreen.tap(*self.tab.place_of(target))
        self.tab.frames(4)


def draws_pinches_and_presses_long(visitor: Visitor) -> None:
    tab = visitor.open()
    hand = Hand(tab)
    left, top, right, bottom = tab.state()["board"]
    assert right - left == 390 and bottom - top > 844 / 2, "the board does not fill the screen"
    hand.tap("Clear")
    tab.expect("an empty board", population=0)

    before = tab.expect("a still view", moving=False)
    hand.slide([(165, 300), (225, 300)], [(75, 300), (315, 300)])
    zoomed = tab.expect("larger cells", lambda it: it["zoom"] > 3 * before["zoom"], moving=False)
    hand.slide([(100, 300), (200, 300)], [(100, 380), (200, 380)])
    panned = tab.expect("the view moved", lambda it: it["origin"] != zoomed["origin"], moving=False)
    assert abs(panned["origin"][1] - zoomed["origin"][1] - 80) < 30, (zoomed, panned)
    assert panned["population"] == 0, "two fingers drew"

    x, y = tab.middle_cell()
    hand.slide([tab.cell(x - 1, y)], [tab.cell(x + 1, y)])
    tab.expect("a row of three", population=3)
    tab.expect("the row painted", lambda _: tab.is_lit(x, y))
    hand.tap(tab.cell(x, y + 3))
    tab.expect("one more", population=4)

    assert "neighbour" not in texts(tab.state())
    hand.touch("touchStart", tab.cell(x, y))
    tab.expect("the cell described", lambda state: "neighbour" in texts(state))
    hand.touch("touchEnd")
    tab.frames()
    tab.expect("the cell left alive", population=4)


def takes_a_tap_after_a_rest(visitor: Visitor) -> None:
    tab = visitor.open_empty()
    hand = Hand(tab)

    def rest_and_tap(spot: Spot) -> None:
        tab.page.wait_for_timeout(5000)
        hand.touch("touchStart", spot)
        tab.page.wait_for_timeout(150)
        hand.touch("touchEnd")

    rest_and_tap(tab.cell(*tab.middle_cell()))
    tab.expect("a cell", population=1)
    rest_and_tap(tab.find("Step"))
    tab.expect("a step", generation=1)


def types_on_the_phones_keyboard(visitor: Visitor) -> None:
    tab = visitor.open("#pattern=glider")
    hand = Hand(tab)
    hand.tap("Time")
    hand.tap("Go to")
    # A phone raises its keyboard when a text box has the focus.
    tab.page.locator("textarea:focus").wait_for(state="attached")
    tab.keys("Backspace")
    # Its keyboard offers a word and then corrects it, with no keys pressed.
    hand.session.send(
        "Input.imeSetComposition", {"text": "19", "selectionStart": 2, "selectionEnd": 2}
    )
    tab.page.keyboard.insert_text("120")
    tab.keys("Enter")
    tab.expect("the typed generation", generation=120)
    tab.page.locator("canvas:focus").wait_for()


def takes_the_lesson_and_keeps_the_progress(visitor: Visitor) -> None:
    tab = visitor.open()
    hand = Hand(tab)
    hand.tap("Take the lesson")
    for title, cell in (("Alone", (1, 1)), ("A birth", (1, 2))):
        population = tab.expect(title, name=title)["population"]
        tab.frames(4)
        hand.tap(tab.cell(*cell))
        tab.expect("the new cell", population=population + 1)
        hand.tap("Start")
        tab.find("Next")
        tab.frames(4)
        hand.tap("Next")
    tab.expect("the third", name="A crowd")
    tab.reload()
    assert "0 of 1 cell" in texts(tab.expect("the third again", name="A crowd", won=2))


SCENES = (
    draws_pinches_and_presses_long,
    takes_a_tap_after_a_rest,
    types_on_the_phones_keyboard,
    takes_the_lesson_and_keeps_the_progress,
)
