//! The light and the dark colours.

use std::{fmt, str::FromStr, sync::LazyLock};

use serde_json::Value;

use super::Look;
use crate::quote;

/// The colours that a picture is drawn in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Theme {
    #[default]
    Light,
    Dark,
}

/// A name that is not a theme's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the theme {} is not light or dark", quote(.0))]
pub struct UnknownTheme(String);

impl Theme {
    /// Every theme.
    pub const ALL: [Self; 2] = [Self::Light, Self::Dark];

    /// The name used in requests and on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Light => "light",
            Self::Dark => "dark",
        }
    }

    /// The table with this theme's colours.
    pub fn look(self) -> &'static Look {
        #[expect(clippy::expect_used, reason = "the file is compiled in, and a test reads it")]
        static LOOKS: LazyLock<[Look; 2]> =
            LazyLock::new(|| Theme::ALL.map(|theme| theme.read().expect("look.json is valid")));
        &LOOKS[self as usize]
    }

    fn read(self) -> serde_json::Result<Look> {
        let mut table: Value = serde_json::from_str(include_str!("../../look.json"))?;
        if let Some(colours) = table.get_mut(self.name()).map(Value::take) {
            overlay(&mut table, colours);
        }
        let mut look: Look = serde_json::from_value(table)?;
        // A `Value` need not keep the file's order, which is that of the roles' numbers.
        look.roles.sort_keys();
        Ok(look)
    }
}

fn overlay(base: &mut Value, changes: Value) {
    match changes {
        Value::Object(fields) => {
            fields.into_iter().for_each(|(name, value)| overlay(&mut base[name], value));
        }
        value => *base = value,
    }
}

impl FromStr for Theme {
    type Err = UnknownTheme;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let found = Self::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| UnknownTheme(name.into()))
    }
}

impl fmt::Display for Theme {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}
