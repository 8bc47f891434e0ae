//! What is written is read back.

use proptest::prelude::*;

use super::*;
use crate::life::{
    COORDINATE_LIMIT, Contest, LifeLike, Neighbourhood, Rule, Shape, Size, Topology, WanderState,
    reference::seeded,
};

/// Text that looks like the things which readers treat specially.
fn note() -> impl Strategy<Value = String> {
    let traps = [
        "x = 3, y = 3 3o!",
        "```",
        "[code]<br>&amp;",
        "XRLE Pos=1,1",
        "> é !",
        "[M2]",
        "Name: o",
        "#T 5",
        "#P 1 1",
        "#R 23/36",
    ];
    prop_oneof![
        "[!-~]([ -~]{0,20}[!-~])?",
        prop::sample::select(traps.to_vec()).prop_map(String::from)
    ]
}

prop_compose! {
    fn pattern(states: impl Strategy<Value = u16>, reach: i64)(
        states in states,
        (birth, survival) in (0u16..256, 0u16..512),
        runs in prop::collection::vec((0i64..200, 0i64..12, 1i64..80, any::<u8>()), 0..12),
        (x, y) in prop_oneof![Just((0, 0)), (-reach..reach, -reach..reach)],
        board in prop::option::of((1u32..200, 1u32..14, any::<bool>())),
        generation in prop_oneof![Just(0), any::<u64>()],
        (name, author) in (prop::option::of(note()), prop::option::of(note())),
        comments in prop::collection::vec(prop_oneof![note(), Just(String::new())], 0..3),
    ) -> Pattern {
        let rule = Rule::from(LifeLike::totalistic(birth << 1, survival, states, Neighbourhood::Moore));
        let top_state = rule.top_state();
        let cells: Cells = runs.into_iter().flat_map(|(x, y, length, state)| {
            (x..x + length).map(move |x| (Point::new(x, y), 1 + state % top_state))
        }).collect();
        let topology = board.map(|(width, height, wraps)| {
            let size = Size::fixed(width, height);
            if wraps { Topology::Torus(size) } else { Topology::Walled(size) }
        });
        let cells = topology.map_or(cells.translated(Point::new(x, y)), |t| cells.clipped(t.extent()));
        Pattern { rule: Some(rule), topology, generation, name, author, comments, ..cells.into() }
    }
}

/// As far out as a pattern can start and still lie on the plane.
const FAR: i64 = COORDINATE_LIMIT - 300;

fn cells_of(pattern: &Pattern) -> Cells {
    pattern.shape.cells().unwrap().into_owned()
}

/// Everything in a pattern, in a form that compares.
fn whole(pattern: &Pattern) -> String {
    format!("{:?}", Pattern { shape: Shape::Cells(cells_of(pattern)), ..pattern.clone() })
}

fn reread(pattern: &Pattern, format: Format) -> Pattern {
    let Loaded { pattern, warnings, .. } = load(written(pattern, format));
    assert!(warnings.iter().all(|warning| warning.contains("only one row")), "{warnings:?}");
    pattern
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn rle_and_macrocell_keep_everything(pattern in pattern(prop_oneof![Just(2), 3u16..=256], FAR)) {
        prop_assert_eq!(whole(&reread(&pattern, Format::Rle)), whole(&pattern));
        prop_assert_eq!(whole(&reread(&pattern, Format::Macrocell)), whole(&pattern));
        let text = written(&pattern, Format::Rle);
        prop_assert!(text.lines().skip_while(|l| !l.starts_with('x')).skip(1).all(|l| l.len() <= 70));
    }

    #[test]
    fn rle_keeps_wanderers(
        pattern in pattern(Just(9), 1),
        (random, turn_percent, conflicts) in (any::<u64>(), 0u8..=100, any::<u64>()),
    ) {
        let topology = pattern.topology.or(Some(Topology::Walled(Size::fixed(300, 20))));
        let contest = Contest::ALL[conflicts as usize % 4];
        let wander = Some(WanderState { random, turn_percent, conflicts, contest });
        let shape = Shape::Cells(cells_of(&pattern).clipped(topology.unwrap().extent()));
        let pattern = Pattern { shape, rule: None, topology, wander, ..pattern };
        prop_assert_eq!(whole(&reread(&pattern, Format::Rle)), whole(&pattern));
        prop_assert_eq!(cells_of(&reread(&pattern, Format::Board)), cells_of(&pattern).with_states(|_| 1));
    }

    #[test]
    fn the_other_formats_keep_what_they_can(pattern in pattern(Just(2), FAR)) {
        let cells = cells_of(&pattern);
        let plaintext = reread(&pattern, Format::Cells);
        prop_assert_eq!(cells_of(&plaintext), cells.normalised());
        prop_assert_eq!(
            (plaintext.name, plaintext.author, plaintext.comments),
            (pattern.name.clone(), pattern.author.clone(), pattern.comments.clone())
        );
        let centred = cells.translated(rule_field::golly_origin(pattern.topology));
        prop_assert_eq!(cells_of(&reread(&pattern, Format::Life106)), centred);
        let board = reread(&pattern, Format::Board);
        match pattern.topology.and_then(Topology::size) {
            Some(size) => {
                prop_assert_eq!((cells_of(&board), board.topology), (cells, Some(Topology::Walled(size))));
            }
            None => prop_assert_eq!(cells_of(&board), cells.normalised()),
        }
    }
}

#[test]
fn rle_spans_the_whole_plane() {
    let corners = [-COORDINATE_LIMIT, COORDINATE_LIMIT - 1].map(|n| Point::new(n, n));
    let pattern = Pattern::from(corners.into_iter().collect::<Cells>());
    assert_eq!(whole(&reread(&pattern, Format::Rle)), whole(&pattern));
}

#[test]
fn a_macrocell_file_depends_on_the_cells_alone() {
    let padded = load("[M2]\n*$\n4 1 0 0 0\n5 2 0 0 0\n6 0 0 0 3").pattern;
    let text = written(&padded, Format::Macrocell);
    assert_eq!(text, written(&at(0, 1, "o").into(), Format::Macrocell));
    assert!(text.ends_with("\n*$\n4 0 0 0 1\n"), "{text}");
}

#[test]
fn a_format_says_what_it_drops() {
    let warnings = |text: &str, format| write(&load(text).pattern, format, &mut Vec::new());
    let rich = "#CXRLE Pos=0,0 Gen=5\n#N Dot\nx = 1, y = 1, rule = B36/S23:T8,8\no!";
    assert_eq!(
        warnings(rich, Format::Board).unwrap(),
        ["the Board format does not keep the rule B36/S23, the wrapping edges, the generation or \
          the name and comments; RLE does"]
    );
    for format in Format::ALL {
        let keeps_all = matches!(format, Format::Rle | Format::Macrocell);
        assert_eq!(warnings(rich, format).unwrap().is_empty(), keeps_all);
        assert_eq!(warnings("x = 1, y = 1, rule = /2/3\nA!", format).is_ok(), keeps_all);
    }
    assert!(warnings("+ o", Format::Board).unwrap().is_empty());
}
