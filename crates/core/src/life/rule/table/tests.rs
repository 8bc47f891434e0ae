use super::*;
use crate::life::{Cells, Random, Topology, reference};

const SETTINGS: &str =
    "@RULE Test\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n";

fn population_after(text: &str, generations: u64) -> u64 {
    let rule = Table::read("Test", text).unwrap();
    reference::run(&Cells::drawn("o"), rule, Topology::Open, generations).population()
}

#[test]
fn a_table_and_a_tree_run_as_in_golly() {
    let table = format!(
        "{SETTINGS}var p={{1,2}}\nvar q={{0,p}}\n0,p,0,0,0,p\n1 q 0 0 0 2 # blanks\n2,p,p,p,p,0,9\n"
    );
    assert_eq!([2, 10].map(|generations| population_after(&table, generations)), [8, 92]);
    let nodes = "1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 5\n4 5 4\n5 6 7";
    assert_eq!(
        population_after(&format!("@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=9\n{nodes}"), 3),
        4
    );
}

/// An item of a line: one of three states, or one of four variables.
const ITEMS: [(&str, &[u8]); 7] = [
    ("0", &[0]),
    ("1", &[1]),
    ("2", &[2]),
    ("a", &[2, 1]),
    ("b", &[0, 1, 2]),
    ("c", &[0, 2]),
    ("d", &[1, 0]),
];

/// Tries each line with each choice of its variables, in each of `orders`.
fn plainly(lines: &[Vec<usize>], orders: &[Vec<usize>], cells: &[u8]) -> u8 {
    for line in lines {
        // Each choice gives one value to each of the variables a, b, c and d.
        for choice in 0..2 * 3 * 2 * 2 {
            let picks = [0, 0, 0, choice % 2, choice / 2 % 3, choice / 6 % 2, choice / 12];
            let value = |item: usize| ITEMS[item].1[picks[item]];
            let uses = |item: usize| line.iter().filter(|&&other| other == item).count();
            let takes = |item: usize, state: u8| match uses(item) {
                1 => ITEMS[item].1.contains(&state),
                _ => value(item) == state,
            };
            let fits = |order: &Vec<usize>| {
                order.iter().zip(&cells[1..]).all(|(&place, &state)| takes(line[1 + place], state))
            };
            if takes(line[0], cells[0]) && orders.iter().any(fits) {
                return value(line[cells.len()]);
            }
        }
    }
    cells[0]
}

#[test]
fn random_tables_agree_with_trying_each_line_in_turn() {
    let mut random = Random::new(7);
    let mut below = |limit: usize| random.word() as usize % limit;
    let turns = |size: usize, count: usize, reflects: bool| -> Vec<Vec<usize>> {
        let mut orders = Vec::new();
        for start in (0..size).step_by(size / count) {
            orders.push((0..size).map(|i| (start + i) % size).collect());
            if reflects {
                orders.push((0..size).map(|i| (start + size - i) % size).collect());
            }
        }
        orders
    };
    // The numbers of four digits in base 4 in which no digit repeats.
    let is_order = |order: &Vec<usize>| (0..4).all(|place| order.contains(&place));
    let permutations =
        (0..256).map(|n| (0..4).map(|i| n >> (2 * i) & 3).collect()).filter(is_order).collect();
    for (neighbourhood, symmetries, orders) in [
        ("vonNeumann", "permute", permutations),
        ("vonNeumann", "reflect_horizontal", turns(4, 1, true)),
        ("Moore", "none", turns(8, 1, false)),
        ("Moore", "rotate4reflect", turns(8, 4, true)),
        ("Moore", "rotate8", turns(8, 8, false)),
        ("hexagonal", "rotate3", turns(6, 3, false)),
        ("hexagonal", "rotate6reflect", turns(6, 6, true)),
        ("oneDimensional", "reflect", turns(2, 2, false)),
    ] {
        let inputs = orders[0].len() + 1;
        let mut lines = vec![vec![0; inputs + 1]];
        for _ in 0..40 {
            let mut line: Vec<usize> = (0..inputs).map(|_| below(ITEMS.len())).collect();
            line.push([below(3), line[below(inputs)]][below(2)]);
            lines.push(line);
        }
        let spelt = lines.iter().map(|line| {
            line.iter().map(|&item| ITEMS[item].0).collect::<Vec<_>>().join(",") + "\n"
        });
        let text = format!(
            "@TABLE\nn_states:3\nneighborhood:{neighbourhood}\nsymmetries:{symmetries}\nvar a={{2,1}}\nvar b={{0,1,2}}\nvar c={{0,2}}\nvar d={{1,0}}\n{}",
            spelt.collect::<String>()
        );
        let table = Table::compile("Test", &text).unwrap();
        let Section { heading, lines: lines_read } = &sections(&text)[0];
        let (_, _, case_list) = transitions::cases(*heading, lines_read).unwrap();
        let cases = case_list.indexed(3, inputs).unwrap();
        for _ in 0..300 {
            let cells: Vec<u8> = (0..inputs).map(|_| below(3) as u8).collect();
            let expected = plainly(&lines, &orders, &cells);
            assert_eq!(
                table.diagram().unwrap().walk(cells.iter().copied()),
                expected,
                "{symmetries} {cells:?}"
            );
            assert_eq!(cases.first_match(cells.iter().copied()).unwrap_or(cells[0]), expected);
        }
    }
}

#[test]
fn the_whole_file_is_kept_but_for_control_characters() {
    let text = format!(
        "{SETTINGS}010001\n@ICONS\nXPM\n@COLORS\n0 0 9 0 0 19\n9 1 1 1\n1 1 2 3 red\n@NAMES\n2 the \x1b[1mend\n"
    );
    let rule = Table::read("Test", &text.replace("@TABLE", "Prose.\n@TABLE")).unwrap();
    assert_eq!([1, 2].map(|state| rule.colour(state).unwrap()), [[1, 2, 3], [0, 0, 19]]);
    assert_eq!([1, 2].map(|state| rule.state_name(state)), ["state 1", "the  [1mend"]);
    let source = rule.source().unwrap();
    assert!(source.contains("XPM") && source.contains("Prose") && !source.contains('\x1b'));
    assert_eq!(Table::read("Test", source).unwrap(), rule);
}

#[test]
fn a_control_character_means_the_space_that_it_is_saved_as() {
    let read = |gap: &str| {
        let text = format!("{SETTINGS}var a={{0,{gap}1}}\n0,1,0,0,{gap}a,1\n");
        Table::read("Test", &text).unwrap()
    };
    assert_eq!(read("\x18"), read(" "));
    assert_eq!(read("\x18").source(), read(" ").source());
}

#[test]
fn a_malformed_file_gets_its_line_and_the_cause() {
    let table = |rest: &str| format!("{SETTINGS}{rest}");
    let tree = |nodes: &str| format!("@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=2\n{nodes}");
    let wide: String = (0..4)
        .map(|i| {
            format!(
                "var v{i}={{{}}}\n",
                (0..200).map(|n| n.to_string()).collect::<Vec<_>>().join(",")
            )
        })
        .collect();
    let huge =
        format!("@TABLE\nn_states:200\nneighborhood:Moore\n{wide}1,v0,v0,v1,v1,v2,v2,v3,v3,2");
    for (text, line, cause) in [
        ("@RULE Test\nProse".into(), 1, "no @TABLE or @TREE"),
        ("@TABLE\nn_states:1".into(), 2, "2 to 256"),
        ("@TABLE\n0,1,0,0,0,1".into(), 2, "n_states"),
        ("@TABLE\nn_states:2\nneighborhood:square".into(), 3, "vonNeumann"),
        (table("symmetries:rotate8"), 6, "no symmetries called rotate8"),
        (table("0,1,0,0,1"), 6, "6 items"),
        (table("\n0,1,0,0,0,3"), 7, "no state 3"),
        (table("0,z,0,0,0,1"), 6, "z is neither"),
        (table("var a={1,2}\n0,1,0,0,0,a"), 7, "any of several"),
        (table("0,1,0,0,0,1\nn_states:2"), 7, "must come before"),
        (table("0,0,0,0,0,1"), 2, "empty space"),
        (huge, 8, "1,000,000"),
        (tree("1 0 1"), 1, "1 nodes follow"),
        (tree("1 0 2\n2 0 0"), 5, "no state 2"),
        (tree("1 0 1\n3 0 0"), 6, "one level down"),
        (tree("1 0 1\n2 0 0"), 6, "level 5"),
    ] {
        let error = Table::read("Test", &text).unwrap_err();
        assert!(error.line == line && error.why.contains(cause), "{text:.200}: {error}");
    }
}

#[test]
fn slips_that_golly_lets_pass_mean_what_they_plainly_say() {
    let clean = "@TABLE\nn_states:3\nneighborhood:vonNeumann\nvar a={1,2}\n0,a,0,0,0,1\n";
    for (right, slip) in [
        ("2}", "2]"),
        ("2}", "2)"),
        ("2}", "2"),
        ("0,1\n", "0,1;\n"),
        ("0,1\n", "0,1 // note: it spreads\n"),
        ("n_states:3", "N_States:3 states"),
        ("var", "Var"),
    ] {
        let rule = Table::read("Test", &clean.replace(right, slip)).unwrap();
        let north_is_two = |offset| if offset == Point::new(0, -1) { 2 } else { 0 };
        assert_eq!(rule.next_state(0, Point::ZERO, north_is_two), 1, "{slip}");
    }
}
