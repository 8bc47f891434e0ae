"""The page round the game."""

from playwright.sync_api import Route
from tab import Visitor

KEPT = "navigator.serviceWorker.ready.then(() => caches.keys())"


def paints_before_the_game_arrives(visitor: Visitor) -> None:
    held: list[Route] = []
    visitor.context.route("**/module.bin", lambda route: held.append(route))
    page = visitor.page()
    with page.expect_request("**/module.bin"):
        page.goto(visitor.site.url)
    assert page.get_by_text("Loading").is_visible() and page.locator("progress").is_visible()
    held[0].abort()
    page.get_by_text("could not be loaded").wait_for()
    visitor.faults.clear()


def says_that_it_needs_webgl2(visitor: Visitor) -> None:
    visitor.context.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
    page = visitor.page()
    page.goto(visitor.site.url)
    page.get_by_text("needs WebGL2").wait_for()


def makes_do_with_less_memory(visitor: Visitor) -> None:
    visitor.context.add_init_script("""
        WebAssembly.instantiateStreaming = () => Promise.reject(new RangeError('Out of memory'));
        const instantiate = WebAssembly.instantiate;
        WebAssembly.instantiate = async (...all) => {
            const made = await instantiate(...all);
            window.memory = made.instance.exports.memory;
            return made;
        };
    """)
    tab = visitor.open("#pattern=glider")
    tab.expect("the glider", population=5)
    grow = "() => { try { memory.grow(8192); } catch (error) { return error.name; } }"
    assert tab.page.evaluate(grow) == "RangeError", "it may still take more than 512 MiB"


def picks_up_a_new_version_and_plays_offline(visitor: Visitor) -> None:
    asked: list[str] = []
    visitor.context.on("request", lambda request: asked.append(request.url))
    tab = visitor.open("#pattern=glider")
    tab.page.evaluate(KEPT)

    (game,) = visitor.site.folder.glob("game-*")
    game.rename(game.with_name("game-new"))
    for name in ("index.html", "service-worker.js"):
        file = visitor.site.folder / name
        file.write_text(file.read_text().replace(game.name, "game-new"))
    tab.reload()
    assert "game-new" in tab.page.content()
    only_new = [f"lifelab:{visitor.site.url}:game-new"]
    tab.expect("only the new version kept", lambda _: tab.page.evaluate(KEPT) == only_new)

    visitor.site.stop()
    visitor.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")
    tab.page.close()
    offline = visitor.open()
    offline.expect("the glider, offline", name="Glider")
    offline.drop_file("row.rle", "x = 3, y = 1\n3o!")
    offline.expect("a file opened by a worker, offline", population=3)
    strangers = [url for url in asked if not url.startswith(visitor.site.url)]
    assert asked and not strangers, strangers


SCENES = (
    paints_before_the_game_arrives,
    says_that_it_needs_webgl2,
    makes_do_with_less_memory,
    picks_up_a_new_version_and_plays_offline,
)
