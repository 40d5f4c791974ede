//! The diagram that a command is given: a file, or `-` for standard input.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use charrette_formats::MAX_IMPORT_BYTES;

/// Reads one byte more than can be imported, so that an endless input is refused too.
pub fn read(file: &Path) -> io::Result<Vec<u8>> {
    let input: Box<dyn Read> =
        if file == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(file)?) };
    let mut content = Vec::new();
    input.take(MAX_IMPORT_BYTES as u64 + 1).read_to_end(&mut content)?;
    Ok(content)
}
