//! Opening draw.io files: pages, and pictures that carry their diagram.

use std::io::Write;

use flate2::{Compression, write::ZlibEncoder};

use super::{real::as_expected, *};
use crate::{ImportError, ImportOptions, Pages, import_with};

fn page(file: &[u8], page: &str) -> Result<(Imported, Pages), ImportError> {
    import_with(file, "", &ImportOptions { page: page.into(), ..ImportOptions::default() })
}

fn png(chunk: &[u8; 4], data: &[u8]) -> Vec<u8> {
    let length = u32::try_from(data.len()).unwrap().to_be_bytes();
    [b"\x89PNG\r\n\x1a\n", &length[..], chunk, data, &[0; 4]].concat()
}

fn zlib(data: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(data).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_cover_is_passed_over_and_named() {
    let Imported { room, warnings } = as_expected("second-page.drawio");
    assert_eq!(room.title, "Proposed");
    assert_eq!(warnings, [r#"Only page 2, "Proposed", was read. The file also has 1 "Cover"."#]);
    let (_, pages) = page(&fixture("real/second-page.drawio"), "").unwrap();
    assert_eq!(pages, Pages { names: vec!["Cover".into(), "Proposed".into()], read: 2 });
}

#[test]
fn a_page_is_chosen_by_name_or_number() {
    let file = fixture("real/second-page.drawio");
    for wanted in ["Cover", " cover ", "1"] {
        let (Imported { room, warnings }, pages) = page(&file, wanted).unwrap();
        assert_eq!((&*room.nodes[0].label, pages.read), ("Bakery platform, draft 3", 1));
        assert_eq!(warnings, [""; 0]);
    }
    for wanted in ["0", "3", "Final"] {
        let refusal = page(&file, wanted).unwrap_err().to_string();
        assert!(refusal.ends_with(r#"the file has 1 "Cover", 2 "Proposed""#), "{refusal}");
    }
    let numbered = String::from_utf8(file).unwrap().replace("Proposed", "1");
    assert_eq!(page(numbered.as_bytes(), "1").unwrap().1.read, 2, "a name comes first");
}

#[test]
fn a_page_of_a_format_without_pages_is_a_warning() {
    let (Imported { warnings, .. }, pages) = page(b"flowchart LR\na --> b", "2").unwrap();
    assert_eq!((warnings.len(), pages), (1, Pages::default()));
}

#[test]
fn pictures_give_the_diagram_that_they_carry() {
    as_expected("editable.drawio.png");
    as_expected("url-encoded.drawio.svg");
    let file = fixture("real/second-page.drawio");
    let form = String::from_utf8(file.clone()).unwrap().replace('<', "%3C").replace(' ', "+");
    for picture in [
        png(b"zTXt", &[&b"mxGraphModel\0\0"[..], &zlib(form.as_bytes())].concat()),
        png(b"iTXt", &[&b"mxfile\0\0\0\0\0"[..], &file].concat()),
    ] {
        assert_eq!(read(picture), read(&file));
    }
}

#[test]
fn a_picture_without_a_diagram_says_how_to_save_one() {
    let cut = &fixture("real/editable.drawio.png")[..100];
    for picture in [&png(b"tEXt", b"Author\0Ana")[..], cut, b"<svg><g/></svg>"] {
        assert!(refusal(picture).contains("Include a copy of my diagram"));
    }
}
