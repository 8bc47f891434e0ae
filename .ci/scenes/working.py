"""The workers, and what happens when they fail."""

import re

from tab import State, Tab, Visitor, texts

HIDE = """hidden => {
    // A headless browser's tabs are never hidden, so the page is told that it is, and gets no frames.
    Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
    window.held ??= [];
    window.askForFrame ??= requestAnimationFrame;
    window.requestAnimationFrame = hidden ? callback => held.push(callback) : askForFrame;
    if (!hidden) held.splice(0).forEach(callback => requestAnimationFrame(callback));
}"""


def start_endless_jump(tab: Tab) -> None:
    # This rule grows without end and never repeats, so the jump cannot finish.
    tab.drop_file("endless.rle", "x = 4, y = 3, rule = B34/S234\nb3o$2obo$bo!")
    tab.expect("the seed", population=7, jobs=[])
    tab.click("Time")
    tab.fill("Go to", "1e9")
    tab.keys("Enter")
    tab.expect("the jump under way", lambda state: "Advancing" in texts(state))


def keeps_the_board_when_a_worker_dies(visitor: Visitor) -> None:
    tab = visitor.open("#pattern=block")
    deaths = {
        "ran out of memory": "new WebAssembly.RuntimeError('unreachable')",
        "because of a bug": "new TypeError('the scene broke it')",
    }
    for message, error in deaths.items():
        start_endless_jump(tab)
        for worker in tab.page.workers:
            worker.evaluate(f"() => {{ performance.now = () => {{ throw {error}; }}; }}")
        tab.expect_notice(message)
        tab.expect("the board as it was", generation=0, population=7, jobs=[])
        for worker in tab.page.workers:
            worker.evaluate("delete performance.now")
    assert all("the scene broke it" in fault for fault in visitor.faults), visitor.faults
    visitor.faults.clear()
    tab.fill("Go to", "500")
    tab.keys("Enter")
    tab.expect("a jump by a new worker", generation=500)


def says_when_the_workers_cannot_be_loaded_and_tries_again(visitor: Visitor) -> None:
    (module,) = visitor.site.folder.glob("game-*/worker/module.bin")
    aside = module.rename(module.with_suffix(".aside"))
    tab = visitor.open("#pattern=acorn")
    tab.click("Step")
    tab.expect("a step, which needs no worker", generation=1)
    tab.click("Time")
    tab.fill("Go to", "1e6")
    tab.keys("Enter")
    tab.expect_notice("could not be loaded")
    aside.rename(module)
    tab.fill("Go to", "1e6")
    tab.keys("Enter")
    tab.expect("the acorn's end", generation=1_000_000, population=633)
    visitor.faults.clear()


def soups(state: State) -> int:
    found = re.search(r"([\d,]+) soups,", texts(state))
    return int(found[1].replace(",", "")) if found else 0


def searches_on_every_core_and_in_a_hidden_tab(visitor: Visitor) -> None:
    visitor.context.add_init_script("""
        window.begun = [];
        window.slices = 0;
        const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = function (message, ...rest) {
            if (message.kind?.endsWith('SearchSoups')) {
                begun.push(this);
                this.addEventListener('message', () => slices += 1);
            }
            post.call(this, message, ...rest);
        };
    """)
    tab = visitor.open("#pattern=block")
    for button in ("Census", "Soup search", "Search"):
        tab.click(button)
    before = soups(tab.expect("some soups", soups))
    assert tab.evaluate("new Set(begun).size === Math.min(navigator.hardwareConcurrency, 16)")

    tab.page.evaluate(HIDE, True)
    tab.wait(1000)
    tab.evaluate("slices = 0")
    tab.expect("slices while hidden", lambda _: tab.evaluate("slices") > 20)
    tab.page.evaluate(HIDE, False)
    tab.expect("more soups", lambda state: soups(state) > before)


SCENES = (
    keeps_the_board_when_a_worker_dies,
    says_when_the_workers_cannot_be_loaded_and_tries_again,
    searches_on_every_core_and_in_a_hidden_tab,
)
