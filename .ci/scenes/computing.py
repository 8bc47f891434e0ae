"""The tour, its circuits, and Life in Life."""

import time

from player import texts
from tab import Visitor

# One generation of an 8x8 board that wraps.
PERIOD = 675_840
WARM_UP_PERIODS = 8
TIMED_PERIODS = 24


def an_embedded_stop_computes(visitor: Visitor) -> None:
    tab = visitor.open("#tour=wire&embed")
    tab.click("Switch A")
    tab.expect("the task done", lambda state: "Done" in texts(state))
    tab.click("Next stop")
    tab.expect("the next stop", lambda state: "Two streams cancel" in texts(state))


def a_link_to_a_stop_runs_in_a_tab_that_is_open_already(visitor: Visitor) -> None:
    tab = visitor.open("#pattern=block")
    tab.page.evaluate("location.hash = 'tour=and'")
    tab.expect("the stop running", lambda state: "Switch A" in texts(state), running=True)


def runs_life_in_life(visitor: Visitor) -> None:
    tab = visitor.open("#tour=life")

    def reach(periods: int) -> tuple[int, float]:
        state = tab.expect("the run go on", lambda it: it["generation"] >= periods * PERIOD)
        assert state["generation"] % PERIOD == 0, "the lamps were shown between two periods"
        return state["generation"] // PERIOD, time.monotonic()

    first, began = reach(WARM_UP_PERIODS)
    last, ended = reach(first + TIMED_PERIODS)
    print(f"Life in Life, 8x8: {(last - first) / (ended - began):.1f} generations a second")


SCENES = (
    an_embedded_stop_computes,
    a_link_to_a_stop_runs_in_a_tab_that_is_open_already,
    runs_life_in_life,
)
