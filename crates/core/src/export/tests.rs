use std::io::Cursor;

use super::*;
use crate::{
    formats,
    lab::comparison::Comparison,
    life::job::finish,
    life::{Cells, Engine, MAX_AGE, Point, Rect, Rule, Shape, Size, Topology, Universe},
    model::Setup,
    paint::{Colouring, Mark, Palette, Rgb, Scheme, Shade},
};

const GLIDER: &str = "bo$2bo$3o!";

fn snapshot(text: &str) -> Snapshot {
    Setup::default().build(Some(formats::read(text.as_bytes()).unwrap().pattern)).unwrap().snapshot
}

fn settings(kind: ExportKind, generations: u64, every: u64) -> Export {
    Export {
        kind,
        generations,
        every,
        style: Style::default(),
        framing: Framing::default(),
        options: EngineOptions::default(),
    }
}

fn export(text: &str, export: Export) -> Result<(Vec<u8>, Vec<String>), Error> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("export");
    let warnings = finish(save(&path, &snapshot(text), &export, &Progress::default()))?;
    Ok((std::fs::read(path).unwrap(), warnings))
}

struct Image {
    width: usize,
    pixels: Vec<[u8; 3]>,
}

impl Image {
    fn from_png(bytes: &[u8]) -> Self {
        let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
        let mut buffer = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut buffer).unwrap().width as usize;
        Self { width, pixels: buffer.as_chunks().0.to_vec() }
    }

    /// The frames as a viewer shows them, each drawn over the last.
    fn from_gif(bytes: &[u8]) -> Vec<Self> {
        let mut options = ::gif::DecodeOptions::new();
        options.set_color_output(::gif::ColorOutput::RGBA);
        let decoder = options.read_info(bytes).unwrap();
        assert_eq!(decoder.repeat(), ::gif::Repeat::Infinite);
        let width = usize::from(decoder.width());
        let mut pixels = vec![[0; 3]; width * usize::from(decoder.height())];
        let mut frames = Vec::new();
        for frame in decoder {
            let changes = frame.unwrap().buffer;
            for (pixel, &[red, green, blue, opacity]) in
                pixels.iter_mut().zip(changes.as_chunks().0)
            {
                if opacity > 0 {
                    *pixel = [red, green, blue];
                }
            }
            frames.push(Self { width, pixels: pixels.clone() });
        }
        frames
    }

    /// The column and row of each pixel of this colour.
    fn places(&self, colour: Rgb) -> Vec<(usize, usize)> {
        let indices = (0..self.pixels.len()).filter(|&index| self.pixels[index] == colour.0);
        indices.map(|index| (index % self.width, index / self.width)).collect()
    }
}

fn plain(export: Export) -> Export {
    let style = Style { colouring: Colouring::Plain, palette: Palette::Classic };
    Export { style, ..export }
}

#[test]
fn a_schedule_lists_its_generations() {
    for (generations, every, include_start, gaps) in [
        (100, 20, false, &[20; 5][..]),
        (7, 3, true, &[0, 3, 3]),
        (7, 0, true, &[0, 7]),
        (0, 0, true, &[0]),
        (0, 0, false, &[0]),
        (2, 3, false, &[]),
    ] {
        let schedule = Schedule { generations, every, include_start };
        assert_eq!(schedule.gaps().collect::<Vec<_>>(), gaps);
        assert_eq!((schedule.len(), schedule.end()), (gaps.len() as u128, gaps.iter().sum()));
    }
}

#[test]
fn an_animation_keeps_one_window_so_that_a_glider_moves() {
    let frames =
        Image::from_gif(&export(GLIDER, plain(settings(ExportKind::Gif, 12, 4))).unwrap().0);
    let places: Vec<_> =
        frames.iter().map(|frame| frame.places(Palette::Classic.plain())).collect();
    assert_eq!(places.len(), 3);
    let step = places[1][0].0 - places[0][0].0;
    assert!(step > 8);
    for (index, later) in places.iter().enumerate() {
        let moved = places[0].iter().map(|(x, y)| (x + index * step, y + index * step));
        assert!(moved.eq(later.iter().copied()));
    }
}

#[test]
fn a_strip_has_a_panel_for_each_generation() {
    let red = |kind| {
        let image =
            Image::from_png(&export("+ o +\n+ o +\n+ o +", plain(settings(kind, 6, 1))).unwrap().0);
        image.places(Palette::Classic.plain()).len()
    };
    assert_eq!(red(ExportKind::Strip), 7 * red(ExportKind::Png));
    assert!(red(ExportKind::Png) > 3 * 30 * 30);
}

#[test]
fn ages_are_exact_whatever_the_engine() {
    let pictures = [Engine::Auto, Engine::Step, Engine::HashLife].map(|engine| {
        let options = EngineOptions { engine, ..EngineOptions::default() };
        export("3o!", Export { options, ..settings(ExportKind::Strip, 2000, 1000) }).unwrap().0
    });
    assert!(pictures.iter().all(|picture| *picture == pictures[0]));
    let oldest = Scheme::Age.colour(Palette::default(), Shade::alive(MAX_AGE));
    assert!(Image::from_png(&pictures[0]).places(oldest).len() > 2 * 30 * 30);
}

#[test]
fn an_infections_colours_end_where_it_stops_spreading() {
    let diagonal = "x = 8, y = 8, rule = B234/S01234V:P8,8\no$bo$2bo$3bo$4bo$5bo$6bo$7bo!";
    let last = Palette::default().ramp(1.0);
    let corners = [7, 100].map(|generations| {
        let picture = export(diagonal, settings(ExportKind::Png, generations, 0)).unwrap().0;
        Image::from_png(&picture).places(last).len()
    });
    assert!(corners[0] > 2 * 20 * 20);
    assert_eq!(corners[0], corners[1]);
}

#[test]
fn an_infected_cell_shows_its_step() {
    let picture = |colouring| {
        let style = Style { colouring, ..Style::default() };
        let text = "x = 2, y = 2, rule = B234/S01234V:P2,2\no$bo!";
        Image::from_png(
            &export(text, Export { style, ..settings(ExportKind::Png, 1, 0) }).unwrap().0,
        )
    };
    // The lettering is the background's colour, so it shows as holes in the cells.
    let numbered = picture(Colouring::Age);
    let plain = picture(Colouring::Plain);
    let cells = plain.places(Palette::default().plain());
    let is_hole = |&&(x, y): &&(usize, usize)| {
        numbered.pixels[y * numbered.width + x] == Palette::default().background().0
    };
    assert!((40..400).contains(&cells.iter().filter(is_hole).count()));
}

/// An export of a glider on an 8x8 torus, beside the same with dead edges.
fn compared(export: Export) -> Vec<u8> {
    let torus = snapshot("x = 8, y = 8, rule = B3/S23:T8,8\nbo$2bo$3o!");
    let comparison = Comparison::new(torus.universe().unwrap().clone()).unwrap();
    let both = Snapshot::Comparison(Box::new(comparison));
    let mut bytes = Vec::new();
    finish(write(&mut bytes, both, &export, false, &Progress::default())).unwrap();
    bytes
}

#[test]
fn a_comparison_shows_both_boards_and_outlines_where_they_differ() {
    let halves_with = |colour, generations| {
        let image = Image::from_png(&compared(plain(settings(ExportKind::Png, generations, 0))));
        let places = image.places(colour);
        let in_left = places.iter().any(|&(x, _)| x < image.width / 2);
        let in_right = places.iter().any(|&(x, _)| x > image.width / 2);
        [in_left, in_right]
    };
    assert_eq!(halves_with(Palette::Classic.plain(), 20), [true, true]);
    assert_eq!(halves_with(Mark::Differs.colour(), 20), [false, false]);
    assert_eq!(halves_with(Mark::Differs.colour(), 21), [true, true]);
}

#[test]
fn a_comparison_gives_the_population_of_both_boards() {
    let table = String::from_utf8(compared(settings(ExportKind::Csv, 32, 16))).unwrap();
    let heading = "generation,population_with_wrapping_edges,population_with_dead_edges";
    assert_eq!(table, format!("{heading}\n16,5,5\n32,5,4\n"));

    // The populations are the lowest lettering in a picture that has no legend.
    let lettering_under_boards = |generations| {
        let image = Image::from_png(&compared(plain(settings(ExportKind::Png, generations, 0))));
        let is_blank = |row: &&[[u8; 3]]| row.iter().all(|&pixel| pixel == image.pixels[0]);
        let rows_upwards = image.pixels.chunks(image.width).rev().skip_while(is_blank);
        let line: Vec<_> = rows_upwards.take_while(|row| !is_blank(row)).collect();
        let middle = image.width / 2;
        let left: Vec<_> = line.iter().map(|row| row[..middle].to_vec()).collect();
        let right: Vec<_> = line.iter().map(|row| row[middle..].to_vec()).collect();
        [left, right]
    };
    let [wrapping_at_16, dead_at_16] = lettering_under_boards(16);
    let [wrapping_at_32, dead_at_32] = lettering_under_boards(32);
    assert!(wrapping_at_16 == wrapping_at_32, "both say 5 cells");
    assert!(dead_at_16 != dead_at_32, "5 cells, and then 4");
}

#[test]
fn wanderers_point_where_they_go() {
    let places = |state| {
        let text = format!("x = 1, y = 1, rule = LifelabWanderers:P1,1\n{state}!");
        let image =
            Image::from_png(&export(&text, plain(settings(ExportKind::Png, 0, 0))).unwrap().0);
        image.places(Palette::Classic.plain())
    };
    let top_row = |state| places(state).chunk_by(|a, b| a.1 == b.1).next().unwrap().to_vec();
    let spread = |row: Vec<(usize, usize)>| row[row.len() - 1].0 - row[0].0;
    // Heading north the tip is at the top, and heading south the two barbs are.
    assert!(spread(top_row('A')) < 6 && spread(top_row('E')) > 20);
}

#[test]
fn csv_lists_the_population() {
    let (bytes, _) =
        export("x = 0, y = 0, rule = B2/S\n2o!", settings(ExportKind::Csv, 2, 1)).unwrap();
    assert_eq!(String::from_utf8(bytes).unwrap(), "generation,population\n0,2\n1,4\n2,6\n");
}

#[test]
fn an_enormous_export_is_scaled_down_or_refused() {
    let (bytes, warnings) = export("o999999999999bo!", settings(ExportKind::Png, 0, 0)).unwrap();
    assert!(Image::from_png(&bytes).width < 4200 && warnings[0].contains("scaled down"));
    for kind in [ExportKind::Strip, ExportKind::Gif, ExportKind::Csv] {
        let error = export(GLIDER, settings(kind, 1 << 40, 1)).unwrap_err();
        let Error::TooMany { stride, .. } = error else { panic!("{error}") };
        let advised = Schedule { generations: 1 << 40, every: stride, include_start: true };
        assert!(check_length(kind, advised).is_ok());
    }
}

#[test]
fn a_cancelled_export_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let progress = Progress::default();
    progress.cancel();
    for kind in [ExportKind::Png, ExportKind::Strip, ExportKind::Gif, ExportKind::Csv] {
        let result = finish(save(
            &folder.path().join("a"),
            &snapshot(GLIDER),
            &settings(kind, 4, 1),
            &progress,
        ));
        assert!(matches!(result, Err(Error::Limit(life::Error::Cancelled))));
    }
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_table_is_written_in_slices() {
    let table = settings(ExportKind::Csv, 100, 1);
    let progress = Progress::default();
    let mut out = Vec::new();
    let work = write(&mut out, snapshot(GLIDER), &table, true, &progress);
    let (result, slices) = crate::life::reference::in_shortest_slices(work, &progress);
    assert!(result.is_ok() && slices > 100);
    assert_eq!(out, export(GLIDER, table).unwrap().0);
}

fn looped(text: &str, framing: Framing) -> Result<Vec<Image>, Error> {
    let framing = Framing { is_loop: true, ..framing };
    Ok(Image::from_gif(&export(text, Export { framing, ..settings(ExportKind::Gif, 0, 1) })?.0))
}

#[test]
fn a_loop_is_one_period_and_the_same_from_any_lap() {
    let gun = crate::library::find("Glider Gun").unwrap().pattern.clone();
    for (pattern, period) in [(gun, 30), (formats::read(GLIDER.as_bytes()).unwrap().pattern, 4)] {
        let start = Setup::default().build(Some(pattern)).unwrap().snapshot;
        let options = EngineOptions::default();
        let progress = Progress::default();
        let found = finish(Loop::find(start, None, options, &progress)).unwrap();
        let later = finish(advanced(found.start.clone(), period, options, &progress)).unwrap();
        let shades = |snapshot: &Snapshot, region| {
            let mut frame = crate::paint::Frame::default();
            frame.capture(snapshot.subject(), life::Viewport::covering(region, 0), Colouring::Age);
            assert_eq!(frame.scheme, Scheme::Age);
            frame.shades
        };
        let moved = found.region.translated(found.motion.shift);
        assert_eq!(shades(&found.start, found.region), shades(&later, moved));
    }
    assert_eq!(looped(GLIDER, Framing::default()).unwrap().len(), 4);
    let refusal = looped("2o!", Framing::default()).err().unwrap().to_string();
    assert!(refusal.contains("Dies at generation 1"), "{refusal}");
}

#[test]
fn the_region_the_cell_size_and_the_caption_set_the_pictures_size() {
    let region = Some(Rect::new(-2, -2, 10, 5));
    let framing =
        Framing { region, cell: Some(4), caption: Some(String::new()), ..Framing::default() };
    let picture = &looped("3o!", framing.clone()).unwrap()[0];
    // With a margin of 24 pixels.
    assert_eq!((picture.width, picture.pixels.len() / picture.width), (40 + 48, 20 + 48));
    let huge = Framing { region: Some(Rect::new(0, 0, 1 << 40, 1)), ..framing };
    assert!(matches!(looped("3o!", huge), Err(Error::TooLarge(_))));
}

/// The objects, each moved to its place, on one board.
fn scene(topology: Topology, objects: &[(&str, i64, i64)]) -> Snapshot {
    let mut cells = Cells::default();
    for &(name, x, y) in objects {
        let object = crate::library::find(name).unwrap().pattern.shape.cells().unwrap();
        cells = cells.over(&object.normalised().translated(Point::new(x, y)));
    }
    Snapshot::Cells(Universe::with_shape(Rule::LIFE, topology, &Shape::Cells(cells)).unwrap())
}

fn loop_of(snapshot: &Snapshot, selection: Option<Rect>) -> Result<Loop, Error> {
    finish(Loop::find(snapshot.clone(), selection, EngineOptions::default(), &Progress::default()))
}

/// The number of live cells in each frame of a loop's GIF, counted from its pixels.
fn cells_in_frames(snapshot: &Snapshot, selection: Rect) -> Vec<usize> {
    const CELL: usize = 4;
    let framing = Framing {
        region: Some(selection),
        cell: Some(CELL as u32),
        is_loop: true,
        ..Framing::default()
    };
    let export = plain(Export { framing, ..settings(ExportKind::Gif, 0, 1) });
    let mut bytes = Vec::new();
    finish(write(&mut bytes, snapshot.clone(), &export, true, &Progress::default())).unwrap();
    let live_cells = |frame: &Image| frame.places(Palette::Classic.plain()).len() / (CELL * CELL);
    Image::from_gif(&bytes).iter().map(live_cells).collect()
}

#[test]
fn the_loop_of_a_selected_spaceship_travels_with_it_on_any_board() {
    let size = Size::fixed(40, 40);
    for topology in [Topology::Open, Topology::Walled(size), Topology::Torus(size)] {
        let board = scene(topology, &[("Glider", 10, 10), ("Blinker", 20, 20)]);
        let glider = Rect::new(10, 10, 3, 3);
        assert_eq!(cells_in_frames(&board, glider), [5; 4], "{topology:?}");
        assert!(loop_of(&board, Some(glider)).unwrap().caption.starts_with("Glider · Spaceship"));
        assert_eq!(cells_in_frames(&board, Rect::new(20, 20, 3, 3)), [3; 2], "{topology:?}");
    }
}

#[test]
fn a_loop_of_any_built_in_spaceship_is_whole_in_every_frame() {
    for name in ["Lightweight spaceship", "Heavyweight spaceship", "Copperhead"] {
        let mut board = scene(Topology::Open, &[(name, 0, 0)]);
        let frames = cells_in_frames(&board, board.bounds().unwrap());
        for cells in frames {
            assert_eq!(cells as u128, board.population(), "{name}");
            board =
                finish(advanced(board, 1, EngineOptions::default(), &Progress::default())).unwrap();
        }
    }
}

#[test]
fn the_loop_of_a_selected_oscillator_has_its_own_period_and_name() {
    let mut alone = scene(Topology::Open, &[("Pentadecathlon", 0, 30)]);
    let selection = alone.bounds().unwrap();
    let board = scene(Topology::Open, &[("Pentadecathlon", 0, 30), ("Glider gun", 30, 0)]);
    let caption = loop_of(&board, Some(selection)).unwrap().caption;
    assert_eq!(caption, "Pentadecathlon · Oscillator, period 15");

    let frames = cells_in_frames(&board, selection);
    assert_eq!(frames.len(), 15);
    for cells in frames {
        assert_eq!(cells as u128, alone.population());
        alone = finish(advanced(alone, 1, EngineOptions::default(), &Progress::default())).unwrap();
    }
    let gun = loop_of(&board, Some(Rect::new(30, 0, 36, 9))).unwrap();
    assert!(gun.caption.ends_with("Gun, period 30"), "{}", gun.caption);
}

#[test]
fn a_selection_that_cuts_an_object_takes_all_of_it() {
    let board = scene(Topology::Open, &[("Glider", 0, 0), ("Block", 20, 0)]);
    assert_eq!(cells_in_frames(&board, Rect::new(0, 2, 2, 1)), [5; 4]);
}

#[test]
fn a_part_that_does_not_repeat_by_itself_is_cropped_from_the_whole_loop() {
    let gun = scene(Topology::Open, &[("Glider gun", 0, 0)]);
    let part = Rect::new(8, 0, 10, 9);
    let found = loop_of(&gun, Some(part)).unwrap();
    assert_eq!(found.region, part);
    assert_eq!(found.motion.period, 30);
}

#[test]
fn what_has_no_loop_is_refused_with_the_reason() {
    let flying_apart = snapshot("3o$o$bo4$7bo$8bo$6b3o!");
    let beside_a_blinker = scene(Topology::Open, &[("Glider", 0, 0), ("Blinker", 20, 0)]);
    for (board, selection, reason) in [
        (&flying_apart, None, "no cells"),
        (&flying_apart, flying_apart.bounds(), "move apart"),
        (&beside_a_blinker, beside_a_blinker.bounds(), "move apart"),
        (&beside_a_blinker, Some(Rect::new(8, 0, 4, 4)), "no cells"),
    ] {
        let refusal = loop_of(board, selection).err().unwrap().to_string();
        assert!(refusal.contains(reason), "{refusal}");
    }
}
