use super::{lamps, run, start};
use crate::{
    circuit::{Formulas, compile, grid::PERIOD},
    life::Random,
};

const NAMES: [&str; 4] = ["a", "b", "c", "d"];
/// Bit `n` of an input's truth table is its value in case `n`.
const TABLES: [u16; 4] = [0xaaaa, 0xcccc, 0xf0f0, 0xff00];

/// An expression with this many operators, and its truth table.
fn random_expression(gates: u64, random: &mut Random) -> (String, u16) {
    if gates == 0 {
        let input = random.below(4) as usize;
        return (NAMES[input].into(), TABLES[input]);
    }
    let operator = random.below(4);
    if operator == 0 {
        let (text, table) = random_expression(gates - 1, random);
        return (format!("not {text}"), !table);
    }
    let on_the_left = random.below(gates);
    let (left, left_table) = random_expression(on_the_left, random);
    let (right, right_table) = random_expression(gates - 1 - on_the_left, random);
    match operator {
        1 => (format!("({left} and {right})"), left_table & right_table),
        2 => (format!("({left} or {right})"), left_table | right_table),
        _ => (format!("({left} xor {right})"), left_table ^ right_table),
    }
}

/// Checks that the lamps show their `tables` in this case, through a whole period.
#[track_caller]
fn check(text: &str, tables: &[u16], case: u32) {
    let is_true = |table: u16| table >> case & 1 == 1;
    let inputs = NAMES.into_iter().zip(TABLES);
    let switched_on: Vec<&str> = inputs.filter(|input| is_true(input.1)).map(|it| it.0).collect();
    let circuit = compile(&Formulas::parse(text).unwrap(), &switched_on);
    let expected: Vec<bool> = tables.iter().map(|&table| is_true(table)).collect();

    let mut universe = start(&circuit);
    run(&mut universe, circuit.generation);
    let settled = universe.population();
    for _ in 0..PERIOD {
        assert_eq!(lamps(&circuit, &universe), expected, "{text} with {switched_on:?}");
        run(&mut universe, 1);
    }
    assert_eq!(universe.population(), settled, "{text} is still changing");
}

#[test]
fn random_formulas_follow_their_truth_tables() {
    let mut random = Random::new(1982);
    for gates in [1, 3, 6] {
        let (first, first_table) = random_expression(gates, &mut random);
        let (second, second_table) = random_expression(gates / 2, &mut random);
        for case in 0..16 {
            check(&format!("x = {first}; y = {second}"), &[first_table, second_table], case);
        }
    }
}

#[test]
fn formulas_of_fifty_gates_work() {
    let mut random = Random::new(50);
    for _ in 0..2 {
        let (text, table) = random_expression(50, &mut random);
        check(&format!("x = {text}"), &[table], random.below(16) as u32);
    }
}

#[test]
fn not_binds_most_and_or_least_and_formulas_use_each_other() {
    let [a, b, c, _] = TABLES;
    let y = a | (b ^ (!c & a));
    for case in 0..8 {
        check("x = y\r\ny = a OR b xor not c and a;z = x and x", &[y, y, y], case);
    }
}

fn refusal(text: &str) -> String {
    Formulas::parse(text).unwrap_err().to_string()
}

#[test]
fn a_faulty_formula_is_pointed_at() {
    assert_eq!(
        refusal("x = a; größe = a && b"),
        "formula 2, column 12: write `and` in place of `&`\n   größe = a && b\n             ^"
    );
    for (text, start) in [
        (" ", "formula 1, column 1: write a formula"),
        ("a and b", "formula 1, column 3: a formula starts with a name"),
        ("x = a and", "formula 1, column 10: the formula ends"),
        ("x = a b", "formula 1, column 7: expected `and`"),
        ("x = or b", "formula 1, column 5: expected a name"),
        ("x = a and (b or c", "formula 1, column 11: this bracket is never closed"),
        ("x = a)", "formula 1, column 6: this bracket closes nothing"),
        ("x = a or 1", "formula 1, column 10: a formula has no constants"),
        ("x = 2a", "formula 1, column 5: a name starts with a letter"),
        ("x = a\nx = b", "formula 2, column 1: `x` already has a formula"),
        ("x = y\ny = not x", "formula 2, column 9: `x` depends on itself"),
    ] {
        assert!(refusal(text).starts_with(start), "{}", refusal(text));
    }
    assert!(!refusal("x = \x1b[31m").contains('\x1b'));
}

#[test]
fn an_oversized_formula_is_refused_where_it_passes_the_limit() {
    let chain = |gates: usize| format!("x = a{}", " or b".repeat(gates));
    assert!(Formulas::parse(&chain(500)).is_ok());
    let message = refusal(&chain(100_000));
    assert!(message.starts_with("formula 1, column 2507: a circuit has at most 500 gates"));
    assert!(message.len() < 300);

    assert!(refusal(&format!("x = {}", "(".repeat(100_000))).contains("200 brackets"));
    let inputs: Vec<String> = (0..65).map(|index| format!("a{index}")).collect();
    assert!(refusal(&format!("x = {}", inputs.join(" or "))).contains("64 inputs"));
    assert!(refusal(&(inputs.join(" = b;") + " = b")).contains("64 outputs"));
}
