//! A search's result, as it is written to JSON, and how several are joined.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::symmetry::SoupSymmetry;
use crate::life::{Rule, name_of};

/// How many of the longest-lived soups are listed.
pub const MOST_LONGEST: usize = 10;
/// Further unresolved soups are counted, but not listed.
pub const MOST_UNRESOLVED: usize = 1000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    pub rule: String,
    /// Releases that knew no symmetries did not write one.
    #[serde(default)]
    pub symmetry: SoupSymmetry,
    /// The soups that were searched. If there are several ranges, this has the first one's root and
    /// start, and the number of soups in all of them.
    #[serde(flatten)]
    pub range: SoupRange,
    /// Each range, if there are several. Otherwise this is empty.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ranges: Vec<SoupRange>,
    /// The objects found, commonest first.
    pub objects: Vec<Find>,
    pub longest: Vec<Lifespan>,
    pub unresolved: Vec<String>,
}

/// The soups whose names are `root` and a number, from `first` on.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SoupRange {
    pub root: String,
    pub first: u64,
    pub soups: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Find {
    pub apgcode: String,
    pub count: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The name of the first soup that made such an object.
    pub soup: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lifespan {
    pub soup: String,
    pub lifespan: u64,
}

/// Results are numbered in the order that they were given, from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MergeError {
    /// This result's rule is not the first one's.
    Rule(usize),
    /// This result's symmetry is not the first one's.
    Symmetry(usize),
    /// Two results both have this soup.
    Overlap { earlier: usize, later: usize, soup: String },
    /// This result takes a number past what can be counted.
    TooMany(usize),
}

impl Report {
    pub(super) fn new(
        rule: &Rule,
        symmetry: SoupSymmetry,
        range: SoupRange,
        objects: Vec<Find>,
        longest: Vec<Lifespan>,
        unresolved: Vec<String>,
    ) -> Self {
        let rule = rule.to_string();
        Self { rule, symmetry, range, ranges: Vec::new(), objects, longest, unresolved }.in_order()
    }

    /// The result of searching all their soups at once. There must be at least one.
    pub fn merge(reports: &[Self]) -> Result<Self, MergeError> {
        if let Some(odd) = reports.iter().position(|report| report.rule != reports[0].rule) {
            return Err(MergeError::Rule(odd));
        }
        if let Some(odd) = reports.iter().position(|it| it.symmetry != reports[0].symmetry) {
            return Err(MergeError::Symmetry(odd));
        }
        let soups = total_soups(reports)?;
        check_no_overlap(reports)?;
        let mut ranges = joined_ranges(reports);
        let first_range = ranges.first().unwrap_or(&reports[0].range);
        let range = SoupRange { soups, ..first_range.clone() };
        if ranges.len() == 1 {
            ranges.clear();
        }
        Ok(Self { range, ranges, ..Self::of_shares(reports) })
    }

    /// Joins what the threads of one search found. Each gives the range of the whole.
    pub fn of_shares(shares: &[Self]) -> Self {
        let mut finds = BTreeMap::<&str, Find>::new();
        for find in shares.iter().flat_map(|share| &share.objects) {
            let known = finds.entry(&find.apgcode).or_insert(Find { count: 0, ..find.clone() });
            known.count += find.count;
            if soup_order(&find.soup) < soup_order(&known.soup) {
                known.soup = find.soup.clone();
            }
        }
        // An earlier release may have known fewer names.
        if let Ok(rule) = shares[0].rule.parse() {
            for find in finds.values_mut() {
                if let Some(name) = name_of(&find.apgcode, &rule) {
                    find.name = Some(name.into());
                }
            }
        }
        let joined = Self {
            objects: finds.into_values().collect(),
            longest: shares.iter().flat_map(|share| share.longest.clone()).collect(),
            unresolved: shares.iter().flat_map(|share| share.unresolved.clone()).collect(),
            ..shares[0].clone()
        };
        joined.in_order()
    }

    pub fn all_ranges(&self) -> &[SoupRange] {
        if self.ranges.is_empty() { std::slice::from_ref(&self.range) } else { &self.ranges }
    }

    /// Sorts each list, and cuts it to its length.
    fn in_order(mut self) -> Self {
        self.objects.sort_by(|a, b| b.count.cmp(&a.count).then_with(|| a.apgcode.cmp(&b.apgcode)));
        self.longest.sort_by(|a, b| {
            let by_name = || soup_order(&a.soup).cmp(&soup_order(&b.soup));
            b.lifespan.cmp(&a.lifespan).then_with(by_name)
        });
        self.longest.truncate(MOST_LONGEST);
        self.unresolved.sort_by(|a, b| soup_order(a).cmp(&soup_order(b)));
        self.unresolved.truncate(MOST_UNRESOLVED);
        self
    }
}

/// The soups in all the reports. It also makes sure that no count will overflow when they are joined.
fn total_soups(reports: &[Report]) -> Result<u64, MergeError> {
    let mut soups = 0;
    let mut objects = 0;
    for (index, report) in reports.iter().enumerate() {
        let sum = |a: u64, b: u64| a.checked_add(b).ok_or(MergeError::TooMany(index));
        for range in report.all_ranges() {
            sum(range.first, range.soups)?;
            soups = sum(soups, range.soups)?;
        }
        for find in &report.objects {
            objects = sum(objects, find.count)?;
        }
    }
    Ok(soups)
}

/// Soups whose names are all of one length.
struct Span {
    first: String,
    last: String,
    /// The index of the report that has them.
    report: usize,
}

/// Soup 23 of the root `a1` is soup 123 of the root `a`, so ranges are compared by their names.
fn check_no_overlap(reports: &[Report]) -> Result<(), MergeError> {
    let mut spans = Vec::new();
    for (index, report) in reports.iter().enumerate() {
        for range in report.all_ranges() {
            spans.extend(spans_of(range, index));
        }
    }
    spans.sort_by(|a, b| soup_order(&a.first).cmp(&soup_order(&b.first)));
    for [a, b] in spans.array_windows() {
        if soup_order(&b.first) <= soup_order(&a.last) {
            return Err(MergeError::Overlap {
                earlier: a.report.min(b.report),
                later: a.report.max(b.report),
                soup: b.first.clone(),
            });
        }
    }
    Ok(())
}

/// Cuts a range wherever its numbers gain a digit.
fn spans_of(range: &SoupRange, report: usize) -> Vec<Span> {
    let name = |number: u64| format!("{}{number}", range.root);
    let end = range.first + range.soups;
    let mut spans = Vec::new();
    let mut first = range.first;
    while first < end {
        let digits = first.to_string().len() as u32;
        let next = 10u64.saturating_pow(digits).min(end);
        spans.push(Span { first: name(first), last: name(next - 1), report });
        first = next;
    }
    spans
}

/// The ranges of all the reports in order, with those that follow each other made into one.
fn joined_ranges(reports: &[Report]) -> Vec<SoupRange> {
    let mut ranges: Vec<&SoupRange> = reports.iter().flat_map(Report::all_ranges).collect();
    ranges.retain(|range| range.soups > 0);
    ranges.sort();
    let mut joined: Vec<SoupRange> = Vec::new();
    for range in ranges {
        match joined.last_mut() {
            Some(last) if last.root == range.root && last.first + last.soups == range.first => {
                last.soups += range.soups;
            }
            _ => joined.push(range.clone()),
        }
    }
    joined
}

/// A key that sorts the soups of one root in the order of their numbers.
fn soup_order(soup: &str) -> (&str, usize, &str) {
    let without_number = soup.trim_end_matches(|c: char| c.is_ascii_digit());
    (without_number, soup.len(), soup)
}
