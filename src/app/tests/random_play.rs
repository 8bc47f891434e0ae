//! Requests at random, and what must hold after each.

use lifelab_core::{
    life::{Random, job::finish},
    model::{BoardId, Document, Snapshot},
};

use super::{
    random_requests::{random_request, random_visit, random_writing},
    *,
};
use crate::{app::progress::PlayerProgress, play::Belongings};

fn assert_the_board_is_sound(game: &Game) {
    let snapshot = game.snapshot();
    let cells = game.cells();
    assert_eq!(u128::from(cells.population()), snapshot.population());
    assert_eq!(cells.bounds(), snapshot.bounds());

    let board = snapshot.topology().extent();
    assert!(cells.bounds().is_none_or(|bounds| board.encloses(bounds)));
    assert!(game.editor().selection().is_none_or(|selection| board.encloses(selection)));

    let directions = 8;
    assert!(cells.top_state() <= snapshot.rule().map_or(directions, |rule| rule.top_state()));
    assert_eq!(snapshot.swarm().is_some(), game.mode() == Mode::Wander);
    assert!(game.mode() != Mode::Infection || snapshot.rule() == Some(Rule::INFECTION));

    let start = &game.document().start;
    assert_eq!(start.rule(), snapshot.rule());
    assert_eq!(start.topology(), snapshot.topology());
    if let Some(challenge) = &game.document().challenge {
        assert!(challenge.score(&challenge.drawn(start)) <= challenge.budget);
    }
}

/// This holds except in the middle of a stroke.
fn assert_the_past_leads_here(game: &Game) {
    let session = game.session();
    let snapshot = game.snapshot();
    assert!(session.timeline().span().contains(&snapshot.generation()));
    assert_eq!(session.samples().last().unwrap().population, snapshot.population());

    let mut replayed = Snapshot::clone(&game.document().origin);
    let generations = snapshot.generation() - replayed.generation();
    finish(replayed.advance(generations, default(), &default())).unwrap();
    assert_eq!(fingerprint(&replayed, false), fingerprint(snapshot, false));
}

/// The boards in memory: each mode's, and those that challenges have put aside.
fn boards(game: &Game) -> Vec<Document> {
    let shown = Mode::ALL.map(|mode| game.document_of(mode));
    let put_aside = shown.iter().filter_map(|document| document.board_put_aside());
    shown.iter().copied().chain(put_aside).cloned().collect()
}

fn start_of(document: &Document) -> Cells {
    document.start.cells(Rect::PLANE).unwrap()
}

/// A drawing may be edited, but if another board takes its place, it has to be in Recent.
fn assert_no_drawing_is_lost(game: &mut Game, before: &[Document], cause: &str) {
    let staying: Vec<BoardId> = boards(game).iter().map(|board| board.id).collect();
    for old in before {
        if !old.has_unsaved_work() || staying.contains(&old.id) {
            continue;
        }
        wait_for_autosave(game);
        let drawing = start_of(old).normalised();
        let is_on_a_board = boards(game).iter().any(|it| start_of(it).normalised() == drawing);
        assert!(is_on_a_board || kept_drawings(game).contains(&drawing), "lost by {cause}");
    }
}

fn run_and_check(game: &mut Game, request: Request) {
    // A stroke that is under way is not part of any board yet.
    let before = if game.editor().is_drawing() { Vec::new() } else { boards(game) };
    let cause = format!("{:.200}", format!("{request:?}"));
    game.run(request);
    assert!(!game.message().contains("bug"), "{}", game.message());
    assert_the_board_is_sound(game);
    if !game.editor().is_drawing() {
        assert_the_past_leads_here(game);
        assert_no_drawing_is_lost(game, &before, &cause);
    }
}

/// Closes the game, opens it again, and checks that it all came back.
fn restarted(mut game: Game, data: &Path) -> Game {
    let remembered = |game: &Game| {
        let whole = |board: &Document| {
            let cells = board.current.cells(Rect::PLANE).unwrap();
            (start_of(board), cells, board.notes.clone(), board.has_unsaved_work())
        };
        let progress = game.get::<PlayerProgress>();
        let work = (progress.wins.clone(), progress.attempts.clone(), progress.records.clone());
        (boards(game).iter().map(whole).collect::<Vec<_>>(), game.mode(), work)
    };
    game.run(EditorRequest::EndStroke);
    game.run(Pause);
    wait_for_autosave(&mut game);
    let before = remembered(&game);
    drop(game);

    let game = Game::launched(default(), data);
    assert_eq!(remembered(&game), before);
    game
}

fn back_up_and_restore(game: &mut Game, folder: &Path) {
    let path = folder.join("work.lifelab-backup");
    let progress = (**game.get::<PlayerProgress>()).clone();
    let boards = Mode::ALL.map(|mode| game.document_of(mode).clone()).into();
    let belongings = Box::new(Belongings { progress, boards });
    run_and_check(game, FileRequest::BackUp(path.clone(), belongings).into());
    run_and_check(game, FileRequest::Open(Source::File(path)).into());
}

fn play_at_random(requests: usize, seed: u64) {
    let data = tempfile::tempdir().unwrap();
    let files = tempfile::tempdir().unwrap();
    let mut game = Game::launched(default(), data.path());
    let mut random = Random::new(seed);
    for _ in 0..requests {
        match random.below(100) {
            0..10 => run_and_check(&mut game, random_writing(&mut random, files.path())),
            10..13 => run_and_check(&mut game, random_visit(&mut random)),
            13..16 => game = restarted(game, data.path()),
            16 => back_up_and_restore(&mut game, files.path()),
            _ => {}
        }
        run_and_check(&mut game, random_request(&mut random));
    }
}

#[test]
fn random_requests_and_restarts_keep_the_invariants_and_lose_nothing() {
    play_at_random(1000, 1);
}

#[test]
#[ignore = "takes minutes"]
fn many_more_random_requests_keep_the_invariants() {
    for seed in 2..12 {
        play_at_random(2000, seed);
    }
}
