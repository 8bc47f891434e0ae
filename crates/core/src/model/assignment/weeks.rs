//! The four assignments that come with Lifelab, embedded from `assets/assignments`.
//!
//! A change to one of them changes its id, and hand-ins for the old one then need the old file.

use std::sync::LazyLock;

use super::Assignment;

const FILES: [&str; 4] = [
    include_str!("../../../assets/assignments/week-1.assignment"),
    include_str!("../../../assets/assignments/week-2.assignment"),
    include_str!("../../../assets/assignments/week-3.assignment"),
    include_str!("../../../assets/assignments/week-4.assignment"),
];

pub fn all() -> &'static [Assignment] {
    static WEEKS: LazyLock<[Assignment; 4]> = LazyLock::new(|| {
        FILES.map(|file| serde_json::from_str(file).expect("the tests open every week"))
    });
    &*WEEKS
}

/// The assignment with a name from `week-1` to `week-4`.
pub fn find(name: &str) -> Option<&'static Assignment> {
    let number: usize = name.strip_prefix("week-")?.parse().ok()?;
    all().get(number.checked_sub(1)?)
}
