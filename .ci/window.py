#!/usr/bin/env python3
"""Plays the real window with real mouse and key events, and checks its pixels.

Usage: window.py LIFELAB
"""

import json
import subprocess
import sys
import time
from collections.abc import Mapping
from pathlib import Path

from desktop import HEIGHT, Screenshot, State, Window, is_lit, x_server

NO_VULKAN = {"VK_ICD_FILENAMES": "none", "VK_DRIVER_FILES": "none"}


def names(state: State) -> list[str]:
    return [widget["name"] for widget in state["widgets"] if widget["role"] == "Button"]


def is_row(shot: Screenshot) -> bool:
    return shot.cells().width > 2.5 * shot.cells().height > 0


def is_column(shot: Screenshot) -> bool:
    return shot.cells().height > 2.5 * shot.cells().width > 0


def opens_running(window: Window) -> None:
    first = window.expect("a colourful soup", lambda s: len({s.at(spot) for spot in s.lit()}) > 5)
    window.expect("the soup change", lambda shot: shot.lit() != first.lit())
    window.press("Clear")
    window.expect("an empty board", lambda shot: not shot.lit())


def draws_and_steps(window: Window) -> None:
    window.keys("f")
    window.still()
    window.drag((790, 380), (832, 380))
    # Under the pointer it would be outlined and named.
    window.xdotool("mousemove", 500, 200)
    row = window.expect("a row of three", is_row)
    window.press("Step")
    window.expect("the blinker upright", is_column)
    upright = window.still()
    assert upright.at(row.cells().centre) != row.at(row.cells().centre), (
        "the middle cell did not age"
    )
    # The button that was just clicked must not take the key as well.
    window.keys("space")
    assert is_row(window.still()), "Space did not step exactly once"


def zooms_and_pans(window: Window) -> None:
    before = window.still().cells()
    window.xdotool("mousemove", *before.centre, "click", "--repeat", 2, 4, "mousemove", 500, 200)
    window.expect("larger cells", lambda shot: shot.cells().width > 1.4 * before.width)
    zoomed = window.still().cells()
    assert abs(zoomed.centre[0] - before.centre[0]) < 6, "the zoom was not about the pointer"
    window.drag((500, 200), (400, 260), button=3)
    panned = window.still().cells()
    assert abs(panned.left - zoomed.left + 100) <= 2 and abs(panned.top - zoomed.top - 60) <= 2


def selects_copies_turns_pastes_and_undoes(window: Window) -> None:
    before = window.still()
    box = before.cells()
    window.xdotool("keydown", "shift")
    window.drag((box.left + 8, box.centre[1]), (box.left + box.width - 8, box.centre[1]))
    window.xdotool("keyup", "shift")
    window.keys("ctrl+c")
    window.still()
    assert "3o!" in window.clipboard(), window.clipboard()
    window.keys("Escape", "ctrl+v", "greater")
    window.click((1000, 300))
    window.xdotool("mousemove", 500, 200)
    pitch = box.width // 3
    window.expect(
        "an upright copy",
        lambda s: all(
            len([1 for x, y in s.lit() if x > 950 and abs(y - 300 - row * pitch) < pitch / 2]) > 50
            for row in (-1, 0, 1)
        ),
    )
    window.keys("ctrl+z")
    window.expect("the paste undone", lambda shot: shot.lit() == before.lit())


def keeps_a_slider_drag_off_the_board(window: Window) -> None:
    window.press("Random")
    slider = window.find("Coverage")
    window.drag(slider.centre, (20, slider.centre[1]))
    window.expect("a soup of 0%", lambda shot: not shot.lit())
    slider = window.find("Speed")
    window.drag(slider.centre, (900, 400))
    assert not window.still().lit(), "dragging from the panel drew on the board"
    window.click((slider.left + slider.width // 4, slider.centre[1]))


def loses_no_keys_round_a_dialog(window: Window) -> None:
    window.keys("ctrl+n")
    # Faster than any frame. The N and R of the search are the board's keys for Random and Reset.
    window.xdotool("key", "--delay", 0, "l", *"thunder")
    window.until("the search", lambda state: names(state).count("Load") == 1)
    window.press("Load")
    window.xdotool("key", "--delay", 0, "F1", "Escape", "space", "space")
    window.until("two steps", lambda it: (it["name"], it["generation"]) == ("Thunderbird", 2))
    window.press("Time")
    window.xdotool("mousemove", *window.find("Go to").centre, "sleep", 0.3, "click", 1)
    window.xdotool("key", "--delay", 0, "7", "ctrl+a", "4", "0", "Return", "space")
    window.until("the jump and a step", lambda state: state["generation"] == 41)


def saves_in_the_chosen_type(window: Window) -> None:
    window.press("File", "Type", "Macrocell (.mc)", "Save as")
    window.still()
    window.xdotool("key", "ctrl+a", "type", "ship")
    window.keys("Return")
    window.until("the save", lambda state: "ship.mc" in (state["notice"] or ""))
    assert (window.home / "ship.mc").read_text().startswith("[M2]")


def builds_a_period_90_stream(window: Window) -> None:
    window.press("Play", "Pattern", "Glider Gun", "Look", "Place")
    window.xdotool("key", "ctrl+a", "type", "37,26")
    window.keys("Return", "bracketleft", "bracketleft", "bracketleft", "3", "x")
    window.click(window.cell(57, 6))
    window.keys("Escape", "Left", "period", "comma", "Escape", "4")
    window.xdotool("mousemove", *window.cell(72, 58))
    window.until("the forecast", lambda state: "then: Oscillator, period 90" in str(state))
    window.click(window.cell(72, 58))
    window.keys("Escape", "ctrl+a")
    window.press("Keep", "Name")
    window.xdotool("type", "Ninety")
    window.keys("Return")
    window.until("the pattern kept", lambda state: "Kept Ninety" in (state["notice"] or ""))
    window.press("Export", "GIF", "Loop one period", "Save it")
    window.still()
    window.xdotool("key", "ctrl+a", "type", "ninety")
    window.keys("Return")
    window.until("the export", lambda state: "ninety.gif" in (state["notice"] or ""))
    assert len(window.run("identify", window.home / "ninety.gif").splitlines()) == 90
    assert (window.home / "lifelab/patterns/Ninety.rle").exists()


def writes_a_word(window: Window) -> None:
    window.press("Play", "Write a word", "Word")
    window.xdotool("type", "Hi")
    window.until(
        "a scatter",
        lambda s: any("spell it" in (w["name"] or "") for w in s["widgets"]),
    )
    window.press("Put it on the board", "Start")
    state = window.until("the word", lambda state: "There it is" in (state["notice"] or ""))
    assert state["generation"] == 2, state


def solves_the_puzzle(window: Window) -> None:
    window.press("Infection", "8x8")
    window.still()
    for step in range(8):
        window.click(window.cell(step, step))
    window.keys("Return")
    window.find("Try again")
    # Beside the middle of each cell, where its step is written, and above the card.
    spots = [window.cell(x + 0.3, y) for x in range(8) for y in range(6)]
    window.expect("a full board", lambda shot: all(is_lit(shot.at(spot)) for spot in spots))
    full = window.still()
    assert len({full.at(spot) for spot in spots}) == 8, "eight steps should have eight colours"


def wanders(window: Window) -> None:
    window.press("Wanderers")
    window.until("the opening scene", lambda state: state["running"] and state["population"] == 100)
    window.press("Clear")
    window.drag(window.cell(10, 15), window.cell(13, 15))
    window.xdotool("mousemove", 150, 20)
    window.expect("one wanderer", lambda shot: 0 < shot.cells().width < 40)
    before = window.still().cells()
    window.keys("space", "space", "space")
    after = window.still().cells()
    assert after.width < 40 and 45 < after.left - before.left < 75


def comes_back_after_a_kill(binary: str, environment: Mapping[str, str]) -> None:
    with Window(binary, environment) as window:
        window.expect("the wanderer again", lambda shot: 0 < shot.cells().width < 40)
        progress = json.loads((window.home / "lifelab/window-1/progress.json").read_text())
        assert progress["records"] == {"8": {"fewest_cells": 8, "most_steps": 7}}, progress
        window.xdotool(
            "search",
            "--name",
            "Lifelab",
            "windowsize",
            100,
            100,
            "sleep",
            1,
            "windowunmap",
            "sleep",
            1,
        )
        window.xdotool("search", "--name", "Lifelab", "windowmap", "windowsize", 1280, 720)
        window.expect(
            "the window survive shrinking and hiding",
            lambda shot: 0 < shot.cells().width < 40,
        )


def play(binary: str, backend: str, overrides: Mapping[str, str]) -> None:
    with x_server() as display:
        environment = display | dict(overrides)
        with Window(binary, environment) as window:
            for scene in (
                opens_running,
                draws_and_steps,
                zooms_and_pans,
                selects_copies_turns_pastes_and_undoes,
                keeps_a_slider_drag_off_the_board,
                loses_no_keys_round_a_dialog,
                saves_in_the_chosen_type,
                builds_a_period_90_stream,
                writes_a_word,
                solves_the_puzzle,
                wanders,
            ):
                scene(window)
                print(f"ok: {backend}: {scene.__name__}", flush=True)
            time.sleep(4)
            assert not window.log.read_text(), window.log.read_text()
        comes_back_after_a_kill(binary, environment)
        print(f"ok: {backend}: comes_back_after_a_kill")


def runs_while_hidden_and_saves_when_interrupted(binary: str) -> None:
    with x_server() as display, Window(binary, display, "glider") as window:
        window.keys("Return")
        window.xdotool("search", "--name", "Lifelab", "windowunmap", "sleep", 10)
        window.process.terminate()
        assert window.process.wait(timeout=30) == 0, window.log.read_text()
        # Far more than it ran while it was in view, and far fewer than ten seconds allow.
        assert window.saved_generation() > 50, window.saved_generation()
        print("ok: runs_while_hidden_and_saves_when_interrupted")


def fits_under_a_window_manager_and_asks_before_losing_work(binary: str) -> None:
    with (
        x_server() as display,
        subprocess.Popen(["openbox"], env=display, stdout=subprocess.DEVNULL) as manager,
    ):
        try:
            # Where the data folder should be, so that nothing can be saved.
            Path(display["XDG_DATA_HOME"], "lifelab").touch()
            time.sleep(1)
            with Window(binary, display) as window:
                window.until("a smaller window", lambda state: state["board"][3] < HEIGHT - 30)
                shell = window.xdotool("getactivewindow", "getwindowgeometry", "--shell")
                assert int(shell.partition("HEIGHT=")[2].split()[0]) < HEIGHT, shell
                window.drag((700, 300), (800, 300))
                window.keys("alt+F4")
                left, top = window.find("Quit anyway").centre
                window.xdotool("getactivewindow", "mousemove", "--window", "%1", left, top)
                window.xdotool("sleep", 0.3, "click", 1)
                assert window.process.wait(timeout=30) == 0, window.log.read_text()
        finally:
            manager.terminate()
    print("ok: fits_under_a_window_manager_and_asks_before_losing_work")


def refuses_plainly(binary: str) -> None:
    with x_server() as display:
        headless = {key: value for key, value in display.items() if key != "DISPLAY"}
        no_driver = display | NO_VULKAN | {"__EGL_VENDOR_LIBRARY_FILENAMES": "none"}
        for environment, cause in (
            (headless, "display"),
            (no_driver, "graphics adapter"),
        ):
            done = subprocess.run(
                [binary],
                env=environment,
                capture_output=True,
                text=True,
                timeout=60,
                check=False,
            )
            assert done.returncode == 2 and done.stderr.count("\n") == 1, done
            assert cause in done.stderr and "lifelab run" in done.stderr, done
            print(f"ok: no {cause}")


if __name__ == "__main__":
    refuses_plainly(sys.argv[1])
    runs_while_hidden_and_saves_when_interrupted(sys.argv[1])
    fits_under_a_window_manager_and_asks_before_losing_work(sys.argv[1])
    play(sys.argv[1], "Vulkan", {"WGPU_BACKEND": "vulkan"})
    play(sys.argv[1], "OpenGL", NO_VULKAN)
