"""Rules beyond Life, which have no folders to come from in a browser."""

import zipfile
from pathlib import Path

from tab import Visitor

CARRIED = Path(__file__).resolve().parents[2] / "tests/samples/carried-rule-1.rle"


def opens_a_zip_and_keeps_its_table(visitor: Visitor) -> None:
    pattern, heading, rule = CARRIED.read_text().partition("@RULE")
    bundle = visitor.site.folder / "runner.zip"
    with zipfile.ZipFile(bundle, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("runner.rle", pattern)
        archive.writestr("Runner.rule", heading + rule)
    tab = visitor.open_empty()
    tab.open_file(bundle)
    tab.expect("the runner", population=2)
    tab.keys("Space")
    tab.expect("a step", generation=1)
    tab.reload()
    tab.expect("the runner again", generation=1, population=2)
    # Under Life these two cells would die.
    tab.keys("Space", "Space", "Space")
    tab.expect("its table", generation=4, population=2)


def explores_rules(visitor: Visitor) -> None:
    tab = visitor.open("#pattern=block")
    for control in ("Board", "Rule", "Survives with 3", "Use on my board"):
        tab.click(control)
    tab.keys("Space")
    tab.expect("a block that starves", generation=1, population=0)
    for name, generation, population in (("snowflake", 30, 1789), ("langtons-ant", 11000, 834)):
        tab = visitor.open(f"#pattern={name}")
        tab.click("Time")
        tab.fill("Go to", str(generation))
        tab.keys("Enter")
        tab.expect(name, generation=generation, population=population)


SCENES = (opens_a_zip_and_keeps_its_table, explores_rules)
