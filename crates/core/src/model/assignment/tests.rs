use super::*;
use crate::{
    life::{Cells, Point, Rect},
    model::{Route, campaign::levels, exercises},
};

const SITE: &str = "https://example.org/life/";
const SAMPLE: &[u8] = include_bytes!("../../../../../tests/samples/week-1.assignment");
const SAMPLE_HAND_IN: &[u8] = include_bytes!("../../../../../tests/samples/ada-1.handin");
const SAMPLE_LINKS: &[u8] = include_bytes!("../../../../../tests/samples/class-links-1.txt");

fn only(bytes: impl AsRef<[u8]>) -> Result<Paper, String> {
    let mut papers = paper::read_all(bytes.as_ref());
    assert_eq!(papers.len(), 1);
    papers.remove(0)
}

fn row(length: i64) -> Cells {
    (0..length).map(|x| Point::new(x, 0)).collect()
}

fn first_task(classwork: &mut Classwork) -> TaskPlace {
    TaskPlace { assignment: classwork.add(weeks::all()[0].clone()), task: 0 }
}

fn merged(first: &Classwork, second: &Classwork) -> Classwork {
    let mut both = first.clone();
    both.merge(second.clone());
    both
}

#[test]
fn the_samples_of_version_1_open_and_belong_together() {
    let Ok(Paper::Assignment(assignment)) = only(SAMPLE) else { panic!() };
    let Ok(Paper::HandIn(hand_in)) = only(SAMPLE_HAND_IN) else { panic!() };
    assert_eq!(hand_in.assignment, assignment.id());
    assert_eq!(hand_in.pupil(), "Ada Lovelace");
    let linked = paper::read_all(SAMPLE_LINKS);
    assert_eq!(linked, [Ok(Paper::Assignment(assignment)), Ok(Paper::HandIn(hand_in))]);
}

#[test]
fn a_paper_survives_editors_and_mail() {
    let paper = only(SAMPLE_HAND_IN).unwrap();
    let file = String::from_utf8(paper.to_file()).unwrap();
    let from_notepad = format!("\u{feff}{}", file.replace('\n', "\r\n"));
    let in_utf16: Vec<u8> = from_notepad.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let link = paper.to_link(SITE).unwrap();
    let mailed = format!("Here it is: {}\r\n> {}\r\nThanks Ada", &link[..70], &link[70..]);
    let page = format!("<p><a href=\"{link}\">{link}</a></p>");
    for form in [from_notepad.into_bytes(), in_utf16, mailed.into_bytes(), page.into_bytes()] {
        assert_eq!(only(form), Ok(paper.clone()));
    }
}

#[test]
fn a_link_survives_a_saved_mail_and_a_mail_filter() {
    let paper = only(SAMPLE_HAND_IN).unwrap();
    let link = paper.to_link(SITE).unwrap();
    let (first, second) = link.split_at(70);
    let first = first.replace('=', "=3D");
    let saved = format!("Content-Transfer-Encoding: quoted-printable\r\n\r\n{first}=\r\n{second}");
    let escaped = link.replace('#', "%23").replace('=', "%3D").replace('/', "%2F");
    let filtered = format!("https://filter.example.org/?url={escaped}&data=05");
    for text in [saved, filtered] {
        assert!(paper::is_in(&text));
        assert_eq!(only(text), Ok(paper.clone()));
    }
}

#[test]
fn links_that_begin_alike_are_told_apart_when_their_lines_are_broken() {
    let Ok(Paper::HandIn(ada)) = only(SAMPLE_HAND_IN) else { panic!() };
    let bo = HandIn { name: "Bo".into(), ..ada.clone() };
    let papers = [Paper::HandIn(ada), Paper::HandIn(bo)];
    let mut mail = String::new();
    for paper in &papers {
        let link = paper.to_link(SITE).unwrap();
        // Every zlib stream of ours begins with the same two characters.
        let (first, second) = link.split_at(format!("{SITE}#handin=1.").len() + 2);
        mail += &format!("{first}\n{second}\n\n");
    }
    assert_eq!(paper::read_all(mail.as_bytes()), papers.map(Ok));
}

#[test]
fn a_text_with_too_many_links_is_refused() {
    assert!(only("#assignment=week-1 ".repeat(20_000)).is_ok());
    assert!(only("#assignment=week-1 ".repeat(20_001)).unwrap_err().contains("20,000 links"));
}

#[test]
fn a_paper_that_is_cut_short_or_newer_is_refused() {
    let paper = only(SAMPLE_HAND_IN).unwrap();
    let link = paper.to_link(SITE).unwrap();
    for end in SITE.len()..link.len() - 2 {
        assert!(only(&link[..end]).is_err(), "{end}");
    }
    assert!(only(&SAMPLE_HAND_IN[..100]).unwrap_err().contains("damaged"));
    assert!(only(link.replace("=1.", "=2.")).unwrap_err().contains("newer"));
    let newer = String::from_utf8_lossy(SAMPLE).replace("\"version\": 1", "\"version\": 2");
    assert!(only(newer).unwrap_err().contains("newer"));
    let wrong_goal = String::from_utf8_lossy(SAMPLE).replace("goal: dies", "goal: wins");
    assert!(only(wrong_goal).unwrap_err().starts_with("task 1: "));
}

#[test]
fn a_task_holds_neither_the_solution_nor_the_teachers_attempt() {
    for level in levels() {
        let mut document = level.document();
        let solution = Drawing::of(&level.challenge.solution);
        let mut notes = crate::model::Notes::clone(&document.notes);
        notes.comments.push(format!("Lifelab solution: {}", solution.as_text()));
        document.notes = notes.into();
        let solved = document.redrawn(Task::start_with(&document, &solution).unwrap().into());

        let opened = Task::of_challenge(&solved).unwrap().document().unwrap();
        let challenge = opened.challenge.as_ref().unwrap();
        assert!(challenge.solution.is_empty(), "{}", level.title);
        assert_eq!(challenge.goals, level.challenge.goals);
        assert_eq!(opened.start.cells(Rect::PLANE), document.start.cells(Rect::PLANE));
    }
}

#[test]
fn every_exercise_can_be_a_question() {
    for exercise in exercises::EXERCISES {
        let document = exercise.document();
        let task = Task::of_question(&document, Ask::Answer, "Why?", "Say why.").unwrap();
        let opened = task.document().unwrap();
        assert_eq!(opened.mode, document.mode, "{}", exercise.title);
        assert_eq!(opened.start.cells(Rect::PLANE), document.start.cells(Rect::PLANE));
        assert_eq!(opened.start.comparison().is_some(), document.start.comparison().is_some());
        assert_eq!(opened.notes.comments, ["Say why."]);
    }
}

#[test]
fn a_link_to_an_attempt_does_not_touch_the_other_pupils_work() {
    let document = weeks::all()[0].open(0, None).unwrap();
    assert!(document.sent_by(Route::Autosave).built_in.is_some());
    assert_eq!(document.sent_by(Route::Link { with_solution: false }).built_in, None);
}

#[test]
fn windows_keep_the_best_win_and_the_latest_answer() {
    let mut first = Classwork::default();
    let place = first_task(&mut first);
    first.page_mut(&place).unwrap().answer.set("Early".into());
    let mut second = first.clone();
    first.add_win(&place, 2, &row(2));
    second.add_win(&place, 3, &row(3));
    second.page_mut(&place).unwrap().answer.set("Late".into());

    let mut both = merged(&first, &second);
    assert_eq!(both, merged(&second, &first));
    let page = both.page_mut(&place).unwrap();
    assert_eq!(page.best.as_ref().unwrap().drawing, Drawing::of(&row(2)));
    assert_eq!(page.answer.get(), "Late");
}

#[test]
fn a_removed_assignment_stays_away_and_comes_back_clean() {
    let mut old_window = Classwork::default();
    let place = first_task(&mut old_window);
    old_window.add_win(&place, 2, &row(2));
    let mut window = old_window.clone();
    window.remove(&place.assignment);
    assert!(merged(&window, &old_window).listed().is_empty());
    assert!(merged(&old_window, &window).listed().is_empty());

    first_task(&mut window);
    let both = merged(&old_window, &window);
    assert_eq!(both.workbook(&place.assignment).unwrap().count_done(), 0);
}

#[test]
fn a_question_makes_the_task_that_its_board_would() {
    for exercise in exercises::EXERCISES {
        let board = exercise.document();
        let question = Question::about(&board).unwrap();
        let direct = Task::of_question(&board, Ask::Answer, &question.title, &question.words);
        assert_eq!(question.to_task(), direct, "{}", exercise.title);
    }
}

#[test]
fn a_printout_that_no_answer_could_hold_is_not_set() {
    let lines = ["x = 3, y = 1, rule = B3/S23:P20,20", "3o!"];
    let board = Task { ask: Ask::Answer, board: lines.map(String::from).into() };
    let mut question = Question::about(&board.document().unwrap()).unwrap();
    question.title = "Print it".into();
    question.words = "Paste the boards".into();
    question.wants_printout = true;
    question.last = 100;
    assert!(question.to_task().unwrap_err().contains("about 82,820 characters"));
    question.every = 20;
    assert_eq!(question.to_task().unwrap().ask, Ask::Printout { every: 20, last: 100 });
}

#[test]
fn a_backup_does_not_replace_a_question_that_is_being_written() {
    let question = Question::about(&exercises::EXERCISES[0].document()).unwrap();
    let mut here = Classwork::default();
    here.question.set(Some(question.clone()));
    let mut backup = here.clone();
    backup.question.set(None);
    backup.ready_to_restore_into(&here);
    assert_eq!(*merged(&here, &backup).question.get(), Some(question));
}
