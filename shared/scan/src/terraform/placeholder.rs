//! Characters that stand for what only `terraform apply` would know.
//!
//! A reference such as `aws_sqs_queue.jobs.arn` evaluates to one private-use character. It then passes
//! through templates, string functions and JSON like any other, and is looked up where it arrives.

use indexmap::IndexSet;

use crate::system::Place;

/// Stands for something that has no address. The characters after it stand for references.
pub const UNKNOWN: char = '\u{F0000}';

pub fn is_placeholder(c: char) -> bool {
    c >= UNKNOWN
}

/// What each placeholder refers to, and where it was written.
#[derive(Debug, Default)]
pub struct Placeholders {
    addresses: IndexSet<String>,
    /// An index into `addresses`, and a place.
    references: IndexSet<(usize, Place)>,
}

impl Placeholders {
    /// None when the characters have run out.
    pub fn insert(&mut self, address: String, place: &Place) -> Option<char> {
        let (address, _) = self.addresses.insert_full(address);
        character(self.references.insert_full((address, place.clone())).0)
    }

    pub fn get(&self, c: char) -> Option<(&str, &Place)> {
        let (address, place) = self.reference(c)?;
        Some((self.addresses.get_index(*address)?, place))
    }

    /// The text with its references moved to another place.
    pub fn moved(&mut self, text: &str, place: &Place) -> String {
        let mut moved = |c| {
            let &(address, _) = self.reference(c)?;
            character(self.references.insert_full((address, place.clone())).0)
        };
        text.chars().map(|c| moved(c).unwrap_or(c)).collect()
    }

    /// A key that is equal for texts with the same references, wherever they were written.
    pub fn key(&self, text: &str) -> String {
        let by_address = |c| character(self.reference(c)?.0);
        text.chars().map(|c| by_address(c).unwrap_or(c)).collect()
    }

    fn reference(&self, c: char) -> Option<&(usize, Place)> {
        self.references.get_index((c as usize).checked_sub(UNKNOWN as usize + 1)?)
    }
}

fn character(index: usize) -> Option<char> {
    char::from_u32((UNKNOWN as usize + 1 + index).try_into().ok()?)
}
