//! A search's result, as it is written to JSON, and how several are joined.

use std::{cmp::Reverse, collections::BTreeMap};

use serde::{Deserialize, Serialize};

use crate::life::{Rule, name_of};

pub const MOST_LONGEST: usize = 10;
/// Further unresolved soups are counted, but not listed.
pub const MOST_UNRESOLVED: usize = 1000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    pub rule: String,
    /// With several ranges: the first one's root and start, and the soups of all.
    #[serde(flatten)]
    pub range: SoupRange,
    /// Only where the soups are not all in one range.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ranges: Vec<SoupRange>,
    /// Commonest first.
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
    /// The first that made one.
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
    /// These two both have this soup.
    Overlap(usize, usize, String),
    /// This result takes a number past what can be counted.
    TooMany(usize),
}

impl Report {
    pub(super) fn new(
        rule: &Rule,
        range: SoupRange,
        objects: Vec<Find>,
        longest: Vec<Lifespan>,
        unresolved: Vec<String>,
    ) -> Self {
        let (rule, ranges) = (rule.to_string(), Vec::new());
        Self { rule, range, ranges, objects, longest, unresolved }.in_order()
    }

    /// The result of searching all their soups at once. There must be at least one.
    pub fn merge(reports: &[Self]) -> Result<Self, MergeError> {
        if let Some(odd) = reports.iter().position(|report| report.rule != reports[0].rule) {
            return Err(MergeError::Rule(odd));
        }
        let (mut ranges, mut soups, mut objects) = (Vec::new(), 0u64, 0u64);
        for (index, report) in reports.iter().enumerate() {
            let too_many = MergeError::TooMany(index);
            for range in report.all_ranges() {
                range.first.checked_add(range.soups).ok_or(too_many.clone())?;
                soups = soups.checked_add(range.soups).ok_or(too_many.clone())?;
                ranges.push((range, index));
            }
            let mut counts = report.objects.iter().map(|find| find.count);
            objects = counts.try_fold(objects, u64::checked_add).ok_or(too_many)?;
        }
        let mut spans: Vec<_> = (ranges.iter())
            .flat_map(|&(range, index)| range.spans().map(move |(from, to)| (from, to, index)))
            .collect();
        spans.sort_by(|a, b| rank(&a.0).cmp(&rank(&b.0)));
        if let Some([a, b]) = spans.array_windows().find(|[a, b]| rank(&b.0) <= rank(&a.1)) {
            return Err(MergeError::Overlap(a.2.min(b.2), a.2.max(b.2), b.0.clone()));
        }

        let mut ranges: Vec<_> = ranges.into_iter().map(|(range, _)| range.clone()).collect();
        ranges.retain(|range| range.soups > 0);
        ranges.sort();
        ranges.dedup_by(|later, earlier| {
            let follows =
                later.root == earlier.root && later.first == earlier.first + earlier.soups;
            earlier.soups += if follows { later.soups } else { 0 };
            follows
        });
        let range = SoupRange { soups, ..ranges.first().unwrap_or(&reports[0].range).clone() };
        let ranges = if ranges.len() > 1 { ranges } else { Vec::new() };
        Ok(Self { range, ranges, ..Self::of_shares(reports) })
    }

    /// Joins what the threads of one search found. Each gives the range of the whole.
    pub fn of_shares(shares: &[Self]) -> Self {
        let mut finds = BTreeMap::<&str, Find>::new();
        for find in shares.iter().flat_map(|share| &share.objects) {
            let known = finds.entry(&find.apgcode).or_insert(Find { count: 0, ..find.clone() });
            known.count += find.count;
            if rank(&find.soup) < rank(&known.soup) {
                known.soup = find.soup.clone();
            }
        }
        // An earlier release may have known fewer names.
        if let Ok(rule) = shares[0].rule.parse() {
            for find in finds.values_mut() {
                find.name = name_of(&find.apgcode, &rule).map(String::from).or(find.name.take());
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

    fn in_order(mut self) -> Self {
        self.objects.sort_by(|a, b| (b.count, &a.apgcode).cmp(&(a.count, &b.apgcode)));
        self.longest.sort_by(|a, b| {
            (Reverse(a.lifespan), rank(&a.soup)).cmp(&(Reverse(b.lifespan), rank(&b.soup)))
        });
        self.longest.truncate(MOST_LONGEST);
        self.unresolved.sort_by(|a, b| rank(a).cmp(&rank(b)));
        self.unresolved.truncate(MOST_UNRESOLVED);
        self
    }
}

impl SoupRange {
    /// The first and last names of each length. Soup 23 of the root `a1` is soup 123 of `a`, so
    /// ranges are compared by their names.
    fn spans(&self) -> impl Iterator<Item = (String, String)> {
        (1..=20).filter_map(|digits| {
            let least = if digits == 1 { 0 } else { 10u128.pow(digits - 1) };
            let first = least.max(self.first.into());
            let end = 10u128.pow(digits).min(u128::from(self.first) + u128::from(self.soups));
            (first < end)
                .then(|| (format!("{}{first}", self.root), format!("{}{}", self.root, end - 1)))
        })
    }
}

/// Puts the soups of one root in the order of their numbers.
fn rank(soup: &str) -> (&str, usize, &str) {
    (soup.trim_end_matches(|c: char| c.is_ascii_digit()), soup.len(), soup)
}
