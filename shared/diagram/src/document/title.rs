//! When two titles are the same.

use charrette_proto::design::v1::{DecisionRecord, Flow, Section, View};

/// A flow, a decision, a section or a view.
pub trait Titled {
    fn title(&self) -> &str;

    fn title_mut(&mut self) -> &mut String;
}

macro_rules! titled {
    ($($part:ident),*) => {$(
        impl Titled for $part {
            fn title(&self) -> &str {
                &self.title
            }

            fn title_mut(&mut self) -> &mut String {
                &mut self.title
            }
        }
    )*};
}

titled!(Flow, DecisionRecord, Section, View);

/// The form in which titles are compared: case and surrounding space do not tell them apart.
pub fn title_key(title: &str) -> String {
    title.trim().to_lowercase()
}

/// Whether two titles have the same [`title_key`].
pub fn same_title(one: &str, other: &str) -> bool {
    title_key(one) == title_key(other)
}

/// The first of `parts` that has this title.
pub fn titled<'a, T: Titled>(parts: impl IntoIterator<Item = &'a T>, title: &str) -> Option<&'a T> {
    let key = title_key(title);
    parts.into_iter().find(|part| title_key(part.title()) == key)
}
