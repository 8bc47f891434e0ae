//! The rules that go by a name.

use std::sync::LazyLock;

use super::{Rule, Table};

/// A rule that the window lists.
#[derive(Clone, Copy, Debug)]
pub struct NamedRule {
    pub name: &'static str,
    pub notation: &'static str,
    pub group: &'static str,
    pub about: &'static str,
}

const fn named(
    group: &'static str,
    name: &'static str,
    notation: &'static str,
    about: &'static str,
) -> NamedRule {
    NamedRule { name, notation, group, about }
}

const LIKE_LIFE: &str = "Like Life";
const FADING: &str = "Fading cells";
const WIDE: &str = "Other neighbours";
const MACHINES: &str = "Machines";
const MARKS: &str = "Life with marks";

/// In the order that the window lists them.
pub const NAMED_RULES: &[NamedRule] = &[
    named(
        LIKE_LIFE,
        "Life",
        "B3/S23",
        "Conway's own: born with three neighbours, survives with two or three.",
    ),
    named(LIKE_LIFE, "HighLife", "B36/S23", "Life, with a small pattern that copies itself."),
    named(LIKE_LIFE, "Seeds", "B2/S", "Nothing survives, yet almost everything explodes."),
    named(
        LIKE_LIFE,
        "Day & Night",
        "B3678/S34678",
        "Holes in a full board behave as cells on an empty one do.",
    ),
    named(
        LIKE_LIFE,
        "Life without Death",
        "B3/S012345678",
        "Nothing dies, so it grows blots and ladders.",
    ),
    named(LIKE_LIFE, "Maze", "B3/S12345", "Grows corridors, and then keeps still."),
    named(LIKE_LIFE, "2x2", "B36/S125", "Patterns made of 2x2 blocks stay made of blocks."),
    named(LIKE_LIFE, "Morley", "B368/S245", "Soups die down fast, and leave slow spaceships."),
    named(LIKE_LIFE, "Diamoeba", "B35678/S5678", "Large diamonds with restless edges."),
    named(LIKE_LIFE, "Replicator", "B1357/S1357", "Every pattern turns into copies of itself."),
    named(LIKE_LIFE, "tlife", "B3/S2-i34q", "Life, but where the neighbours stand matters too."),
    named(
        LIKE_LIFE,
        "AntiLife",
        "B0123478/S01234678",
        "Life's negative. The cells shown are holes in a full plane.",
    ),
    named(
        FADING,
        "Brian's Brain",
        "/2/3",
        "A cell fires, rests, and is ready again. Nearly everything flies.",
    ),
    named(FADING, "Star Wars", "345/2/4", "Ships stream round fixed fortresses."),
    named(FADING, "Fireworks", "2/13/21", "Bursts that fade through twenty stages."),
    named(
        WIDE,
        "Infection",
        "B234/S01234V",
        "Two infected neighbours out of four infect a cell for good.",
    ),
    named(WIDE, "Hex Life", "B2o/S2m34H", "Six neighbours each, on a honeycomb."),
    named(WIDE, "Snowflake", "B1/S0123456H", "On hexagons, one cell grows into a snowflake."),
    named(
        WIDE,
        "Bosco",
        "R5,C0,M1,S34..58,B34..45,NM",
        "Each cell sees five cells away, and hollow bugs crawl out.",
    ),
    named(
        WIDE,
        "Majority",
        "R4,C0,M1,S41..81,B41..81,NM",
        "Each cell sides with most of the 81 round it.",
    ),
    named(WIDE, "Rule 30", "W30", "Each row follows from the one above. One cell gives chaos."),
    named(
        WIDE,
        "Rule 110",
        "W110",
        "Each row follows from the one above, and that is enough to compute.",
    ),
    named(MACHINES, "WireWorld", "WireWorld", "Electrons run along wires that you draw."),
    named(
        MACHINES,
        "Langton's Ant",
        "Langtons-Ant",
        "An ant turns and flips cells, and at last builds a highway.",
    ),
    named(
        MACHINES,
        "JvN29",
        "JvN29",
        "John von Neumann's arrows and junctions, which can build more of them.",
    ),
    named(MACHINES, "Nobili32", "Nobili32", "Von Neumann's rule, with signals that can cross."),
    named(MACHINES, "Hutton32", "Hutton32", "Von Neumann's rule, with arms that steer themselves."),
    named(MARKS, "LifeHistory", "LifeHistory", "Life that shows every cell that it has touched."),
    named(MARKS, "LifeSuper", "LifeSuper", "Life with 26 states, for marks and coloured trails."),
    named(
        MARKS,
        "LifeInvestigator",
        "LifeInvestigator",
        "Life with fixed cells that kill, feed or blink.",
    ),
];

/// More names that people write in files, which the window does not list.
const OTHER_NAMES: &[(&str, &str)] = &[
    ("Conway", "B3/S23"),
    ("Conway's Life", "B3/S23"),
    ("Conway's Game of Life", "B3/S23"),
    ("Conway++", "B3/S234c"),
    ("DryLife", "B37/S23"),
    ("Pedestrian Life", "B38/S23"),
    ("EightLife", "B3/S238"),
    ("HoneyLife", "B38/S238"),
    ("LowDeath", "B368/S238"),
    ("Pseudo Life", "B357/S238"),
    ("DotLife", "B3/S023"),
    ("LowLife", "B3/S13"),
    ("Flock", "B3/S12"),
    ("34 Life", "B34/S34"),
    ("LongLife", "B345/S5"),
    ("Move", "B368/S245"),
    ("Mazectric", "B3/S1234"),
    ("Coral", "B3/S45678"),
    ("Amoeba", "B357/S1358"),
    ("Anneal", "B4678/S35678"),
    ("Assimilation", "B345/S4567"),
    ("Coagulations", "B378/S235678"),
    ("Stains", "B3678/S235678"),
    ("Walled Cities", "B45678/S2345"),
    ("Vote", "B5678/S45678"),
    ("Fredkin", "B1357/S02468"),
    ("Gnarl", "B1/S1"),
    ("Serviettes", "B234/S"),
    ("Live Free or Die", "B2/S0"),
    ("LeapLife", "B2n3/S23-q"),
    ("Just Friends", "B2-a/S12"),
    ("tHighLife", "B36/S2-i34q"),
    ("Snowflakes", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e"),
    ("Frogs", "12/34/3"),
    ("Sticks", "3456/2/6"),
    ("Bombers", "345/24/25"),
    ("Bosco's Rule", "R5,C0,M1,S34..58,B34..45,NM"),
];

/// Names in the window's list that mean another rule in LifeViewer.
pub const DISPUTED: [&str; 2] = ["Hex Life", "Majority"];

/// Every name that Lifelab knows, with its rule's notation.
pub fn all_names() -> impl Iterator<Item = (&'static str, &'static str)> {
    let listed = NAMED_RULES.iter().map(|rule| (rule.name, rule.notation));
    listed.chain(OTHER_NAMES.iter().copied())
}

/// The built-in rule file of this name.
pub fn table(name: &str) -> Option<Rule> {
    static WIREWORLD: LazyLock<Rule> =
        LazyLock::new(|| Table::built_in(include_str!("../../../assets/rules/WireWorld.rule")));
    static ANT: LazyLock<Rule> =
        LazyLock::new(|| Table::built_in(include_str!("../../../assets/rules/Langtons-Ant.rule")));
    match name {
        "WireWorld" => Some(WIREWORLD.clone()),
        "Langtons-Ant" => Some(ANT.clone()),
        _ => None,
    }
}
