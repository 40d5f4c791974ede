//! Counts the parts of an encoded value before it is decoded.
//!
//! An empty object takes two bytes to send and hundreds to hold, so a limit on bytes does not
//! bound memory. These limits do, and counting builds nothing.

#[cfg(test)]
mod tests;

use std::fmt;

use prost::encoding::{DecodeContext, WireType, decode_key, decode_varint, skip_field};
use prost_reflect::{Kind, MessageDescriptor};

/// The longest list is a change's 20,000 ops.
const MAX_ENTRIES: usize = 25_000;
/// As serde_json has it.
const MAX_DEPTH: usize = 128;

/// The most parts that a value may have.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Messages, or JSON's objects and lists.
    pub objects: usize,
    /// The entries of all its lists, and in JSON those of its objects too.
    pub values: usize,
}

/// Why a value is not to be decoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// It has more than `limit` of these things.
    Over { limit: usize, things: &'static str },
    /// It is not protobuf, so it cannot be counted.
    Malformed,
}

impl Limits {
    /// Above one change that draws a full room with its document.
    pub const REQUEST: Self = Self { objects: 150_000, values: 500_000 };
    /// Above the export of a full room, which has every default and every point of every route.
    pub const FILE: Self = Self { objects: 400_000, values: 1_500_000 };

    /// Counts JSON. Whether it is valid is left to the parser.
    pub fn check_json(self, json: &[u8]) -> Result<(), Refusal> {
        let (mut objects, mut values) = (0, 0);
        // How many entries each open list or object has so far.
        let mut open: Vec<usize> = Vec::new();
        let mut bytes = json.iter();
        while let Some(byte) = bytes.next() {
            match byte {
                b'"' => skip_string(&mut bytes),
                b'{' | b'[' => {
                    open.push(1);
                    (objects, values) = (objects + 1, values + 1);
                    within(open.len(), MAX_DEPTH, "levels")?;
                    within(objects, self.objects, "objects and lists")?;
                }
                b',' => {
                    let Some(entries) = open.last_mut() else { continue };
                    (*entries, values) = (*entries + 1, values + 1);
                    within(*entries, MAX_ENTRIES, "entries in one list or object")?;
                    within(values, self.values, "values")?;
                }
                b'}' | b']' => _ = open.pop(),
                _ => {}
            }
        }
        Ok(())
    }

    /// Counts an encoded `message`. Lists are only counted together, since protobuf lets a sender
    /// split one over many copies of the message that holds it.
    pub fn check_protobuf(self, message: MessageDescriptor, bytes: &[u8]) -> Result<(), Refusal> {
        let (mut objects, mut values) = (0, 0);
        let mut uncounted = vec![(message, bytes)];
        while let Some((message, mut rest)) = uncounted.pop() {
            while !rest.is_empty() {
                let (tag, contents) = next_field(&mut rest).ok_or(Refusal::Malformed)?;
                let Some(field) = message.get_field(tag) else { continue };
                if field.is_list() {
                    // A packed number takes at least a byte.
                    values += if field.is_packed() { contents.len().max(1) } else { 1 };
                    within(values, self.values, "entries in lists")?;
                }
                if let Kind::Message(inner) = field.kind() {
                    objects += 1;
                    within(objects, self.objects, "messages")?;
                    uncounted.push((inner, contents));
                }
            }
        }
        Ok(())
    }
}

fn within(count: usize, limit: usize, things: &'static str) -> Result<(), Refusal> {
    if count > limit { Err(Refusal::Over { limit, things }) } else { Ok(()) }
}

fn skip_string(bytes: &mut std::slice::Iter<u8>) {
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => return,
            b'\\' => _ = bytes.next(),
            _ => {}
        }
    }
}

/// Takes one field off the front. Returns its tag, and its contents if it has a length.
fn next_field<'a>(bytes: &mut &'a [u8]) -> Option<(u32, &'a [u8])> {
    let (tag, wire_type) = decode_key(bytes).ok()?;
    if wire_type != WireType::LengthDelimited {
        skip_field(wire_type, tag, bytes, DecodeContext::default()).ok()?;
        return Some((tag, &[]));
    }
    let length = decode_varint(bytes).ok()?.try_into().ok()?;
    Some((tag, bytes.split_off(..length)?))
}

/// Completes a sentence such as "the body is …".
impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Over { limit, things } => write!(out, "over the limit of {limit} {things}"),
            Self::Malformed => out.write_str("not valid protobuf"),
        }
    }
}
