import type { Token } from "markdown-it";

/** In characters: the width at which a column's text wraps well enough, and the space between columns. */
const WRAPPED_COLUMN = 18;
const GUTTER = 3;
/** About what a side pane or a phone holds. */
const NARROW_PANE = 52;
/** Headings are repeated in every row, so a long one would multiply the text. */
const MAX_HEADING = 60;

/**
 * Gives each table that is too wide for a narrow pane the class `wide`, and each of its cells its
 * column's `heading`, so that the style sheet can show its rows as lists there.
 */
export function markWideTables(tokens: Token[]): void {
  let table: Token | undefined;
  let rows: { cell: Token; text: string }[][] = [];
  tokens.forEach((token, index) => {
    if (token.type === "table_open") [table, rows] = [token, []];
    if (token.type === "tr_open") rows.push([]);
    if (token.type === "th_open" || token.type === "td_open")
      rows.at(-1)?.push({ cell: token, text: plainText(tokens[index + 1]) });
    if (token.type !== "table_close") return;

    const [header = [], ...body] = rows;
    const widths = header.map((_, column) => Math.max(...rows.map((row) => row[column]?.text.length ?? 0)));
    const needed = widths.reduce((sum, width) => sum + Math.min(width, WRAPPED_COLUMN) + GUTTER, 0);
    if (needed <= NARROW_PANE || body.length === 0) return;
    if (header.some(({ text }) => text.length > MAX_HEADING)) return;
    table?.attrSet("class", "wide");
    for (const row of body)
      row.forEach(({ cell }, column) => cell.attrSet("heading", header[column]?.text ?? ""));
  });
}

function plainText(inline: Token | undefined): string {
  return (inline?.children ?? []).map(({ content }) => content).join("");
}
