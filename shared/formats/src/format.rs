//! What a row of the format table holds, and the macro that makes an enum of the rows.

use charrette_diagram::quote;
use charrette_proto::{canvas::v1::Room, design::v1::Flow};

use crate::{
    builder::RoomBuilder,
    deadline::Deadline,
    error::{ExportError, ImportError, SourceError},
    export::Exported,
    options::Pages,
    sniff::Match,
    source::TextFile,
};

pub struct Reader {
    pub name: &'static str,
    pub title: &'static str,
    /// Completes "this is not …", for a file that no reader recognises.
    pub looks_like: &'static str,
    /// Its error is reported only if no format matches.
    pub sniff: fn(&str) -> Result<Match, ImportError>,
    pub read: Read,
}

pub enum Read {
    /// Each file is a diagram of its own.
    EachFile(fn(&str, Deadline) -> Result<RoomBuilder, ImportError>),
    /// Each file has pages, of which the one named is read.
    OnePage(ReadPage),
    /// The source's files of this format, in order, describe one system.
    AllFiles(fn(&[TextFile], Deadline) -> Result<RoomBuilder, SourceError>),
}

type ReadPage = fn(&str, &str, Deadline) -> Result<(RoomBuilder, Pages), ImportError>;

pub struct Writer {
    pub name: &'static str,
    pub extension: &'static str,
    pub content_type: &'static str,
    pub needs_layout: bool,
    pub write: Write,
}

pub enum Write {
    Room(fn(&Room) -> Result<Vec<u8>, ExportError>),
    Picture(fn(&Room, &charrette_render::Options) -> Result<Exported, ExportError>),
    Spec(fn(&Room, Extent) -> Result<String, ExportError>),
    /// The one flow that the view picks.
    Flow(fn(&Room, &Flow) -> String),
    /// One document, or the same as the files of a folder.
    Documents {
        joined: fn(&Room) -> Result<String, ExportError>,
        apart: fn(&Room) -> Result<Vec<ExportedFile>, ExportError>,
    },
}

/// Whether a room is a design, or a view of one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Whole,
    Part,
}

/// One file of a format that can fill a folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExportedFile {
    /// Only lower-case ASCII letters, digits and hyphens, and an extension.
    pub name: String,
    pub content: String,
    /// How the file starts. Another that starts so came from an earlier export, and may be replaced.
    pub signature: &'static str,
}

/// A name that is not a format's. Its text lists those that are.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the format {} is not one of {known}", quote(name))]
pub struct UnknownFormat {
    name: String,
    known: String,
}

impl UnknownFormat {
    pub(crate) fn new(name: &str, known: &[&str]) -> Self {
        Self { name: name.into(), known: known.join(", ") }
    }
}

/// Declares an enum with a variant for each row, and its `ALL`, `name`, `FromStr` and `Display`.
macro_rules! formats {
    (
        $(#[$attribute:meta])*
        pub enum $format:ident: $row_type:ty {
            $($(#[$variant_attribute:meta])* $variant:ident => $row:expr,)+
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $format {
            $($(#[$variant_attribute])* $variant,)+
        }

        impl $format {
            /// Every format.
            pub const ALL: [Self; [$(stringify!($variant)),+].len()] = [$(Self::$variant),+];

            /// The name used in requests and on the command line.
            pub const fn name(self) -> &'static str {
                self.row().name
            }

            pub(crate) const fn row(self) -> &'static $row_type {
                const ROWS: &[$row_type] = &[$($row),+];
                &ROWS[self as usize]
            }
        }

        impl std::str::FromStr for $format {
            type Err = $crate::format::UnknownFormat;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                let found = Self::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(name));
                found.ok_or_else(|| Self::Err::new(name, &Self::ALL.map(Self::name)))
            }
        }

        impl std::fmt::Display for $format {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                out.write_str(self.name())
            }
        }
    };
}
pub(crate) use formats;
