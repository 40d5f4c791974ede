//! Opening a draw.io file: its pages and their compression.

use std::io::Read;

use base64::{Engine, engine::general_purpose::STANDARD_PAD_INDIFFERENT};
use charrette_diagram::quote;
use flate2::read::DeflateDecoder;
use percent_encoding::percent_decode;
use roxmltree::Document;

use super::{
    cell::{self, Cell},
    xml::{MAX_ATTRIBUTES, line_of, parse},
};
use crate::{
    ImportError,
    builder::RoomBuilder,
    sniff::Match,
    source::{MAX_IMPORT_BYTES, pattern},
};

/// A compressed page is one page, and a few kilobytes of it can unpack to any number.
const MAX_PACKED_ATTRIBUTES: usize = MAX_ATTRIBUTES / 2;

pub fn sniff(text: &str) -> Result<Match, ImportError> {
    let is_xml = text.trim_start().starts_with('<');
    Ok(Match::Certain.when(is_xml && (text.contains("mxfile") || text.contains("<mxGraphModel"))))
}

/// The cells of the first page that has any. The page's name becomes the title.
pub fn cells(text: &str, builder: &mut RoomBuilder) -> Result<Vec<Cell>, ImportError> {
    let document = parse(text, MAX_ATTRIBUTES)?;
    match document.root_element() {
        // An editable SVG carries its source in an attribute.
        svg if svg.has_tag_name("svg") => {
            let content = svg.attribute("content").unwrap_or("<svg/>");
            first_page(&parse(content, MAX_ATTRIBUTES)?, builder)
        }
        _ => first_page(&document, builder),
    }
}

fn first_page(document: &Document, builder: &mut RoomBuilder) -> Result<Vec<Cell>, ImportError> {
    let root = document.root_element();
    if root.has_tag_name("mxGraphModel") {
        return cell::all_in(root);
    }
    if !root.has_tag_name("mxfile") {
        return Err(ImportError::at(
            line_of(root),
            "a draw.io file has `mxfile` or `mxGraphModel` at its root",
        ));
    }
    let (mut cells, mut budget) = (Vec::new(), MAX_IMPORT_BYTES);
    for page in root.children().filter(|child| child.has_tag_name("diagram")) {
        let name = page.attribute("name").unwrap_or_default();
        if cells.iter().any(Cell::is_drawn) {
            builder.warn(format!(
                "Only the first page was read; the page {} was left out.",
                quote(name)
            ));
            continue;
        }
        cells = match (page.first_element_child(), page.text().unwrap_or_default().trim()) {
            (Some(model), _) => cell::all_in(model)?,
            (None, "") => continue,
            (None, packed) => unpack(packed, &mut budget)
                .and_then(|xml| cell::all_in(parse(&xml, MAX_PACKED_ATTRIBUTES)?.root_element()))
                .map_err(|cause| {
                    ImportError::at(line_of(page), format!("in the compressed page: {cause}"))
                })?,
        };
        let is_default = pattern!("^Page[- ][0-9]+$").is_match(name);
        builder.room.title = if is_default { String::new() } else { name.to_owned() };
    }
    Ok(cells)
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
