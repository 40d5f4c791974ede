//! The formats and their names.

use std::{fmt, path::Path, str::FromStr};

use charrette_diagram::quote;

/// A format that can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImportFormat {
    /// A flowchart, alone or inside Markdown.
    Mermaid,
    Compose,
    Drawio,
    ReactFlow,
    /// A room in proto3 JSON.
    Json,
}

impl ImportFormat {
    /// Every format.
    pub const ALL: [Self; 5] =
        [Self::Mermaid, Self::Compose, Self::Drawio, Self::ReactFlow, Self::Json];

    /// The name used in requests and on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Mermaid => "mermaid",
            Self::Compose => "compose",
            Self::Drawio => "drawio",
            Self::ReactFlow => "reactflow",
            Self::Json => "json",
        }
    }
}

/// A format that can be written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ExportFormat {
    /// A room in proto3 JSON.
    #[default]
    Json,
    Svg,
    Png,
    Mermaid,
    Drawio,
    ReactFlow,
    /// A design spec.
    Markdown,
}

impl ExportFormat {
    /// Every format.
    pub const ALL: [Self; 7] = [
        Self::Json,
        Self::Svg,
        Self::Png,
        Self::Mermaid,
        Self::Drawio,
        Self::ReactFlow,
        Self::Markdown,
    ];

    /// The name used in requests and on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Svg => "svg",
            Self::Png => "png",
            Self::Mermaid => "mermaid",
            Self::Drawio => "drawio",
            Self::ReactFlow => "reactflow",
            Self::Markdown => "markdown",
        }
    }

    /// The value of a `Content-Type` header.
    pub const fn content_type(self) -> &'static str {
        match self {
            Self::Json | Self::ReactFlow => "application/json",
            Self::Svg => "image/svg+xml",
            Self::Png => "image/png",
            Self::Mermaid => "text/plain; charset=utf-8",
            Self::Drawio => "application/vnd.jgraph.mxfile",
            Self::Markdown => "text/markdown; charset=utf-8",
        }
    }

    /// How a file's name ends, without the leading dot.
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Mermaid => "mmd",
            Self::ReactFlow => "reactflow.json",
            Self::Markdown => "md",
            Self::Json | Self::Svg | Self::Png | Self::Drawio => self.name(),
        }
    }

    /// The format that a file's name asks for, by ending in its extension or its name.
    pub fn from_path(path: &Path) -> Option<Self> {
        let file = path.file_name()?.to_string_lossy().to_ascii_lowercase();
        let ends_with = |ending| file.strip_suffix(ending).is_some_and(|stem| stem.ends_with('.'));
        // Backwards, so that `.reactflow.json` is tried before `.json`.
        Self::ALL
            .into_iter()
            .rfind(|format| ends_with(format.extension()) || ends_with(format.name()))
    }
}

/// A name that is not a format's. Its text lists those that are.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the format {} is not one of {known}", quote(name))]
pub struct UnknownFormat {
    name: String,
    known: String,
}

fn parse<F: Copy + fmt::Display>(name: &str, all: &[F]) -> Result<F, UnknownFormat> {
    let names: Vec<_> = all.iter().map(F::to_string).collect();
    let found = names.iter().position(|known| known.eq_ignore_ascii_case(name));
    found
        .map(|at| all[at])
        .ok_or_else(|| UnknownFormat { name: name.into(), known: names.join(", ") })
}

impl FromStr for ImportFormat {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<Self, UnknownFormat> {
        parse(name, &Self::ALL)
    }
}

impl FromStr for ExportFormat {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<Self, UnknownFormat> {
        parse(name, &Self::ALL)
    }
}

impl fmt::Display for ImportFormat {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}

impl fmt::Display for ExportFormat {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_format_is_found_by_its_name_and_its_extension() {
        for format in ExportFormat::ALL {
            assert_eq!(format.name().parse(), Ok(format));
            let file = format!("shop.v2.{}", format.extension().to_uppercase());
            assert_eq!(ExportFormat::from_path(Path::new(&file)), Some(format));
        }
        assert_eq!(ExportFormat::from_path(Path::new("shopsvg")), None);
    }

    #[test]
    fn an_unknown_name_is_answered_with_the_known_ones() {
        let refusal = "visio".parse::<ImportFormat>().unwrap_err().to_string();
        assert!(refusal.ends_with("mermaid, compose, drawio, reactflow, json"), "{refusal}");
    }
}
