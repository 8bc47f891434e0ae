//! Opening, saving and exporting.

use std::{
    error::Error,
    path::{Path, PathBuf},
};

use super::{
    Document, Event, Session, Setup, Severity, Simulation, Source, export, graph::Graph, store,
};
use crate::{
    formats::{self, Format, Loaded},
    life::Pattern,
};

impl Source {
    pub(super) fn load(self) -> Result<Loaded, Box<dyn Error>> {
        let loaded = |pattern: Pattern| Loaded { pattern, warnings: Vec::new() };
        Ok(match self {
            Self::File(path) => formats::read_file(&path)?,
            Self::Text(text) => formats::read(text.as_bytes())?,
            Self::Pattern(pattern) => loaded(*pattern),
            Self::Start(start, _) => loaded(start.snapshot.to_pattern(&start.notes)),
        })
    }

    /// Lays a pattern out as it asks to be.
    pub(super) fn start(
        Loaded { pattern, warnings }: Loaded,
        file: Option<PathBuf>,
    ) -> Result<Self, Box<dyn Error>> {
        let mut start = Setup::default().build(Some(pattern))?;
        start.warnings.splice(0..0, warnings);
        start.name_after(file.as_deref());
        Ok(Self::Start(Box::new(start), file))
    }
}

impl Simulation {
    pub(super) fn open(&mut self, source: Source) {
        let Source::Start(start, file) = source else {
            let file = if let Source::File(path) = &source { Some(path.clone()) } else { None };
            self.spawn("Opening", |_| Source::start(source.load()?, file), Self::open);
            return;
        };
        self.spawn(
            "Opening",
            |_| Ok((start.mode, start.warnings.clone(), Document::from(*start))),
            |simulation, (mode, warnings, board)| {
                let file = file.map(|path| std::path::absolute(&path).unwrap_or(path));
                simulation.set_mode(mode);
                // Save writes back only where nothing of the file would be lost, and the file will stay.
                let unsaved = file.as_deref().is_some_and(store::is_displaced);
                let lossless = |path: &PathBuf| {
                    matches!(Format::from_path(path), Some(Format::Rle | Format::Macrocell))
                };
                let home =
                    file.clone().filter(|path| lossless(path) && warnings.is_empty() && !unsaved);
                simulation.replace_board(Document { file: home, unsaved, ..board }, file.is_some());
                simulation.events.push(Event::NewBoard);
                simulation.events.extend(file.map(Event::UsedFile));
                simulation.warn(&warnings);
            },
        );
    }

    /// Puts another board in place of this one. A file displaces even a preset or a soup into the
    /// recent files, since it may come from a stray drop or a double click.
    pub(super) fn replace_board(&mut self, board: Document, from_file: bool) {
        self.pause();
        let old = self.board();
        let only_here = old.unsaved || (from_file && (old.file.is_none() || !old.is_at_setup()));
        if only_here && old.setup.population() > 0 {
            self.events.push(Event::Displaced(old.clone()));
        }
        self.floating = None;
        let session = self.session_mut();
        (session.selection, session.graph) = (None, Graph::default());
        session.change(board, None);
    }

    pub(super) fn save(&mut self, path: PathBuf) {
        let board = self.board().clone();
        let work = move |_: &_| {
            let extensions =
                Format::ALL.map(|format| format!(".{}", format.extension())).join(", ");
            let format = Format::from_path(&path)
                .ok_or(format!("the file's name must end in one of {extensions}"))?;
            Ok((formats::save(&path, &board.snapshot.to_pattern(&board.notes), format)?, path))
        };
        let job = self.spawn("Saving", work, |simulation, (warnings, path)| {
            let Session { board, history, .. } = simulation.session_mut();
            // A file of a later generation does not hold the drawing that it came from.
            board.unsaved &= !warnings.is_empty() || !board.is_at_setup();
            board.file = Some(path.clone());
            history.rename(board);
            simulation.report_written(&path, &warnings);
            simulation.events.push(Event::UsedFile(path));
        });
        job.must_finish = true;
    }

    pub(super) fn export(&mut self, path: PathBuf, request: export::Request) {
        let snapshot = self.board().snapshot.clone();
        let work =
            move |progress: &_| Ok((export::save(&path, &snapshot, &request, progress)?, path));
        self.spawn("Exporting", work, |simulation, (warnings, path)| {
            simulation.report_written(&path, &warnings)
        });
    }

    fn report_written(&mut self, path: &Path, warnings: &[String]) {
        let saved = format!("Saved {}", path.display());
        match warnings {
            [] => self.tell(Severity::Info, saved),
            _ => self.warn(&[&[saved], warnings].concat()),
        }
    }
}
