//! Ids for elements that move into another room.

use std::collections::{HashMap, HashSet};

use charrette_diagram::ids;
use charrette_diagram::limits::MAX_ID_CHARS;
use charrette_proto::canvas::v1::Room;

/// The ids that a room has in use.
pub struct Ids {
    taken: HashSet<String>,
    /// The last number that was put after each id. Long ids may share one, once cut short.
    numbers: HashMap<String, usize>,
}

impl Ids {
    pub fn of(room: &Room) -> Self {
        Self::of_all([room])
    }

    pub fn of_all<const N: usize>(rooms: [&Room; N]) -> Self {
        let taken = rooms.into_iter().flat_map(ids::all).map(str::to_owned).collect();
        Self { taken, numbers: HashMap::new() }
    }

    /// Takes `wanted` if it is free, else the first that is of `wanted-2`, `wanted-3` and so on.
    pub fn claim(&mut self, wanted: &str) -> String {
        const SPACE_FOR_NUMBER: usize = 8;
        let start: String = wanted.chars().take(MAX_ID_CHARS - SPACE_FOR_NUMBER).collect();
        let mut id = wanted.to_owned();
        while !self.taken.insert(id.clone()) {
            let number = self.numbers.entry(start.clone()).or_insert(1);
            *number += 1;
            id = format!("{start}-{number}");
        }
        id
    }
}
