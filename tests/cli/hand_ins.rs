//! `lifelab mark`.

use serde_json::Value;

use super::{SAMPLES, lifelab, lifelab_in};

#[test]
fn a_hand_in_is_marked_in_each_form() {
    let text = lifelab("mark week-1.assignment ada-1.handin", "").printed();
    let row =
        "Ada Lovelace      7  3 stars     1 star      answered    unsolved    3 stars     blank";
    assert!(text.contains(row), "{text}");

    let csv = lifelab("mark week-1.assignment ada-1.handin --csv", "").printed();
    let row =
        "Ada Lovelace,marked,3,7,3,1,The middle one: it has four neighbours.,0,3,,,ada-1.handin";
    assert_eq!(csv.lines().nth(1), Some(row));

    let json = lifelab("mark week-1 ada-1.handin --json", "").printed();
    let json: Value = serde_json::from_str(&json).unwrap();
    assert_eq!(json["stars"], 7);
    assert_eq!(json["tasks"][3]["title"], "Rub out the block");
    assert_eq!(json["tasks"][3]["result"], "unsolved");
}

#[test]
fn a_bad_file_does_not_stop_the_others_and_a_claimed_result_is_ignored() {
    let folder = tempfile::tempdir().unwrap();
    let sample = |name| std::fs::read_to_string(format!("{SAMPLES}/{name}")).unwrap();
    let boastful = sample("ada-1.handin").replace("\"4,2\"", "\"4,2\", \"result\": \"solved\"");
    std::fs::write(folder.path().join("ada.handin"), boastful).unwrap();
    std::fs::write(folder.path().join("bo.handin"), &sample("ada-1.handin")[..90]).unwrap();
    std::fs::write(folder.path().join("set.assignment"), sample("week-1.assignment")).unwrap();

    let finished = lifelab_in(&folder, "mark set.assignment .", "");
    assert_eq!(finished.code, Some(1));
    assert!(finished.out.contains("unsolved") && finished.out.contains("bo.handin: it is damaged"));
    assert!(finished.out.ends_with("1 pupil, 1 file not marked\n"), "{}", finished.out);
}

#[test]
fn the_assignment_has_to_come_first() {
    let finished = lifelab("mark ada-1.handin week-1.assignment", "");
    assert_eq!(finished.code, Some(2));
    assert!(finished.errors.contains("has to come first"));
}
