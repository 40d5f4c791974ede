//! Merging single values.

use charrette_diagram::quote;

/// One thing, as each of the three rooms has it.
#[derive(Clone, Copy)]
pub struct Three<T> {
    pub base: T,
    pub ours: T,
    pub theirs: T,
}

impl<T> Three<T> {
    pub fn map<U>(self, part: impl Fn(T) -> U) -> Three<U> {
        Three { base: part(self.base), ours: part(self.ours), theirs: part(self.theirs) }
    }
}

impl<T: PartialEq> Three<T> {
    pub fn is_conflict(&self) -> bool {
        self.ours != self.theirs && self.ours != self.base && self.theirs != self.base
    }

    /// Theirs if ours is unchanged, and else ours.
    pub fn pick(self) -> T {
        if self.ours == self.base { self.theirs } else { self.ours }
    }
}

impl<T: Clone + PartialEq> Three<&[T]> {
    /// Both sides' edits of a sequence, if the stretches that they changed are apart.
    pub fn splice(self) -> Option<Vec<T>> {
        if !self.is_conflict() {
            return Some(self.pick().to_vec());
        }
        let mut edits = [self.ours, self.theirs].map(|side| edit(self.base, side));
        edits.sort_by_key(|&(start, end, _)| (start, end));
        let [(start, end, first), (next_start, next_end, second)] = edits;
        // Of two insertions at one place, nobody has said which comes first.
        (end <= next_start && start < next_end).then(|| {
            let base = self.base;
            [&base[..start], first, &base[end..next_start], second, &base[next_end..]].concat()
        })
    }
}

/// The start and end of the one stretch of `old` that holds every change, and what replaces it.
fn edit<'a, T: PartialEq>(old: &[T], new: &'a [T]) -> (usize, usize, &'a [T]) {
    let start = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let ends = old[start..].iter().rev().zip(new[start..].iter().rev());
    let kept = ends.take_while(|(old, new)| old == new).count();
    (start, old.len() - kept, &new[start..new.len() - kept])
}

/// The fields of one element that both sides changed, each as it is named in a warning.
#[derive(Default)]
pub struct Conflicts(Vec<String>);

impl Conflicts {
    /// Picks a value. `show` gives it as people would write it, or empty.
    pub fn pick<T: PartialEq>(
        &mut self,
        field: &str,
        values: Three<T>,
        show: impl Fn(&T) -> String,
    ) -> T {
        if values.is_conflict() {
            let [ours, theirs] = [&values.ours, &values.theirs]
                .map(show)
                .map(|shown| if shown.is_empty() { "none".to_owned() } else { shown });
            // Long texts are cut short, and may differ only after the cut.
            let values =
                if ours == theirs { String::new() } else { format!(" ({ours}, not {theirs})") };
            self.add(format!("{field}{values}"));
        }
        values.pick()
    }

    pub fn text(&mut self, field: &str, values: Three<&String>) -> String {
        self.pick(field, values, |text| quoted(text)).clone()
    }

    /// Splices a sequence, or keeps ours.
    pub fn sequence<T: Clone + PartialEq>(&mut self, field: &str, values: Three<&[T]>) -> Vec<T> {
        values.splice().unwrap_or_else(|| {
            self.add(field.to_owned());
            values.ours.to_vec()
        })
    }

    /// Merges prose line by line.
    pub fn prose(&mut self, field: &str, values: Three<&String>) -> String {
        let lines = values.map(|text| text.split('\n').collect::<Vec<_>>());
        let lines = Three { base: &lines.base[..], ours: &lines.ours, theirs: &lines.theirs };
        self.sequence(field, lines).join("\n")
    }

    pub fn add(&mut self, field: String) {
        self.0.push(field);
    }

    pub fn warning(self, element: impl FnOnce() -> String) -> Option<String> {
        (!self.0.is_empty()).then(|| {
            format!("Both rooms changed {}. Kept this room's {}.", element(), self.0.join(" and "))
        })
    }
}

/// Empty for no text.
pub fn quoted(text: &str) -> String {
    if text.is_empty() { String::new() } else { quote(text) }
}
