use std::io::Cursor;

use super::*;
use crate::{
    formats,
    lab::comparison::Comparison,
    life::job::finish,
    life::{Engine, MAX_AGE},
    model::Setup,
    paint::{Colouring, Mark, Palette, Rgb, Scheme, Shade},
};

const GLIDER: &str = "bo$2bo$3o!";

fn snapshot(text: &str) -> Snapshot {
    Setup::default().build(Some(formats::read(text.as_bytes()).unwrap().pattern)).unwrap().snapshot
}

fn settings(kind: Kind, generations: u64, every: u64) -> Export {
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
        let frames = decoder.into_iter().map(|frame| {
            for (pixel, &[r, g, b, opacity]) in
                pixels.iter_mut().zip(frame.unwrap().buffer.as_chunks().0)
            {
                *pixel = if opacity == 0 { *pixel } else { [r, g, b] };
            }
            Self { width, pixels: pixels.clone() }
        });
        frames.collect()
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
    let frames = Image::from_gif(&export(GLIDER, plain(settings(Kind::Gif, 12, 4))).unwrap().0);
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
    assert_eq!(red(Kind::Strip), 7 * red(Kind::Png));
    assert!(red(Kind::Png) > 3 * 30 * 30);
}

#[test]
fn ages_are_exact_whatever_the_engine() {
    let pictures = [Engine::Auto, Engine::Step, Engine::HashLife].map(|engine| {
        let options = EngineOptions { engine, ..EngineOptions::default() };
        export("3o!", Export { options, ..settings(Kind::Strip, 2000, 1000) }).unwrap().0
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
        let picture = export(diagonal, settings(Kind::Png, generations, 0)).unwrap().0;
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
        Image::from_png(&export(text, Export { style, ..settings(Kind::Png, 1, 0) }).unwrap().0)
    };
    // The lettering is the background's colour, so it shows as holes in the cells.
    let (numbered, plain) = (picture(Colouring::Age), picture(Colouring::Plain));
    let cells = plain.places(Palette::default().plain());
    let is_hole = |&&(x, y): &&(usize, usize)| {
        numbered.pixels[y * numbered.width + x] == Palette::default().background().0
    };
    assert!((40..400).contains(&cells.iter().filter(is_hole).count()));
}

#[test]
fn a_comparison_shows_both_boards_and_outlines_where_they_differ() {
    let torus = snapshot("x = 8, y = 8, rule = B3/S23:T8,8\nbo$2bo$3o!");
    let both =
        Snapshot::Comparison(Box::new(Comparison::new(torus.universe().unwrap().clone()).unwrap()));
    let halves_with = |colour, generations| {
        let (mut bytes, export) = (Vec::new(), plain(settings(Kind::Png, generations, 0)));
        finish(write(&mut bytes, both.clone(), &export, false, &Progress::default())).unwrap();
        let image = Image::from_png(&bytes);
        let places = image.places(colour);
        [false, true].map(|right| places.iter().any(|&(x, _)| (x > image.width / 2) == right))
    };
    assert_eq!(halves_with(Palette::Classic.plain(), 20), [true; 2]);
    assert_eq!(
        [20, 21].map(|generation| halves_with(Mark::Differs.colour(), generation)),
        [[false; 2], [true; 2]]
    );
}

#[test]
fn wanderers_point_where_they_go() {
    let places = |state| {
        let text = format!("x = 1, y = 1, rule = LifelabWanderers:P1,1\n{state}!");
        let image = Image::from_png(&export(&text, plain(settings(Kind::Png, 0, 0))).unwrap().0);
        image.places(Palette::Classic.plain())
    };
    let top_row = |state| places(state).chunk_by(|a, b| a.1 == b.1).next().unwrap().to_vec();
    let spread = |row: Vec<(usize, usize)>| row[row.len() - 1].0 - row[0].0;
    // Heading north the tip is at the top, and heading south the two barbs are.
    assert!(spread(top_row('A')) < 4 && spread(top_row('E')) > 20);
}

#[test]
fn csv_lists_the_population() {
    let (bytes, _) = export("x = 0, y = 0, rule = B2/S\n2o!", settings(Kind::Csv, 2, 1)).unwrap();
    assert_eq!(String::from_utf8(bytes).unwrap(), "generation,population\n0,2\n1,4\n2,6\n");
}

#[test]
fn an_enormous_export_is_scaled_down_or_refused() {
    let (bytes, warnings) = export("o999999999999bo!", settings(Kind::Png, 0, 0)).unwrap();
    assert!(Image::from_png(&bytes).width < 4200 && warnings[0].contains("scaled down"));
    for kind in [Kind::Strip, Kind::Gif, Kind::Csv] {
        let error = export(GLIDER, settings(kind, 1 << 40, 1)).unwrap_err();
        let Error::TooMany { stride, .. } = error else { panic!("{error}") };
        let advised = Schedule { generations: 1 << 40, every: stride, include_start: true };
        assert!(check_length(kind, advised).is_ok());
    }
}

#[test]
fn a_cancelled_export_leaves_no_file() {
    let (folder, progress) = (tempfile::tempdir().unwrap(), Progress::default());
    progress.cancel();
    for kind in [Kind::Png, Kind::Strip, Kind::Gif, Kind::Csv] {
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
    let (table, progress, mut out) = (settings(Kind::Csv, 100, 1), Progress::default(), Vec::new());
    let work = write(&mut out, snapshot(GLIDER), &table, true, &progress);
    let (result, slices) = crate::life::reference::in_shortest_slices(work, &progress);
    assert!(result.is_ok() && slices > 100);
    assert_eq!(out, export(GLIDER, table).unwrap().0);
}

fn looped(text: &str, framing: Framing) -> Result<Vec<Image>, Error> {
    let framing = Framing { is_loop: true, ..framing };
    Ok(Image::from_gif(&export(text, Export { framing, ..settings(Kind::Gif, 0, 1) })?.0))
}

#[test]
fn a_loop_is_one_period_and_the_same_from_any_lap() {
    let gun = crate::library::find("Glider Gun").unwrap().pattern.clone();
    for (pattern, period) in [(gun, 30), (formats::read(GLIDER.as_bytes()).unwrap().pattern, 4)] {
        let start = Setup::default().build(Some(pattern)).unwrap().snapshot;
        let (options, progress) = (EngineOptions::default(), Progress::default());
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
    let region = Some(life::Rect::new(-2, 0, 10, 5));
    let framing =
        Framing { region, cell: Some(4), caption: Some(String::new()), ..Framing::default() };
    let picture = &looped("3o!", framing.clone()).unwrap()[0];
    // With a margin of 24 pixels.
    assert_eq!((picture.width, picture.pixels.len() / picture.width), (40 + 48, 20 + 48));
    let huge = Framing { region: Some(life::Rect::new(0, 0, 1 << 40, 1)), ..framing };
    assert!(matches!(looped("3o!", huge), Err(Error::TooLarge(_))));
}
