use super::{lamps, run, start};
use crate::{
    circuit::{Console, Fitting, Formulas, Switch, compile, grid::PERIOD, latch},
    life::{Strip, Universe},
};

fn flip(switch: &Switch, universe: &mut Universe) {
    let (erased, added) = switch.flip(universe).unwrap();
    universe.paint(erased.strips().iter().map(|&strip| Strip { state: 0, ..strip })).unwrap();
    universe.paint(added.strips().iter().copied()).unwrap();
}

#[test]
fn a_switch_can_be_read_and_flipped_in_any_generation() {
    let circuit = compile(&Formulas::parse("lamp = a").unwrap(), &[]);
    let switch = &circuit.console.switches[0];
    let mut untouched = start(&circuit);
    run(&mut untouched, circuit.generation);
    for _ in 0..PERIOD {
        run(&mut untouched, 1);
        let mut universe = untouched.clone();
        for is_on in [true, false] {
            assert_ne!(switch.is_on(&universe), is_on);
            flip(switch, &mut universe);
            run(&mut universe, circuit.generation.next_multiple_of(PERIOD));
            assert_eq!(lamps(&circuit, &universe), [is_on]);
        }
        assert_eq!(universe.population(), untouched.population(), "the flips left debris");
    }
}

#[test]
fn a_latch_remembers_which_switch_was_on_last() {
    let circuit = latch(&[]);
    let [clear, set] = &circuit.console.switches[..] else { panic!("a latch has two switches") };
    let mut universe = start(&circuit);
    for (switch, is_lit) in [(set, true), (set, true), (clear, false), (clear, false)] {
        flip(switch, &mut universe);
        run(&mut universe, circuit.generation);
        for _ in 0..100 {
            run(&mut universe, PERIOD);
            assert_eq!(lamps(&circuit, &universe), [is_lit]);
        }
    }
}

#[test]
fn a_console_is_read_as_it_is_written_and_only_within_its_limits() {
    let lines = [
        "Lifelab input: 160,-200 a",
        "Lifelab lamp: 900,1200,64,64 carry out",
        "Lifelab wire: 40,80 400,440",
        "Lifelab display: 5000,7000,2400,2400 8x3 pitch=7680 period=368640",
    ];
    let mut console = Console::default();
    for line in lines {
        console.add(Fitting::read(line).unwrap());
    }
    assert_eq!(console.lines(), lines);

    for line in [
        "Lifelab input: a",
        "Lifelab lamp: 0,0,1000000,1 wide",
        "Lifelab display: 0,0,9,9 8x8 pitch=0 period=1",
        "Lifelab display: 0,0,9,9 8x8 pitch=9 period=0",
        "Lifelab display: 0,0,9,9 999x999 pitch=9 period=1",
    ] {
        assert!(Fitting::read(line).is_none(), "{line}");
    }
}
