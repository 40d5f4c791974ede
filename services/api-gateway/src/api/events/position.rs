//! An event's id: how far each feed of its stream has come.

use std::fmt;

use itertools::Itertools;

/// A room's version, a session's cursor, or both as `VERSION:CURSOR`.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Position(Vec<i64>);

impl Position {
    pub fn new(parts: Vec<i64>) -> Self {
        Self(parts)
    }

    /// Reads an id for a stream of that many `feeds`. A feed that it leaves out starts from now.
    pub fn parse(id: &str, feeds: usize) -> Option<Self> {
        let parts = id.split(':').map(|part| part.parse().ok().filter(|number| *number >= 0));
        parts.collect::<Option<Vec<_>>>().filter(|parts| parts.len() <= feeds).map(Self)
    }

    pub fn part(&self, feed: usize) -> Option<i64> {
        self.0.get(feed).copied()
    }

    pub fn advance(&mut self, feed: usize, sequence: i64) {
        if let Some(part) = self.0.get_mut(feed) {
            *part = sequence;
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().format(":").fmt(formatter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_reads_back_and_nothing_else_does() {
        let mut position = Position::new(vec![7, 2]);
        position.advance(1, 3);
        assert_eq!(position.to_string(), "7:3");
        assert_eq!(Position::parse("7:3", 2), Some(position));
        assert_eq!(Position::parse("7", 2).unwrap().part(1), None);
        for (id, feeds) in [("7:3", 1), ("-1", 1), ("7:", 2), ("x", 1)] {
            assert_eq!(Position::parse(id, feeds), None, "{id}");
        }
    }
}
