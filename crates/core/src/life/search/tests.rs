use std::{collections::BTreeMap, ops::Range, thread};

use super::*;
use crate::life::{
    census::{census, plain},
    identify,
    job::finish,
};

const ROOT: &str = "k_lifelab";

fn search(rule: &Rule, root: &str, soups: Range<u64>) -> Report {
    let range = SoupRange { root: root.into(), first: soups.start, soups: soups.end - soups.start };
    Team::new(rule.clone(), SoupSymmetry::NONE, range, 1).search(&Progress::default()).unwrap()
}

fn counts(report: &Report) -> BTreeMap<String, u64> {
    report.objects.iter().map(|find| (find.apgcode.clone(), find.count)).collect()
}

fn universe(rule: &Rule, soup: u64) -> Universe {
    let shape = Shape::Cells(named_soup(&format!("{ROOT}{soup}")));
    Universe::with_shape(rule.clone(), Topology::Open, &shape).unwrap()
}

/// Each soup's objects must be the plain census's, and its lifespan that of an ordinary census.
fn compare(rule: &str, soups: Range<u64>) {
    let rule: Rule = rule.parse().unwrap();
    let progress = Progress::default();
    let mut searcher = Searcher::new(&rule, ROOT, SoupSymmetry::NONE).unwrap();
    for soup in soups {
        searcher.found.clear();
        searcher.longest.clear();
        finish(searcher.search(soup, &progress)).unwrap();
        let range = SoupRange { root: ROOT.into(), first: soup, soups: 1 };
        let fast = finish(searcher.report(range, &progress)).unwrap();
        let ordinary = finish(census(&universe(&rule, soup), 100_000, &progress)).unwrap();
        assert_eq!(fast.longest[0].lifespan, ordinary.generation, "{rule} soup {soup}");
        // The plain census cannot count what grows.
        if !fast.objects.iter().any(|find| find.apgcode.starts_with('y')) {
            let late = 2 * ordinary.generation + 4000;
            let slow = plain::census(&named_soup(&searcher.name(soup)), &rule, late);
            assert_eq!(counts(&fast), slow, "{rule} soup {soup}");
        }
    }
}

#[test]
fn soup_by_soup_it_agrees_with_a_plain_census() {
    compare("B3/S23", 0..150);
    compare("B36/S23", 0..30);
    compare("B3/S238", 0..20);
}

#[test]
#[ignore = "takes minutes"]
fn soup_by_soup_it_agrees_with_a_plain_census_at_length() {
    compare("B3/S23", 150..10_000);
}

#[test]
fn a_thousand_soups_leave_what_lifelib_counts() {
    let found = search(&Rule::LIFE, ROOT, 0..1000);
    assert_eq!(found.objects.iter().map(|find| find.count).sum::<u64>(), 20_296);
    let commonest =
        found.objects.iter().take(14).map(|find| (find.count, find.name.as_deref().unwrap()));
    let known = [
        (6241, "Block"),
        (5862, "Blinker"),
        (3327, "Beehive"),
        (1723, "Glider"),
        (1021, "Loaf"),
        (927, "Boat"),
        (592, "Ship"),
        (205, "Pond"),
        (200, "Tub"),
        (68, "Long boat"),
        (50, "Toad"),
        (32, "Ship-tie"),
        (14, "Barge"),
        (12, "Beacon"),
    ];
    assert_eq!(commonest.collect::<Vec<_>>(), known);
}

#[test]
fn the_longest_are_the_longest_by_identify() {
    let lifespan = |soup| {
        let verdict = finish(identify(&universe(&Rule::LIFE, soup), 100_000, &Progress::default()));
        Lifespan { soup: format!("{ROOT}{soup}"), lifespan: verdict.unwrap().since().unwrap() }
    };
    let mut all: Vec<_> = (0..60).map(lifespan).collect();
    all.sort_by_key(|one| std::cmp::Reverse(one.lifespan));
    assert_eq!(search(&Rule::LIFE, ROOT, 0..60).longest, all[..10]);
}

#[test]
fn parts_merge_into_the_whole_in_any_order() {
    let [a, b, c] = [0..9, 9..120, 120..200].map(|soups| search(&Rule::LIFE, ROOT, soups));
    let whole = search(&Rule::LIFE, ROOT, 0..200);
    let gapped = Report::merge(&[c, a]).unwrap();
    assert_eq!(gapped.range.soups, 89);
    assert_eq!(gapped.ranges.len(), 2);
    assert_eq!(Report::merge(&[b, gapped]), Ok(whole));
}

#[test]
fn a_search_that_is_stopped_reports_one_unbroken_range() {
    let endless = SoupRange { root: ROOT.into(), first: 5, soups: 1 << 40 };
    let team = Team::new(Rule::LIFE, SoupSymmetry::NONE, endless, 3);
    let started = Progress::default();
    let stopped = thread::scope(|scope| {
        let search = scope.spawn(|| team.search(&started));
        while started.reached() < 100 {
            thread::yield_now();
        }
        team.stop();
        search.join().unwrap().unwrap()
    });
    assert_eq!(stopped, search(&Rule::LIFE, ROOT, 5..5 + stopped.range.soups));
}

#[test]
fn a_soup_is_not_merged_twice_under_two_roots() {
    let short = search(&Rule::LIFE, "a", 120..125);
    let long = search(&Rule::LIFE, "a1", 23..30);
    assert_eq!(
        Report::merge(&[short.clone(), long]),
        Err(MergeError::Overlap { earlier: 0, later: 1, soup: "a123".into() })
    );
    assert!(Report::merge(&[short, search(&Rule::LIFE, "a1", 25..30)]).is_ok());
}

#[test]
fn rules_that_explode_are_refused_and_others_are_not() {
    let check =
        |rule: &str| finish(Searcher::check_rule(&rule.parse().unwrap(), &Progress::default()));
    for rule in ["B2/S", "B3/S12345", "B34/S34"] {
        assert!(check(rule).unwrap_err().to_string().contains("explodes"), "{rule}");
    }
    for rule in ["B3/S23", "B3678/S34678", "B3/S2-i34q", "23/3/4"] {
        assert_eq!(check(rule), Ok(()), "{rule}");
    }
}
