//! Why a cell lives or dies, in words.

use crate::life::{LifeLike, MAX_AGE, Point, Rect, Rule, Universe, number::counted};

/// Under a rule that sees further, looking up every neighbour would hold up the frame.
const MAX_EXPLAINED_RANGE: i64 = 50;

const DEAD: u8 = 0;
const ALIVE: u8 = 1;

/// What the cell is now, and what its neighbours will make of it.
pub fn explain(universe: &Universe, cell: Point) -> (String, String) {
    let rule = universe.rule();
    if rule.range() > MAX_EXPLAINED_RANGE {
        return (condition(universe, cell), format!("sees {} cells away", rule.range()));
    }
    let state_at = |offset: Point| match universe.topology().resolve(cell + offset) {
        Some(neighbour) => universe.state(neighbour),
        None => DEAD,
    };
    let state = universe.state(cell);
    let next = rule.next_state(universe.generation(), cell, state_at);
    if rule.has_colours() {
        let fate = if next == state {
            "stays as it is".into()
        } else {
            format!("next: {}", rule.state_name(next))
        };
        return (rule.state_name(state).into(), fate);
    }

    let neighbours = rule.neighbours(cell).into_iter();
    let count = neighbours.filter(|&offset| state_at(offset) == ALIVE).count() as u32;
    let is_infection = rule == Rule::INFECTION;
    let fate = match (state, next) {
        (DEAD, DEAD) if is_infection => "stays healthy",
        (DEAD, _) if is_infection => "catches it",
        _ if is_infection => "stays infected",
        (DEAD, DEAD) => "stays empty",
        (DEAD, _) => "is born",
        (ALIVE, ALIVE) => "survives",
        (ALIVE, _) => rule.life_like().map_or("dies", |rule| cause_of_death(rule, count)),
        (_, DEAD) => "is gone next, whatever they do",
        _ => "goes on dying, whatever they do",
    };
    let noun = if is_infection { "infected neighbour" } else { "neighbour" };
    (condition(universe, cell), format!("{}: {fate}", counted(count, noun)))
}

fn condition(universe: &Universe, cell: Point) -> String {
    let mut state = [DEAD];
    let mut age = [0];
    universe.sample(Rect::spanning(cell, cell), &mut state, Some(&mut age));
    let is_infection = universe.rule() == Rule::INFECTION;
    match (state[0], age[0]) {
        (DEAD, _) if is_infection => "healthy".into(),
        (DEAD, _) => "empty".into(),
        (ALIVE, _) if !universe.ages_known() => "alive".into(),
        (ALIVE, MAX_AGE) => format!("alive for {MAX_AGE} generations or more"),
        (ALIVE, age) if is_infection => {
            let steps_ago = u64::from(age) - 1;
            format!("infected at step {}", universe.generation().saturating_sub(steps_ago))
        }
        (ALIVE, age) => format!("alive for {}", counted(age, "generation")),
        _ => "dying".into(),
    }
}

fn cause_of_death(rule: &LifeLike, count: u32) -> &'static str {
    // The number of neighbours in each arrangement that lets a cell survive.
    let mut survivable = Vec::new();
    for arrangement in 0..=u8::MAX {
        if rule.next(ALIVE, arrangement) == ALIVE {
            survivable.push((arrangement & rule.neighbourhood().mask()).count_ones());
        }
    }
    if survivable.is_empty() {
        "dies, as every cell does under this rule"
    } else if survivable.iter().all(|&enough| count < enough) {
        "dies of loneliness"
    } else if survivable.iter().all(|&bearable| count > bearable) {
        "dies of overcrowding"
    } else if survivable.contains(&count) {
        "dies, because of how they are arranged"
    } else {
        "dies, because the rule spares no cell with that many"
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Cells, Shape, Size, Topology};

    #[test]
    fn fates_are_told_in_plain_words() {
        let walled = Topology::Walled(Size::fixed(4, 4));
        let torus = Topology::Torus(Size::fixed(4, 4));
        for (picture, rule, topology, words) in [
            ("oo.o/oo/", Rule::LIFE, walled, "3 neighbours: survives"),
            ("oo.o/oo/", Rule::LIFE, torus, "4 neighbours: dies of overcrowding"),
            ("oo", Rule::LIFE, walled, "1 neighbour: dies of loneliness"),
            (".o/oo", Rule::LIFE, walled, "3 neighbours: is born"),
            (".o/oo", Rule::INFECTION, walled, "2 infected neighbours: catches it"),
            (".o/.o", Rule::INFECTION, walled, "1 infected neighbour: stays healthy"),
            (
                "oo/o",
                Rule::BRIANS_BRAIN,
                walled,
                "2 neighbours: dies, as every cell does under this rule",
            ),
        ] {
            let universe =
                Universe::with_shape(rule, topology, &Shape::Cells(Cells::drawn(picture))).unwrap();
            assert_eq!(explain(&universe, Point::ZERO).1, words);
        }
    }
}
