//! Edits to a room's saved views and its direction.

use charrette_proto::design::v1::View;
use charrette_proto::diagram::v1::Direction;

use super::Editor;
use crate::limits::{self, CheckEntry};
use crate::views::Parts;
use crate::{Error, names, quote};

impl Editor {
    /// Replaces the view with this id, or with this title if it has no id, or else adds it.
    pub fn set_view(&mut self, mut view: View) -> Result<(), Error> {
        view.check()?;
        let title = names::key(&view.title);
        let namesake =
            self.views.iter().find(|it| it.id != view.id && names::key(&it.title) == title);
        match namesake {
            Some(namesake) if view.id.is_empty() => view.id.clone_from(&namesake.id),
            Some(namesake) => {
                let title = quote(&namesake.title);
                return Err(Error::Invalid(format!("another view has the title {title}")));
            }
            None if !self.views.contains(&view.id) => _ = self.claim_id(&mut view.id, 'v')?,
            None => {}
        }
        Parts::new(self.nodes.iter(), self.groups.iter(), self.flows.iter()).resolve(&mut view)?;
        self.views.put(view);
        Ok(())
    }

    pub fn remove_view(&mut self, id: &str) -> Result<(), Error> {
        self.views.remove(id).map(drop).ok_or_else(|| Error::unknown("view", id))
    }

    /// An unspecified direction leaves the room's as it is.
    pub fn set_direction(&mut self, direction: i32) -> Result<(), Error> {
        limits::check_direction(direction)?;
        if direction != i32::from(Direction::Unspecified) {
            self.rest.direction = direction;
        }
        Ok(())
    }
}
