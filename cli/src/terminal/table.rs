//! A table with its columns lined up. Its cells are text that is already safe.

use console::{Alignment, measure_text_width, pad_str, style};
use itertools::Itertools;

use super::lines::wrap_at;

const GAP: &str = "  ";
/// Also where there is no terminal, so that one long cell does not pad every other row.
const WIDEST_COLUMN: usize = 60;
/// A longer word, such as a URL, sticks out of its column.
const LONGEST_WORD: usize = 30;

#[derive(Debug, Default)]
pub struct Table {
    pub alignments: Vec<Alignment>,
    /// The header comes first.
    pub rows: Vec<Vec<String>>,
}

impl Table {
    /// Cells wrap to fit `width`. If even single words do not fit, each row becomes a list.
    pub fn lines(&self, width: usize) -> Vec<String> {
        let Some(widths) = self.widths(width) else { return self.as_lists(width) };
        let mut lines = Vec::new();
        for (index, row) in self.rows.iter().enumerate() {
            lines.extend(self.row(row, &widths));
            if index == 0 {
                let rule = widths.iter().map(|width| "─".repeat(*width)).join(GAP);
                lines.push(style(rule).dim().to_string());
            }
        }
        lines
    }

    fn widths(&self, width: usize) -> Option<Vec<usize>> {
        let columns = 0..self.alignments.len();
        let cells = |column: usize| self.rows.iter().filter_map(move |row| row.get(column));
        let widest = |column| cells(column).map(|cell| measure_text_width(cell)).max();
        let longest_word =
            |column| cells(column).flat_map(|cell| cell.split(' ')).map(measure_text_width).max();
        let least: Vec<_> =
            columns.clone().map(|it| longest_word(it).unwrap_or(0).min(LONGEST_WORD)).collect();
        let mut widths: Vec<_> =
            columns.clone().map(|it| widest(it).unwrap_or(0).min(WIDEST_COLUMN)).collect();

        let available = width.checked_sub(GAP.len() * widths.len().saturating_sub(1))?;
        for _ in available..widths.iter().sum() {
            let narrowed = columns
                .clone()
                .filter(|&it| widths[it] > least[it])
                .max_by_key(|&it| widths[it])?;
            widths[narrowed] -= 1;
        }
        Some(widths)
    }

    fn row(&self, cells: &[String], widths: &[usize]) -> Vec<String> {
        let wrapped: Vec<_> =
            cells.iter().zip(widths).map(|(cell, width)| wrap_at(*width, "", "", cell)).collect();
        let wrapped: Vec<Vec<_>> = wrapped.iter().map(|cell| cell.lines().collect()).collect();
        let line = |index: usize| {
            let columns = wrapped.iter().zip(widths).zip(&self.alignments);
            let mut padded = columns.map(|((cell, width), alignment)| {
                pad_str(cell.get(index).unwrap_or(&""), *width, *alignment, None)
            });
            padded.join(GAP).trim_end().to_owned()
        };
        (0..wrapped.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect()
    }

    fn as_lists(&self, width: usize) -> Vec<String> {
        let Some((header, rows)) = self.rows.split_first() else { return Vec::new() };
        if rows.is_empty() {
            return header.iter().map(|name| wrap_at(width, "- ", "  ", name)).collect();
        }
        let cells = rows.iter().flat_map(|row| header.iter().zip(row).enumerate());
        let items = cells.map(|(index, (name, cell))| {
            let lead = if index == 0 { "- " } else { "  " };
            wrap_at(width, lead, "    ", &format!("{name}: {cell}"))
        });
        items.collect()
    }
}
