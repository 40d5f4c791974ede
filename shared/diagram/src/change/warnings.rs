//! A change's warnings. One op can give one for every step of every flow, so most are only counted.

use crate::count;

const SHOWN: usize = 1_000;

#[derive(Clone, Debug, Default)]
pub(super) struct Warnings {
    shown: Vec<String>,
    hidden: usize,
}

impl Warnings {
    pub fn push(&mut self, warning: String) {
        if self.shown.len() < SHOWN {
            self.shown.push(warning);
        } else {
            self.hidden += 1;
        }
    }

    pub fn len(&self) -> usize {
        self.shown.len() + self.hidden
    }

    pub fn append(&mut self, later: Self) {
        self.extend(later.shown);
        self.hidden += later.hidden;
    }

    /// Those that are shown, then how many are not.
    pub fn into_list(mut self) -> Vec<String> {
        if self.hidden > 0 {
            self.shown.push(format!("{} more not shown.", count(self.hidden, "warning")));
        }
        self.shown
    }
}

impl Extend<String> for Warnings {
    fn extend<I: IntoIterator<Item = String>>(&mut self, warnings: I) {
        warnings.into_iter().for_each(|warning| self.push(warning));
    }
}

impl From<Vec<String>> for Warnings {
    fn from(list: Vec<String>) -> Self {
        let mut warnings = Self::default();
        warnings.extend(list);
        warnings
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_warning_is_shown_or_counted() {
        let numbered = |numbers: std::ops::Range<usize>| -> Vec<_> {
            numbers.map(|number| number.to_string()).collect()
        };
        let mut warnings = Warnings::from(numbered(0..10));
        warnings.append(numbered(10..2_500).into());
        let last = "1500 warnings more not shown.".to_owned();
        assert_eq!(warnings.into_list(), [numbered(0..SHOWN), vec![last]].concat());
    }
}
