//! What passes, what fails, and what the report says.

use super::*;
use crate::life::job::Job;

/// Two pairs of them have one width, and one pair has one size.
const SHAPES: [(&str, &str); 5] = [
    ("Block", "++++/+oo+/+oo+/++++"),
    ("Beehive", "++++++/++oo++/+o++o+/++oo++/++++++"),
    ("Beacon", "++++++/+oo+++/+o++++/++++o+/+++oo+/++++++"),
    ("Toad", "++++++/++++++/++ooo+/+ooo++/++++++/++++++"),
    ("Blinker", BLINKER),
];

fn shapes() -> [Rows; 5] {
    SHAPES.map(|(_, start)| rows(start))
}

#[test]
fn the_first_wrong_board_is_shown_beside_the_right_one() {
    let report = checked("+++/ooo/+++", "+o+\n+o+\n+o+\n\n+++\noo+\n++o\n", &every(1));
    let expected = [
        "Generation 2 is wrong (board 2, line 5): 2 cells differ, marked [ ].",
        "",
        " Printed      Right",
        " +  +  +      +  +  +",
        " o  o [+]     o  o [o]",
        " +  + [o]     +  + [+]",
        "",
        "No known mistake explains the whole printout.",
    ];
    assert_eq!(report.to_string().lines().collect::<Vec<_>>(), expected);
    let wrong = difference(report);
    assert_eq!(wrong.cells(), [Point::new(2, 1), Point::new(2, 2)]);
    let fate = crate::lab::fate::explain(&wrong.before.unwrap(), Point::new(2, 1)).1;
    assert_eq!(fate, "3 neighbours: is born");
}

#[test]
fn a_large_board_is_shown_round_its_first_difference() {
    let start = vec!["+".repeat(100); 50].join("/");
    let mut board = rows(&start);
    board[40][70] = true;
    let report = checked(&start, &printout(&[board]), &every(1)).to_string();
    assert!(
        report.contains("[o]") && report.contains("(rows 20 to 49, columns 60 to 79)"),
        "{report}"
    );
}

#[test]
fn the_start_alone_does_not_pass() {
    let block = SHAPES[0].1;
    let headed = format!("Generation 0\n{}", printout(&[rows(block)]));
    for (start, text) in [(START, printout(&[rows(START)])), (block, headed)] {
        assert!(checked(start, &text, &every(1)).summary().starts_with("No step was checked"));
    }
    for text in [printout(&[rows(block)]), printed(block, &[Bug::LessThan], 100, 20)] {
        assert!(!try_check(&[], &text, &every(20)).unwrap().passes());
    }
}

#[test]
fn a_printout_that_stops_early_says_where() {
    let one = printed(BLINKER, &[], 20, 20);
    let trace = "Exception in thread \"main\" java.lang.Error: 5\n\tat Life.main(Life.java:10)\n";
    for end in ["", "\n+ + + + +\n+ + + + +\n", "\n+ + + + +\n+ + \n"] {
        let report = checked(BLINKER, &format!("{one}{end}{trace}"), &homework());
        let expected = "The printout stops at generation 20 (line 5), before generation 100.";
        assert_eq!((report.passes(), &report.summary()[..]), (false, expected));
    }
    let five = printed(BLINKER, &[], 100, 20);
    assert!(checked(BLINKER, &five, &Options { generations: Some(119), ..homework() }).passes());
    let headed =
        |word, step| String::from_iter((0..5).map(|n| format!("{word} {}\n{one}", n * step)));
    assert!(!checked(BLINKER, &headed("Generation", 20), &homework()).passes());
    assert!(checked(BLINKER, &headed("Step", 1), &homework()).passes());
}

#[test]
fn a_pass_says_that_doing_nothing_would_have_passed() {
    let text =
        String::from_iter(SHAPES.map(|(_, start)| printed(start, &[Bug::DropsResult], 100, 20)));
    let report = try_check(&shapes(), &text, &homework()).unwrap();
    assert!(report.details(Audience::CommandLine)[0].contains("never updating the board"));
    let untested = untested(report);
    assert!(untested.contains(&Mistake::NeverUpdates) && !untested.contains(&Mistake::ShortLoops));
}

#[test]
fn a_pass_names_only_the_forms_of_a_mistake_that_would_have_passed() {
    let sample = "+++++++/++o++++/+++o+++/+ooo+++/+++++++/+++++++";
    assert!(!checked(sample, &printed(sample, &[Bug::Modulo], 100, 20), &homework()).passes());
    let report = checked(sample, &printed(sample, &[], 100, 20), &homework());
    let could_pass = &report.details(Audience::Window)[0];
    assert!(could_pass.contains("wrapping only"), "{could_pass}");
    assert!(!could_pass.contains("wrapping the edges"), "{could_pass}");
}

#[test]
fn a_far_generation_is_reached_by_skipping_cycles() {
    let one_step = printed(BLINKER, &[], 1, 1);
    assert!(checked(BLINKER, &one_step, &every(1_000_000_000_001)).passes());
    let wrong = difference(checked(BLINKER, &one_step, &every(1_000_000_000_000)));
    assert_eq!((wrong.generation, wrong.cells().len()), (1_000_000_000_000, 4));
    assert_eq!(wrong.diagnosis.interval, Some(1));
}

#[test]
fn the_window_is_told_of_no_flags() {
    let report = checked(START, &printed(START, &[], 12, 3), &Options::default());
    let advice = ["A right program that prints every 3rd generation gives these boards."];
    assert_eq!(report.details(Audience::Window), advice);
}

#[test]
fn each_section_is_checked_with_or_without_titles() {
    for (has_titles, has_start, gap) in
        [(true, true, "\n\n"), (false, true, "\n\n"), (false, false, "\n"), (true, false, "\n")]
    {
        let text = |bug: Bug, culprit: &str| {
            let sections = SHAPES.map(|(name, start)| {
                let bugs = if name == culprit { vec![bug] } else { Vec::new() };
                let mut boards = grow(&rows(start), &bugs, 100, 20);
                if has_start {
                    boards.insert(0, rows(start));
                }
                let title = if has_titles { format!("== {name} ==\n") } else { String::new() };
                format!("{title}{}\n", printout(&boards)).replace("\n\n", gap)
            });
            sections.concat()
        };
        let mut choices_of_starts = vec![shapes().to_vec()];
        if has_start {
            // With no starts, each section's first board is its start.
            choices_of_starts.push(Vec::new());
        }
        for starts in &choices_of_starts {
            let report = try_check(starts, &text(Bug::Aliases, ""), &homework()).unwrap();
            assert!(report.summary().contains("in 5 sections are right"), "{report}");
            for (section, name) in [(2, "Beacon"), (3, "Toad")] {
                let wrong =
                    difference(try_check(starts, &text(Bug::LessThan, name), &homework()).unwrap());
                assert_eq!((wrong.place.section, wrong.generation), (section, 20));
                assert_eq!(wrong.place.title, has_titles.then(|| name.into()));
            }
        }
    }
}

#[test]
fn a_missing_section_fails_and_an_extra_one_is_an_error() {
    let sections = SHAPES.map(|(name, start)| format!("{name}\n{}", printed(start, &[], 100, 20)));
    let report = try_check(&shapes(), &sections[..3].concat(), &homework()).unwrap();
    assert!(report.summary().ends_with("before section 4 of 5."), "{report}");
    for first in [0, 2] {
        let error =
            try_check(&shapes()[first..=first], &sections[first..first + 2].concat(), &homework());
        assert!(error.unwrap_err().to_string().contains("a section that has no start"));
    }
}

#[test]
fn strict_points_at_the_first_character_that_differs() {
    let text = printed(BLINKER, &[], 100, 20);
    let options = Options { strict: true, ..homework() };
    for same in [text.clone(), text.replace("\n\n", "\n"), text.replace('\n', "\r\n")] {
        assert!(checked(BLINKER, &same, &options).passes());
    }
    for (changed, place) in [
        (text.replace('\n', " \n"), (1, 10)),
        (text.replace(' ', ""), (1, 2)),
        (text.replace(' ', "  "), (1, 3)),
        (text.replace('o', "O"), (3, 3)),
        (text.replace('o', "\x1b[1mo"), (3, 3)),
        (text.replace("\n\n", "\nNext\n"), (6, 1)),
        (format!("Generation 20\n{text}"), (1, 1)),
    ] {
        let report = checked(BLINKER, &changed, &options);
        assert!(!report.passes() && !report.to_string().contains('\x1b'));
        assert_eq!(report.misprint.map(|at| (at.line, at.column)), Some(place), "{changed}");
    }
}

#[test]
fn a_check_can_be_done_in_slices_and_cancelled() {
    let starts = [universe(&rows(START))];
    let options = every(1);
    let text = printed(START, &[Bug::Modulo], 3, 1);
    let progress = Progress::default();
    let mut job = Job::new(check(&starts, &text, &options, &progress), progress.clone());
    assert!((0..20).all(|_| job.poll(web_time::Instant::now()).is_none()));
    progress.cancel();
    let result = job.poll(web_time::Instant::now());
    assert!(matches!(result, Some(Err(CheckError::Limit(life::Error::Cancelled)))));
}
