//! Why a cell lives or dies, in words.

use crate::life::{LifeLike, MAX_AGE, Point, Rect, Rule, Universe};

const MAX_EXPLAINED_RANGE: i64 = 50;

/// What the cell is now, and what its neighbours will make of it.
pub fn explain(universe: &Universe, cell: Point) -> (String, String) {
    let (rule, state) = (universe.rule(), universe.state(cell));
    let at = |offset: Point| {
        universe.topology().resolve(cell + offset).map_or(0, |at| universe.state(at))
    };
    // Looking up each of a million neighbours would hold up the frame.
    if rule.range() > MAX_EXPLAINED_RANGE {
        return (condition(universe, cell), format!("sees {} cells away", rule.range()));
    }
    let next = rule.next_state(universe.generation(), cell, at);
    if rule.has_colours() {
        let fate = if next == state {
            "stays as it is".into()
        } else {
            format!("next: {}", rule.state_name(next))
        };
        return (rule.state_name(state).into(), fate);
    }
    let count = rule.neighbours(cell).into_iter().filter(|&offset| at(offset) == 1).count() as u32;

    let infection = rule == Rule::INFECTION;
    let fate = match (state, next) {
        (0, 0) if infection => "stays healthy",
        (0, _) if infection => "catches it",
        _ if infection => "stays infected",
        (0, 0) => "stays empty",
        (0, _) => "is born",
        (1, 1) => "survives",
        (1, _) => rule.life_like().map_or("dies", |rule| cause_of_death(rule, count)),
        (_, 0) => "is gone next, whatever they do",
        _ => "goes on dying, whatever they do",
    };
    let kind = if infection { "infected " } else { "" };
    let plural = if count == 1 { "" } else { "s" };
    (condition(universe, cell), format!("{count} {kind}neighbour{plural}: {fate}"))
}

fn condition(universe: &Universe, cell: Point) -> String {
    let (mut state, mut age) = ([0], [0]);
    universe.sample(Rect::spanning(cell, cell), &mut state, Some(&mut age));
    let infection = universe.rule() == Rule::INFECTION;
    match (state[0], age[0]) {
        (0, _) => if infection { "healthy" } else { "empty" }.into(),
        (1, _) if !universe.ages_known() => "alive".into(),
        (1, MAX_AGE) => format!("alive for {MAX_AGE} generations or more"),
        (1, age) if infection => {
            format!("infected at step {}", universe.generation().saturating_sub(u64::from(age) - 1))
        }
        (1, 1) => "alive for 1 generation".into(),
        (1, age) => format!("alive for {age} generations"),
        _ => "dying".into(),
    }
}

fn cause_of_death(rule: &LifeLike, count: u32) -> &'static str {
    let survival = (0..=u8::MAX).filter(|&arrangement| rule.next(1, arrangement) == 1);
    let counts: Vec<u32> = survival
        .map(|arrangement| (arrangement & rule.neighbourhood().mask()).count_ones())
        .collect();
    match (counts.iter().min(), counts.iter().max()) {
        (Some(&least), _) if count < least => "dies of loneliness",
        (_, Some(&most)) if count > most => "dies of overcrowding",
        (None, _) => "dies, as every cell does under this rule",
        _ if counts.contains(&count) => "dies, because of how they are arranged",
        _ => "dies, because the rule spares no cell with that many",
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Cells, Shape, Size, Topology};

    #[test]
    fn fates_are_told_in_plain_words() {
        let (walled, torus) =
            (Topology::Walled(Size::fixed(4, 4)), Topology::Torus(Size::fixed(4, 4)));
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
