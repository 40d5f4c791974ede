//! Import and export of rooms in other tools' formats.
