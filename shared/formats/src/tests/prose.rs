//! Sections are Markdown that anyone may have written.

use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, LinkType, Options, Parser, Tag, TagEnd};

use super::*;
use crate::{export_files, markdown::prose};

fn rewritten(markdown: &str) -> String {
    prose(markdown, "Risks", 2)
}

#[test]
fn ordinary_markdown_is_kept_as_written() {
    for markdown in [
        "**Bold**, *slanted*, ~~gone~~, `a<b>|` and [a link](https://example.com/a_b?c=1&d=2).",
        "About ~500 ms (~2 hops), <200 ms, p99 < 1 s, 3 * 4, R&D, $20 to $30, snake_case, C#.",
        "- one\n  - two\n- [x] done\n\n7. seven\n8. eight",
        "| a | b |\n| :--- | ---: |\n| `x\\|y` | \\| |",
        "> quoted\n>\n> ````sql\n> ```\n>\n> <b>\n> ````",
        "one\\\ntwo",
    ] {
        assert_eq!(rewritten(markdown), markdown);
    }
}

#[test]
fn a_row_with_more_cells_than_its_header_keeps_them() {
    for (row, kept) in [
        ("| `x|y` | é |", "| `x\\|y` | é |"),
        ("| é | `x|y` |", "| é | `x\\|y` |"),
        ("1 | 2 \\| 3 | 4 | 5", "| 1 | 2 \\| 3 \\| 4 \\| 5 |"),
        ("| 1 | 2 | |", "| 1 | 2 |"),
    ] {
        for margin in ["", "> "] {
            let table = |row| format!("{margin}| a | b |\n{margin}| --- | --- |\n{margin}{row}");
            assert_eq!(rewritten(&table(row)), table(kept));
        }
    }
}

#[test]
fn headings_go_under_the_section_s_own() {
    assert_eq!(
        rewritten("# risks\n## A\nB\n---\n### C\n###### D"),
        "### A\n\n### B\n\n#### C\n\n###### D"
    );
    assert_eq!(rewritten("#### A"), "### A");
}

#[test]
fn hostile_markdown_becomes_harmless() {
    for (hostile, harmless) in [
        ("a <img src=x onerror=y>", "a &lt;img src=x onerror=y>"),
        ("<script>\nalert(1)", "&lt;script>\\\nalert(1)"),
        ("<!-- the rest", "&lt;!-- the rest"),
        ("```\nthe rest", "```text\nthe rest\n```"),
        ("```{=html}\n<b>\n```", "```text\n<b>\n```"),
        ("[a](javascript:alert(1)) [b](&#100;ata:x) [c](//example.com) <file:x>", "a b c file:x"),
        ("![a](https://example.com/a.png)", "[a](https://example.com/a.png)"),
        ("[![a](https://example.com/a)](javascript:x)", "[a](https://example.com/a)"),
        ("[!](x:y)[a](https://example.com)", "\\![a](https://example.com)"),
        ("[a] [b]\n\n[a]: https://example.com", "[a](https://example.com) \\[b\\]"),
        ("[<](x:y)script>", "&lt;script>"),
        ("http://example.com/`<b>`", "http://example.com/ `<b>`"),
        ("a[^1]\n\n[^1]: Source", "a\\[1\\]\n\n\\[1\\]:\n\nSource"),
    ] {
        assert_eq!(rewritten(hostile), harmless);
    }
}

#[test]
fn every_export_leaves_a_hostile_section_out_or_holds_it_as_text() {
    const HOSTILE: &str = "\"}]]></svg><script>run()</script> [run](javascript:run()) ![run](https://example.com)\n```";
    let mut room = shop();
    charrette_layout::settle(&mut room, &Default::default());
    let plain = room.clone();
    room.sections[0].text = HOSTILE.into();

    for format in ExportFormat::ALL {
        let file = export(&room, format).unwrap();
        match format {
            ExportFormat::Json | ExportFormat::ReactFlow | ExportFormat::Liveblocks => {
                assert_eq!(read(file).room.sections[0].text, HOSTILE);
            }
            ExportFormat::Markdown => {
                let spec = String::from_utf8(file).unwrap();
                assert!(spec.contains("&lt;script>run()"), "{spec}");
                assert_eq!(outline(&spec, 3).unwrap(), outline(&write(&plain, format), 3).unwrap());
            }
            _ => assert!(file == export(&plain, format).unwrap(), "{format}"),
        }
    }
}

#[test]
fn deep_nesting_keeps_its_text_and_stays_small() {
    for mark in [">", "- ", "1. > ", "*_", "[![", "`a"] {
        let hostile = format!("{}kept{}", mark.repeat(5_000), "_*".repeat(5_000));
        let safe = rewritten(&hostile);
        assert!(safe.contains("kept") && safe.len() < 3 * hostile.len(), "{mark}");
    }
}

#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "\n", "\n", "\n\n", " ", "  ", "    ", "\t", "\r", "\\", "\u{a0}", "\u{b}", "\u{2028}", "é", "word", "7",
    "# ", "## ", "===", "---", "- ", "* ", "1. ", "2) ", "> ", "[ ] ", ":", "!", "$", "@",
    "`", "``", "```", "~~~", "```mermaid\n", "`<b>`", "\n```\n<b>\n\n<b>\n```\n", "*", "**", "_", "~", "~~",
    "|", "\\|", "| a | b |\n|-|-|\n|", "\n|-|\n",
    "<", ">", "<script>", "</script>", "<!--", "-->", "<div>", "<?", "<![CDATA[", "<img src=x>",
    "&", "&lt;", "&#10;", "&#32;", "&#96;", "lt;",
    "[", "]", "(", ")", "![", "[a]", "[^a]", "\n[^a]: ", "](javascript:x)", "](https://example.com)",
    "](<https://example.com/ `>)", "<javascript:x>", "<a@example.com>", "https://example.com/",
    "\n\n[a]: javascript:x\n", "\n\n[a]: https://example.com\n",
];

fn hostile() -> impl Strategy<Value = String> {
    vec(select(FRAGMENTS), 0..24).prop_map(|fragments| fragments.concat())
}

/// Checks what a reader would run or load, and gives the headings of the top two levels.
fn outline(document: &str, diagrams: usize) -> Result<Vec<String>, TestCaseError> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_FOOTNOTES;
    let parser = Parser::new_ext(document, options);
    prop_assert_eq!(parser.reference_definitions().iter().count(), 0, "{}", document);
    let (mut headings, mut in_heading, mut found) = (Vec::<String>::new(), false, 0);
    for event in parser {
        match event {
            Event::Html(_)
            | Event::InlineHtml(_)
            | Event::Start(Tag::Image { .. } | Tag::FootnoteDefinition(_)) => {
                prop_assert!(false, "{event:?} in {document}");
            }
            Event::Start(Tag::Link { link_type, dest_url, .. }) => {
                let is_safe = ["https://", "mailto:", "#adr-", "000"]
                    .iter()
                    .any(|it| dest_url.starts_with(it));
                prop_assert!(is_safe && link_type == LinkType::Inline, "{dest_url} in {document}");
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                found += usize::from(info.starts_with("mermaid"));
            }
            Event::Start(Tag::Heading { level: HeadingLevel::H1 | HeadingLevel::H2, .. }) => {
                headings.push(String::new());
                in_heading = true;
            }
            Event::End(TagEnd::Heading(_)) => in_heading = false,
            Event::Text(text) if in_heading => headings.last_mut().unwrap().push_str(&text),
            _ => {}
        }
    }
    prop_assert_eq!(found, diagrams, "{}", document);
    Ok(headings)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(13), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_section_reaches_outside_itself(texts in vec(hostile(), 16)) {
        for text in texts {
            let document = format!("## Risks\n\n{}\n\n## Next\n\n[a]\n", rewritten(&text));
            prop_assert_eq!(outline(&document, 0)?, ["Risks", "Next"], "{:?} gave {}", text, document);
        }
    }

    #[test]
    fn a_section_keeps_its_words(text in hostile()) {
        // Addresses, definitions and a fence's label are not shown.
        let text = text.replace(']', "").replace("``", "`x").replace("~~~", "~~x");
        prop_assert_eq!(rewritten(&text).matches("word").count(), text.matches("word").count());
    }

    #[test]
    fn no_text_of_a_room_becomes_markup(text in hostile(), section in hostile()) {
        let mut room = shop();
        let expected = outline(&write(&room, ExportFormat::Markdown), 3)?;
        let labels = room.nodes.iter_mut().flat_map(|it| [&mut it.label, &mut it.technology, &mut it.responsibility]);
        let steps = room.flows.iter_mut().flat_map(|it| it.steps.iter_mut().map(|step| &mut step.text).chain([&mut it.title]));
        let decisions = room.decisions.iter_mut().flat_map(|it| [&mut it.title, &mut it.choice, &mut it.rationale]);
        let links = room.edges.iter_mut().map(|it| &mut it.label);
        labels.chain(steps).chain(decisions).chain(links).chain([&mut room.title]).for_each(|it| *it = format!("{text}x"));
        room.sections.iter_mut().for_each(|it| it.text = format!("x\n\n{section}"));

        prop_assert_eq!(&outline(&write(&room, ExportFormat::Markdown), 3)?[1..], &expected[1..]);
        prop_assert_eq!(outline(&write(&room, ExportFormat::Adr), 0)?.len(), 3);
        for file in export_files(&room, ExportFormat::Adr, &Default::default()).unwrap().unwrap() {
            prop_assert_eq!(outline(file.content.split_once("\n---\n").unwrap().1, 0)?.len(), 5);
        }
    }
}
