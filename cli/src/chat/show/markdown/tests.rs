use console::strip_ansi_codes;

use super::render;

const TABLE: &str = "| Store | Writes | Why |\n|---|--:|---|\n| 注文 DB | 1,200 | one row for each order |\n| Log | 5 | |";

fn lines(markdown: &str, width: usize) -> Vec<String> {
    strip_ansi_codes(&render(markdown, "", width)).lines().map(str::to_owned).collect()
}

#[test]
fn a_table_lines_up_by_width_on_screen() {
    let expected = [
        "Store    Writes  Why",
        "───────  ──────  ──────────────────────",
        "注文 DB   1,200  one row for each order",
        "Log           5",
    ];
    assert_eq!(lines(TABLE, 80), expected);
}

#[test]
fn a_wide_table_wraps_its_cells_and_then_becomes_a_list() {
    assert_eq!(
        lines(TABLE, 29)[2..4],
        ["注文 DB   1,200  one row for", "                 each order"]
    );
    assert_eq!(lines(TABLE, 16)[..3], ["- Store: 注文 DB", "  Writes: 1,200", "  Why: one row"]);
}

#[test]
fn a_row_keeps_the_cells_past_its_header() {
    assert_eq!(lines("| Key | Use |\n|-|-|\n| `x|y` | one | two |", 80)[2], "x|y  one | two");
}

#[test]
fn blocks_keep_their_shape_and_lose_their_markup() {
    let markdown = "# Risks\nA **hot** key,\nsee [this](https://example.com).\n\n\
                    3. one two three four five six seven eight nine ten\n   - `a*b`\n4. two\n\n\
                    > quoted\n\n```\nif a {\n\tb\n}\n```\n<b>as written</b>";
    let expected = [
        "Risks",
        "",
        "A hot key, see this (https://example.com).",
        "",
        "3. one two three four five six seven eight",
        "   nine ten",
        "   - a*b",
        "4. two",
        "",
        "│ quoted",
        "",
        "  if a {",
        "      b",
        "  }",
        "",
        "<b>as written</b>",
    ];
    assert_eq!(lines(markdown, 44), expected);
}

#[test]
fn no_part_of_a_document_can_carry_a_control_character() {
    for hostile in ["\x1b]0;x\x07", "&#27;]0;x&#7;", "\u{9b}2J", "&#x202e;x", "x\ry"] {
        for form in [
            "_",
            "# _",
            "`_`",
            "```\n_\n```",
            "<div>_",
            "<a b='_'> a",
            "[a](<_>)",
            "![_](a)",
            "|_|\n|-|\n|_|",
        ] {
            let rendered = render(&form.replace('_', hostile), "", 80);
            // The styles that are applied on a terminal are the only sequences that start so.
            let rest = rendered.replace("\x1b[", "").replace('\n', "");
            assert!(!rest.contains(|it: char| it.is_control() || it == '\u{202e}'), "{rendered:?}");
        }
    }
}

#[test]
fn deep_nesting_does_not_push_text_off_the_screen() {
    assert_eq!(
        lines(&format!("{} deep", ">".repeat(5_000)), 80),
        [format!("{}deep", "│ ".repeat(8))]
    );
}
