//! Opening a draw.io file: its pages and their compression.

use std::io::Read;

use base64::{Engine, engine::general_purpose::STANDARD_PAD_INDIFFERENT};
use charrette_diagram::{limits, quote};
use flate2::read::DeflateDecoder;
use percent_encoding::percent_decode;
use roxmltree::{Document, Node};

use super::{
    cell::{self, Cell},
    picture,
    xml::{MAX_ATTRIBUTES, line_of, parse},
};
use crate::{
    ImportError, Pages, builder::RoomBuilder, deadline::Deadline, sniff::Match,
    source::MAX_IMPORT_BYTES,
};

/// A compressed page is one page, and a few kilobytes of it can unpack to any number.
const MAX_PACKED_ATTRIBUTES: usize = MAX_ATTRIBUTES / 2;
const MAX_PAGES: usize = 1_000;
/// In a warning or a refusal.
const MAX_NAMED_PAGES: usize = 12;

pub fn sniff(text: &str) -> Result<Match, ImportError> {
    let is_xml = text.trim_start().starts_with('<');
    // Any SVG is tried, so that one without a diagram gets a refusal that says so.
    let marks = ["mxfile", "<mxGraphModel", "<svg"];
    Ok(Match::Certain.when(is_xml && marks.iter().any(|mark| text.contains(mark))))
}

/// The cells of the `wanted` page, or of the first that holds a diagram. Its name becomes the title.
pub fn cells(
    text: &str,
    wanted: &str,
    builder: &mut RoomBuilder,
    deadline: Deadline,
) -> Result<(Vec<Cell>, Pages), ImportError> {
    let document = parse(text, MAX_ATTRIBUTES)?;
    if !document.root_element().has_tag_name("svg") {
        return choose_page(&document, wanted.trim(), builder, deadline);
    }
    let content = picture::in_svg(document.root_element())?;
    drop(document);
    choose_page(&parse(&content, MAX_ATTRIBUTES)?, wanted.trim(), builder, deadline)
}

fn choose_page(
    document: &Document,
    wanted: &str,
    builder: &mut RoomBuilder,
    deadline: Deadline,
) -> Result<(Vec<Cell>, Pages), ImportError> {
    let pages = pages(document.root_element())?;
    let names: Vec<_> = pages.iter().zip(1..).map(|(page, number)| name(*page, number)).collect();
    let mut budget = MAX_IMPORT_BYTES;
    let mut read = |page| read_page(page, &mut budget, deadline);
    let (index, cells) = if wanted.is_empty() {
        first_diagram(pages.into_iter().map(read))?
    } else {
        let index = find(&names, wanted)?;
        (index, read(pages[index])?)
    };
    if let Some(name) = names.get(index) {
        builder.room.title.clone_from(name);
    }
    if names.len() < 2 {
        return Ok((cells, Pages::default()));
    }
    let number = index + 1;
    if wanted.is_empty() {
        let (name, others) = (quote(&names[index]), list(&names, Some(index)));
        builder.warn(format!("Only page {number}, {name}, was read. The file also has {others}."));
    }
    Ok((cells, Pages { names, read: number as u32 }))
}

fn pages<'a, 'x>(root: Node<'a, 'x>) -> Result<Vec<Node<'a, 'x>>, ImportError> {
    if root.has_tag_name("mxGraphModel") {
        return Ok(vec![root]);
    }
    if !root.has_tag_name("mxfile") {
        let cause = "a draw.io file has `mxfile` or `mxGraphModel` at its root";
        return Err(ImportError::at(line_of(root), cause));
    }
    let pages = root.children().filter(|child| child.has_tag_name("diagram"));
    if let Some(excess) = pages.clone().nth(MAX_PAGES) {
        let cause = format!("the file is over the limit of {MAX_PAGES} pages");
        return Err(ImportError::at(line_of(excess), cause));
    }
    Ok(pages.collect())
}

fn name(page: Node, number: usize) -> String {
    match page.attribute("name") {
        Some(name) => name.chars().take(limits::MAX_LABEL_CHARS).collect(),
        None => format!("Page-{number}"),
    }
}

/// A name comes before a number, since a page may be called "2".
fn find(names: &[String], wanted: &str) -> Result<usize, ImportError> {
    let lower = wanted.to_lowercase();
    (names.iter().position(|name| name == wanted))
        .or_else(|| names.iter().position(|name| name.trim().to_lowercase() == lower))
        .or_else(|| wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&it| it < names.len()))
        .ok_or_else(|| {
            let known = if names.is_empty() { "none".to_owned() } else { list(names, None) };
            ImportError::new(format!("there is no page {}; the file has {known}", quote(wanted)))
        })
}

fn list(names: &[String], except: Option<usize>) -> String {
    let mut pages = names.iter().enumerate().filter(|(index, _)| Some(*index) != except);
    let named = pages.by_ref().take(MAX_NAMED_PAGES);
    let named: Vec<_> = named.map(|(index, it)| format!("{} {}", index + 1, quote(it))).collect();
    match pages.count() {
        0 => named.join(", "),
        more => format!("{} and {more} more", named.join(", ")),
    }
}

/// The first page with more than text, or else the first with anything.
fn first_diagram(
    pages: impl Iterator<Item = Result<Vec<Cell>, ImportError>>,
) -> Result<(usize, Vec<Cell>), ImportError> {
    let mut cover = None;
    for (index, cells) in pages.enumerate() {
        let cells = cells?;
        if cells.iter().any(Cell::is_part_of_diagram) {
            return Ok((index, cells));
        }
        if cover.is_none() && cells.iter().any(Cell::is_drawn) {
            cover = Some((index, cells));
        }
    }
    Ok(cover.unwrap_or_default())
}

fn read_page(page: Node, budget: &mut usize, deadline: Deadline) -> Result<Vec<Cell>, ImportError> {
    let packed = page.text().unwrap_or_default().trim();
    if page.first_element_child().is_some() || packed.is_empty() {
        return cell::all_in(page, deadline);
    }
    unpack(packed, budget)
        .and_then(|xml| cell::all_in(parse(&xml, MAX_PACKED_ATTRIBUTES)?.root_element(), deadline))
        .map_err(|cause| ImportError::at(line_of(page), format!("in the compressed page: {cause}")))
}

/// Undoes base64, raw deflate and percent-encoding. All pages share one budget of bytes.
fn unpack(packed: &str, budget: &mut usize) -> Result<String, ImportError> {
    let packed: String = packed.split_ascii_whitespace().collect();
    let deflated = STANDARD_PAD_INDIFFERENT
        .decode(packed)
        .map_err(|_| ImportError::new("it is not base64"))?;
    let mut encoded = Vec::new();
    let mut inflating = DeflateDecoder::new(deflated.as_slice()).take(*budget as u64 + 1);
    inflating.read_to_end(&mut encoded).map_err(ImportError::new)?;
    *budget = budget.checked_sub(encoded.len()).ok_or_else(|| {
        ImportError::new(format!("it unpacks to over {} MiB", MAX_IMPORT_BYTES >> 20))
    })?;
    Ok(percent_decode(&encoded).decode_utf8().map_err(ImportError::new)?.into_owned())
}
