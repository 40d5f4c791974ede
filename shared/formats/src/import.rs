//! Reading one file, or several, as one room.

use std::{collections::BTreeSet, slice, thread, time::Duration};

use charrette_diagram::{
    change::{self, NoLayout},
    limits,
};
use charrette_difference::Unread;
use charrette_proto::canvas::v1::Room;
use charrette_scan::{Files, System, Warning};

use crate::{
    builder::{Imported, RoomBuilder},
    deadline::Deadline,
    detect,
    error::{ImportError, SourceError},
    format::Read,
    options::{ImportOptions, Pages},
    origin,
    source::{self, Source, TextFile},
    system,
    table::ImportFormat,
};

/// Many times what the largest room needs, and well inside the deadline of a call.
pub const MAX_READ_TIME: Duration = Duration::from_secs(20);
/// Nesting is limited, but some parsers spend a lot of stack on each level.
const PARSER_STACK_BYTES: usize = 64 << 20;

/// Reads a file in the given format, or in the one that its content shows.
pub fn import(bytes: &[u8], format: Option<ImportFormat>) -> Result<Imported, ImportError> {
    import_named(bytes, format, "")
}

/// Like [`import`], with the name that origins give as their source. Empty means the format's.
pub fn import_named(
    bytes: &[u8],
    format: Option<ImportFormat>,
    source: &str,
) -> Result<Imported, ImportError> {
    Ok(import_with(bytes, source, &format.into())?.0)
}

/// Like [`import_named`], with a choice of page. Also gives the file's pages.
pub fn import_with(
    bytes: &[u8],
    source: &str,
    options: &ImportOptions,
) -> Result<(Imported, Pages), ImportError> {
    on_parser_thread(|deadline| read_one("", bytes, options, source, deadline))
}

/// Reads files as one design, each in the given format or in the one that its content shows.
///
/// Files that describe one system together, as Compose files do, are read in order. Other diagrams
/// are added side by side, as if imported into a room one after another. Of several files, a
/// warning names the one that it is about.
pub fn import_source(
    source: &Source,
    format: Option<ImportFormat>,
) -> Result<Imported, SourceError> {
    import_source_with(source, &format.into())
}

/// Like [`import_source`], with a choice of page. It applies to each file that has pages.
pub fn import_source_with(
    source: &Source,
    options: &ImportOptions,
) -> Result<Imported, SourceError> {
    on_parser_thread(|deadline| match source.files() {
        [only] => read_one(&only.name, &only.content, options, source.name(), deadline)
            .map(|(imported, _)| imported)
            .map_err(|it| it.in_file(&only.name)),
        _ => read_several(source, options, deadline),
    })
}

/// Draws the system that a repository's files describe. The files may be in any formats and order.
///
/// A file that cannot be read is a warning. `source` is the name that origins give; empty means
/// `scan`. `warnings` are those of the walk that found the files, if there was one.
pub fn import_scan(
    files: &Files,
    warnings: &[Warning],
    source: &str,
) -> Result<Imported, ImportError> {
    Ok(import_scan_for_update(files, warnings, source)?.0)
}

/// Like [`import_scan`], with the files that it could not read.
pub fn import_scan_for_update(
    files: &Files,
    warnings: &[Warning],
    source: &str,
) -> Result<(Imported, Unread), ImportError> {
    let mut unread = Unread::default();
    let imported = on_parser_thread(|_| {
        let mut system = charrette_scan::scan(files);
        system.warnings.extend_from_slice(warnings);
        unread = unread_files(&system, files);
        let source = if source.is_empty() { "scan" } else { source };
        limits::check_text("the source's name", source, limits::MAX_ORIGIN_CHARS)?;
        let mut builder = system::build(system)?;
        origin::record(&mut builder.room, source, "");
        builder.finish()
    })?;
    Ok((imported, unread))
}

fn unread_files(system: &System, files: &Files) -> Unread {
    let unreadable = system.warnings.iter().filter(|warning| warning.is_unreadable);
    let paths: BTreeSet<_> = unreadable.map(|warning| &*warning.place.file).collect();
    let broken = paths.into_iter().map(|path| {
        let content = files.get(path).map(|file| file.content).unwrap_or_default();
        let text = charrette_scan::decode(content)
            .unwrap_or_else(|_| String::from_utf8_lossy(content).into_owned());
        (path.to_owned(), text)
    });
    // A reader that stopped at a limit says nothing of the files that it did not reach.
    let is_partial = system.warnings.iter().any(|warning| warning.is_partial);
    let drawn: BTreeSet<_> = system.components.iter().map(|it| &*it.place.file).collect();
    let unreached = files.iter().filter(|file| is_partial && !drawn.contains(file.path));
    let unreached = unreached.map(|file| (file.path.to_owned(), String::new()));
    Unread { broken: unreached.chain(broken).collect(), absent: system.absent.clone() }
}

/// Gives the parser a stack of known size, and turns its panic into a refusal.
fn on_parser_thread<T: Send, E: From<ImportError> + Send>(
    read: impl FnOnce(Deadline) -> Result<T, E> + Send,
) -> Result<T, E> {
    thread::scope(|scope| {
        let builder = thread::Builder::new().name("import".into()).stack_size(PARSER_STACK_BYTES);
        let reading = builder.spawn_scoped(scope, || read(Deadline::after(MAX_READ_TIME)));
        let result = reading.ok().and_then(|reading| reading.join().ok());
        result.unwrap_or_else(|| Err(ImportError::new("the parser failed on this file").into()))
    })
}

pub fn read_one(
    name: &str,
    bytes: &[u8],
    options: &ImportOptions,
    source: &str,
    deadline: Deadline,
) -> Result<(Imported, Pages), ImportError> {
    let (format, file) = open(name, bytes, options.format)?;
    read_file(format, file, &options.page, source, deadline)
}

fn open<'a>(
    name: &'a str,
    bytes: &[u8],
    format: Option<ImportFormat>,
) -> Result<(ImportFormat, TextFile<'a>), ImportError> {
    let text = source::decode(bytes)?;
    let format = format.map_or_else(|| detect::format(&text), Ok)?;
    Ok((format, TextFile { name, text }))
}

fn read_file(
    format: ImportFormat,
    file: TextFile,
    page: &str,
    source: &str,
    deadline: Deadline,
) -> Result<(Imported, Pages), ImportError> {
    let without_pages = |mut builder: RoomBuilder| {
        if !page.is_empty() {
            builder.warn(format!("The choice of a page was ignored: {format} has no pages."));
        }
        (builder, Pages::default())
    };
    let (builder, pages) = match format.row().read {
        Read::OnePage(read) => read(&file.text, page, deadline)?,
        Read::EachFile(read) => without_pages(read(&file.text, deadline)?),
        Read::AllFiles(read) => {
            without_pages(read(slice::from_ref(&file), deadline).map_err(|it| it.error)?)
        }
    };
    // The text can be 32 MiB, and is not needed to finish the room.
    drop(file.text);
    Ok((finish(builder, format, source, file.name)?, pages))
}

fn finish(
    mut builder: RoomBuilder,
    format: ImportFormat,
    source: &str,
    file: &str,
) -> Result<Imported, ImportError> {
    limits::check_text("the source's name", source, limits::MAX_ORIGIN_CHARS)?;
    // A room's own JSON is a copy of it, not a source, unless the caller names it as one.
    if format != ImportFormat::Json || !source.is_empty() {
        let source = if source.is_empty() { format.name() } else { source };
        origin::record(&mut builder.room, source, file);
        builder.room.copied_from = None;
    }
    builder.finish()
}

fn read_several(
    source: &Source,
    options: &ImportOptions,
    deadline: Deadline,
) -> Result<Imported, SourceError> {
    let mut whole = RoomBuilder::default();
    for (format, mut files) in diagrams(source, options.format, deadline)? {
        deadline.check()?;
        if let (Read::AllFiles(read), [_, _, ..]) = (&format.row().read, &files[..]) {
            add(&mut whole, finish(read(&files, deadline)?, format, source.name(), "")?, None)?;
        } else if let Some(file) = files.pop() {
            let name = file.name;
            read_file(format, file, &options.page, source.name(), deadline)
                .and_then(|(diagram, _)| add(&mut whole, diagram, Some(name)))
                .map_err(|error| error.in_file(name))?;
        }
    }
    Ok(whole.finish()?)
}

/// The files, grouped into those that make one diagram, in the order of each group's first file.
fn diagrams(
    source: &Source,
    format: Option<ImportFormat>,
    deadline: Deadline,
) -> Result<Vec<(ImportFormat, Vec<TextFile<'_>>)>, SourceError> {
    let mut diagrams: Vec<(ImportFormat, Vec<TextFile>)> = Vec::new();
    for file in source.files() {
        deadline.check()?;
        let (format, file) =
            open(&file.name, &file.content, format).map_err(|it| it.in_file(&file.name))?;
        let reads_together = matches!(format.row().read, Read::AllFiles(_));
        match diagrams.iter_mut().find(|(earlier, _)| reads_together && *earlier == format) {
            Some((_, files)) => files.push(file),
            None => diagrams.push((format, vec![file])),
        }
    }
    Ok(diagrams)
}

/// Adds a diagram by the rules of a room's import. The first title is kept.
fn add(whole: &mut RoomBuilder, diagram: Imported, file: Option<&str>) -> Result<(), ImportError> {
    let Imported { room, warnings } = diagram;
    if whole.room.title.is_empty() {
        whole.room.title.clone_from(&room.title);
    }
    let seed = whole.room.nodes.len().to_string();
    let added = change::import(&whole.room, room, warnings, &seed, &NoLayout)?;
    whole.room = Room { version: 0, ..added.room };
    added.change.warnings.into_iter().for_each(|warning| whole.warn_about(file, warning));
    Ok(())
}
