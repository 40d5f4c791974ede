//! Pages of a list, capped by count and by bytes.

use charrette_proto::Reason;
use prost::Message;
use tonic::Status;

use crate::{id, status};

const DEFAULT_SIZE: u32 = 50;
const MAX_SIZE: u32 = 200;
/// Well under the 4 MiB that gRPC clients accept by default.
const MAX_BYTES: usize = 1024 * 1024;

/// How many items a caller asked for.
#[derive(Clone, Copy, Debug)]
pub struct PageSize(u32);

impl PageSize {
    /// Reads a `page_size` field.
    pub fn new(requested: u32) -> Self {
        Self(if requested == 0 { DEFAULT_SIZE } else { requested.min(MAX_SIZE) })
    }

    /// How many rows to fetch: one more than the page, to learn whether another follows.
    pub fn limit(self) -> i64 {
        i64::from(self.0) + 1
    }

    /// Cuts the fetched `items` down to a page, and returns the token for the next: the `key`
    /// of the page's last item, or empty on the last page.
    pub fn cut<T: Message>(self, items: &mut Vec<T>, key: impl Fn(&T) -> String) -> String {
        let mut bytes = 0;
        let fitting = items.iter().take(self.0 as usize).take_while(|item| {
            bytes += item.encoded_len();
            bytes <= MAX_BYTES
        });
        let kept = fitting.count().max(1);
        if kept >= items.len() {
            return String::new();
        }
        items.truncate(kept);
        items.last().map(key).unwrap_or_default()
    }
}

/// Reads a page token whose key is a number. It is `None` on the first page.
pub fn number_token(token: &str) -> tonic::Result<Option<i64>> {
    (!token.is_empty()).then(|| token.parse().map_err(|_| bad_token())).transpose()
}

/// Reads a page token whose key is an id. It is `None` on the first page.
pub fn id_token(token: &str) -> tonic::Result<Option<&str>> {
    match token {
        "" => Ok(None),
        _ if id::is_well_formed(token) => Ok(Some(token)),
        _ => Err(bad_token()),
    }
}

/// The page token is not one that a list returned.
pub fn bad_token() -> Status {
    status::invalid_field(
        Reason::BadPageToken,
        "pageToken",
        "pageToken is not one that this list returned",
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_ends_at_its_size_and_names_its_last_item() {
        let mut items = vec![1_i64, 2, 3];
        assert_eq!(PageSize::new(2).cut(&mut items, i64::to_string), "2");
        assert_eq!(items, [1, 2]);
        assert_eq!(PageSize::new(2).cut(&mut items, i64::to_string), "");
    }

    #[test]
    fn an_item_over_the_byte_cap_gets_a_page_to_itself() {
        let mut items = vec!["x".repeat(MAX_BYTES + 1), "y".into()];
        assert_eq!(PageSize::new(10).cut(&mut items, |item| item[..1].into()), "x");
        assert_eq!(items.len(), 1);
    }
}
