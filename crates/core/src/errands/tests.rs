use std::{any::type_name, sync::Arc, time::Duration};

use web_time::Instant;

use super::{rule_text::NewRule, *};
use crate::{
    files::RuleFolders,
    life::{
        Cache, Coverage, Edges, Engine, EngineOptions, NAMED_RULES, Point, Progress, Rect, Rule,
        Size, Table, job::finish, search::Searcher,
    },
    model::{Document, Edit, Mode, Setup, Snapshot, campaign, selection::Selection},
    wire::{self, Known},
};

/// Runs an errand as a worker does, through messages both ways.
fn by_message<E: Errand>(errand: &E) -> E::Answer {
    let mut known = Known::default();
    let message = wire::write(errand, &mut known).unwrap();
    let mut serving = Serving::begin(type_name::<E>(), &message);
    loop {
        if let Some(answer) = serving.work(Instant::now() + Duration::from_millis(5)) {
            return wire::read(&answer, &mut known).unwrap();
        }
    }
}

fn soup(setup: Setup) -> Document {
    let size = Some(Size::fixed(70, 50));
    let setup = Setup { size, random: Some(Coverage::new(0.3)), seed: Some(1), ..setup };
    setup.build(None).unwrap().into()
}

fn advance(from: &Arc<Snapshot>, engine: Engine) -> Advance {
    let options = EngineOptions { engine, ..EngineOptions::default() };
    Advance { from: from.clone(), generations: 7, options, cache: Cache::default() }
}

/// The states and the ages of the cells round the soup.
fn sample(snapshot: &Snapshot) -> (Vec<u8>, Vec<u8>) {
    let region = Rect::new(-50, -50, 200, 200);
    let mut states = vec![0; 200 * 200];
    let mut ages = states.clone();
    if let Some(universe) = snapshot.universe() {
        universe.sample(region, &mut states, Some(&mut ages));
    }
    (states, ages)
}

/// Advances twice, so that a board with ages and sleeping parts makes the journey too.
fn assert_same_future(document: &Document, engine: Engine) {
    let mut here = document.start.clone();
    let mut sent = document.start.clone();
    for _ in 0..2 {
        here = finish(advance(&here, engine).run(&|()| {}, &Progress::default())).snapshot;
        sent = by_message(&advance(&sent, engine)).snapshot;
    }
    assert_eq!(sent.generation(), 14);
    assert_eq!(sent.rule(), here.rule());
    assert_eq!(sent.is_hashed(), here.is_hashed());
    assert_eq!(sent.cells(Rect::PLANE), here.cells(Rect::PLANE), "{:?}", here.rule());
    assert!(sample(&sent) == sample(&here), "{:?}", here.rule());
}

#[test]
fn a_board_has_the_same_future_and_ages_in_a_worker_under_every_named_rule() {
    for named in NAMED_RULES {
        let rule: Rule = named.notation.parse().unwrap();
        for edges in [Edges::Open, Edges::Wrap] {
            let setup = Setup { rule: Some(rule.clone()), edges: Some(edges), ..Setup::default() };
            assert_same_future(&soup(setup), Engine::Step);
        }
    }
}

#[test]
fn trees_wanderers_comparisons_and_rule_files_make_the_journey() {
    let open = Setup { edges: Some(Edges::Open), ..Setup::default() };
    assert_same_future(&soup(open.clone()), Engine::HashLife);
    assert_same_future(&soup(Setup { mode: Some(Mode::Wander), ..Setup::default() }), Engine::Step);

    let torus = soup(Setup { edges: Some(Edges::Wrap), ..Setup::default() });
    assert_same_future(&Edit::Compare(true).apply(&torus).unwrap().document, Engine::Step);

    let file =
        "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2";
    let rule = Some(Table::read("Fade", file).unwrap());
    assert_same_future(&soup(Setup { rule, ..open }), Engine::Step);
}

#[test]
fn what_an_edit_leaves_alone_comes_back_as_the_very_same_thing() {
    let document = soup(Setup::default());
    let errand = ApplyEdit { edit: Edit::Switch(Point::ZERO), document: document.clone() };
    let edited = by_message(&errand).unwrap().document;
    assert_eq!(edited.id, document.id);
    assert!(Arc::ptr_eq(&edited.notes, &document.notes));
    assert!(!Arc::ptr_eq(&edited.start, &document.start));
    assert!(edited.is_at_start());

    let reset = by_message(&ApplyEdit { edit: Edit::Reset, document: document.clone() }).unwrap();
    assert!(Arc::ptr_eq(&reset.document.current, &document.start));
}

#[test]
fn a_built_in_challenge_is_still_one_after_the_journey() {
    let document = campaign::levels()[0].document();
    let reset = by_message(&ApplyEdit { edit: Edit::Reset, document: document.clone() }).unwrap();
    assert_eq!(reset.document.challenge, document.challenge);
    assert_eq!(reset.document.built_in, document.built_in);
}

#[test]
fn the_shares_of_a_search_add_up_to_the_whole() {
    let haul_of = |soups: &[u64]| {
        let mut searcher = Searcher::new(&Rule::LIFE, "shares", Default::default()).unwrap();
        for &soup in soups {
            finish(searcher.search(soup, &Progress::default())).unwrap();
        }
        finish(searcher.rank(&Progress::default())).unwrap();
        let found = searcher.found().cloned().collect();
        Haul { soups: soups.len() as u64, found, longest: searcher.longest(), ..Haul::default() }
    };
    let listed = |hauls: &[Haul]| {
        let mut all = Haul::default();
        for haul in hauls {
            all.add(haul);
        }
        let found = all.found.iter().map(|it| (it.species.code.clone(), it.count, it.soup));
        (all.soups, found.collect::<Vec<_>>(), all.longest)
    };
    let shares = [haul_of(&[1, 3, 5]), haul_of(&[0, 2, 4])];
    assert_eq!(listed(&shares), listed(&[haul_of(&[0, 1, 2, 3, 4, 5])]));
}

#[test]
fn only_work_on_many_selected_cells_is_sent_away() {
    let size = Some(Size::fixed(600, 600));
    let setup = Setup { size, random: Some(Coverage::new(0.3)), seed: Some(1), ..Setup::default() };
    let crowded: Document = setup.build(None).unwrap().into();
    let is_quick = |document: &Document, region: Rect| {
        let copy = Operation::Copy(Selection { region, placed: None });
        HandleCells::new(copy, document).is_quick()
    };
    assert!(!is_quick(&crowded, crowded.start.topology().extent()));
    assert!(is_quick(&crowded, Rect::new(0, 0, 100, 100)));
    assert!(is_quick(&soup(Setup::default()), Rect::PLANE));
}

#[test]
fn a_pasted_rule_comes_with_a_warning_only_if_it_cannot_be_installed() {
    let folder = tempfile::tempdir().unwrap();
    let open = |transition: &str| {
        let head = "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none";
        let text = format!("{head}\n{transition}");
        let new = NewRule::install(&text, &RuleFolders::after([]), Some(folder.path())).unwrap();
        Opened::of_rule(new).unwrap()
    };
    let first = open("1,0,0,0,0,2");
    assert!(first.news.unwrap().contains("is installed") && first.warnings.is_empty());
    let namesake = open("2,0,0,0,0,1");
    assert!(namesake.news.is_none() && namesake.warnings[0].contains("for this board only"));
}
