"""Building with the tools."""

import io

from PIL import Image
from tab import Visitor, texts


def builds_a_period_90_stream(visitor: Visitor) -> None:
    tab = visitor.open("#pattern=glider-gun")
    tab.click("Look")
    tab.fill("Place", "37, 26")
    tab.keys("Enter")
    tab.frames(4)
    tab.keys("[", "[", "[", "3", "x")
    tab.click(tab.cell(57, 6))
    tab.expect("two guns", population=72)
    tab.keys("Escape", "ArrowLeft", ".", ",", "Escape", "4")
    tab.page.mouse.move(*tab.cell(72, 58))
    tab.expect("the forecast", lambda state: "then: Oscillator, period 90" in texts(state))
    tab.click(tab.cell(72, 58))
    tab.expect("the eater", population=79)
    tab.keys("Escape", "Control+a")
    tab.click("Keep")
    tab.fill("Name", "Ninety")
    tab.keys("Enter")
    tab.expect_notice("Kept Ninety")
    for control in ("Export", "GIF", "Loop one period"):
        tab.click(control)
    with Image.open(io.BytesIO(tab.downloaded("Save it")[1])) as gif:
        assert getattr(gif, "n_frames", 0) == 90
    tab.reload()
    tab.keys("l")
    tab.click("My patterns")
    tab.expect("the kept pattern", lambda state: "Ninety" in texts(state))


SCENES = (builds_a_period_90_stream,)
