"""Finding patterns, which a worker does."""

from tab import Tab, Visitor, texts

from scenes.touching import Hand

TAKE = "Put it on the board"


def sees(tab: Tab, words: str) -> None:
    tab.expect(words, lambda state: words in texts(state))


def finds_a_parent_that_outlasts_a_reload(visitor: Visitor) -> None:
    tab = visitor.open("#pattern=beehive")
    for control in ("Back", "Find out", "More generations"):
        tab.click(control)
    sees(tab, "The fewest possible in this box is 4 cells")
    tab.click(TAKE)
    tab.expect("the grandparent", population=4)
    tab.click("Undo")
    tab.expect("the beehive", population=6)
    tab.click("Redo")
    tab.expect("the grandparent", population=4)
    tab.reload()
    tab.click("Step")
    tab.click("Step")
    tab.expect("the beehive", generation=2, population=6)


def writes_a_word_with_a_finger(visitor: Visitor) -> None:
    tab = visitor.open("#pattern=block")
    hand = Hand(tab)
    hand.tap("Play")
    hand.tap("Write a word")
    hand.tap("Word")
    tab.keys("Control+a")
    tab.page.keyboard.insert_text("Margaret")
    sees(tab, "Margaret")
    sees(tab, "spell it 2 generations later")
    hand.tap(TAKE)
    tab.expect("the scatter", name="A hidden word")


ON_A_PHONE = (writes_a_word_with_a_finger,)
SCENES = (finds_a_parent_that_outlasts_a_reload, *ON_A_PHONE)
