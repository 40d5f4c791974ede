//! The diagram that draw.io saves inside a PNG or an SVG.

use std::{borrow::Cow, io::Read, iter};

use base64::{Engine, engine::general_purpose::STANDARD_PAD_INDIFFERENT};
use flate2::read::{DeflateDecoder, ZlibDecoder};
use percent_encoding::percent_decode;
use roxmltree::Node;

use crate::{ImportError, source::MAX_IMPORT_BYTES};

const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

/// The diagram's XML if the file is a PNG, and otherwise the file itself.
pub fn unwrap_png(file: &[u8]) -> Result<Cow<'_, [u8]>, ImportError> {
    let Some(body) = file.strip_prefix(PNG_SIGNATURE) else { return Ok(file.into()) };
    for (kind, data) in chunks(body) {
        let keywords = [&b"mxfile\0"[..], b"mxGraphModel\0"];
        let Some(rest) = keywords.iter().find_map(|it| data.strip_prefix(*it)) else { continue };
        let text = match (kind, rest) {
            (b"tEXt", text) => text.to_vec(),
            // Early releases wrote raw deflate, against PNG's rules.
            (b"zTXt", [_, packed @ ..]) => inflate(ZlibDecoder::new(packed))
                .or_else(|fault| inflate(DeflateDecoder::new(packed)).map_err(|_| fault))?,
            (b"iTXt", [is_packed, _, rest @ ..]) => {
                // A language and a translated keyword come first.
                let text = rest.splitn(3, |&byte| byte == 0).nth(2).unwrap_or_default();
                if *is_packed == 0 { text.to_vec() } else { inflate(ZlibDecoder::new(text))? }
            }
            _ => continue,
        };
        return Ok(unescape(text).into());
    }
    Err(no_diagram())
}

/// The XML in the `content` attribute, which older releases escaped or wrote in base64.
pub fn in_svg(svg: Node) -> Result<String, ImportError> {
    let content = svg.attribute("content").ok_or_else(no_diagram)?.trim();
    let content = STANDARD_PAD_INDIFFERENT.decode(content).unwrap_or_else(|_| content.into());
    String::from_utf8(unescape(content)).map_err(ImportError::new)
}

/// Each chunk's type and data, as far as the file is whole.
fn chunks(mut rest: &[u8]) -> impl Iterator<Item = (&[u8; 4], &[u8])> {
    iter::from_fn(move || {
        let (length, after) = rest.split_first_chunk()?;
        let (kind, after) = after.split_first_chunk()?;
        let (data, after) = after.split_at_checked(u32::from_be_bytes(*length) as usize)?;
        (_, rest) = after.split_first_chunk::<4>()?;
        Some((kind, data))
    })
}

fn inflate(decoder: impl Read) -> Result<Vec<u8>, ImportError> {
    let mut text = Vec::new();
    let read = decoder.take(MAX_IMPORT_BYTES as u64 + 1).read_to_end(&mut text);
    read.map_err(|cause| ImportError::new(format!("the picture's diagram is damaged: {cause}")))?;
    if text.len() > MAX_IMPORT_BYTES {
        let limit = MAX_IMPORT_BYTES >> 20;
        return Err(ImportError::new(format!("the picture's diagram is over {limit} MiB")));
    }
    Ok(text)
}

/// Undoes URL encoding, which some releases applied twice and some with `+` for a space.
fn unescape(mut text: Vec<u8>) -> Vec<u8> {
    for _ in 0..2 {
        if text.starts_with(b"%") {
            if !text.windows(3).any(|it| it == b"%20") {
                text.iter_mut().filter(|byte| **byte == b'+').for_each(|byte| *byte = b' ');
            }
            text = percent_decode(&text).collect();
        }
    }
    text
}

fn no_diagram() -> ImportError {
    ImportError::new(
        "the picture holds no diagram; in draw.io, export it with \"Include a copy of my diagram\"",
    )
}
