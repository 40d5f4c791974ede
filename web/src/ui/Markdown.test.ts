import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { Markdown } from "./Markdown";

const render = (text: string) => renderToStaticMarkup(createElement(Markdown, { text }));
const tags = (text: string) => [...render(text).matchAll(/<(\w+)/g)].map(([, tag]) => tag).slice(1);
const links = (text: string) => [...render(text).matchAll(/href="([^"]*)"/g)].map(([, href]) => href);

test("a table keeps its header, its alignment and the formatting in its cells", () => {
  expect(render("| Store | Rows |\n|---|--:|\n| **Orders** | `2M` |")).toContain(
    '<table><thead><tr><th>Store</th><th class="right">Rows</th></tr></thead>' +
      '<tbody><tr><td><strong>Orders</strong></td><td class="right"><code>2M</code></td></tr></tbody></table>',
  );
});

test("only a table too wide for a pane repeats its headings in its cells, as text", () => {
  const table = (heading: string, cell: string) =>
    render(`| Failure | ${heading} | Recovery |\n|---|---|---|\n| ${cell} | ${cell} | ${cell} |`);
  const sentence = "The order waits for the provider";
  expect(table('*"Effect"*', sentence)).toContain('<table class="wide">');
  expect(table('*"Effect"*', sentence)).toContain('<td data-heading="&quot;Effect&quot;">');
  expect(table("Effect", "None")).not.toMatch(/wide|data-heading/);
  expect(table("Effect ".repeat(10), sentence)).not.toMatch(/wide|data-heading/);
});

test("lists nest and keep their first number, and headings stay below the page's own", () => {
  expect(render("# Risks\n3. one\n   - *inner*\n4. two")).toContain(
    '<h4>Risks</h4><ol start="3"><li>one<ul><li><em>inner</em></li></ul></li><li>two</li></ol>',
  );
});

test.each([
  "<script>alert(1)</script>",
  "<img src=x onerror=alert(1)>",
  '<a href="javascript:alert(1)">x</a>',
  "<svg/onload=alert(1)>",
  "<!-- hidden --><style>*{display:none}</style>",
  "&lt;iframe&gt;",
])("raw HTML is text: %s", (text) => {
  expect(tags(text)).toEqual(["p"]);
  expect(render(text)).toContain("&lt;");
});

test.each([
  "[x](javascript:alert(1))",
  "[x](JaVaScRiPt:alert(1))",
  "[x](&#106;avascript:alert(1))",
  "[x](<java\tscript:alert(1)>)",
  "[x](data:text/html,hello)",
  "![x](data:image/png;base64,AAAA)",
  "[x](file:///notes.txt)",
  "[x](//example.com)",
  "[x](/v1/rooms)",
  "[x]()",
  "<javascript:alert(1)>",
  "[x][y]\n\n[y]: vbscript:run",
  "ftp://example.com and main.rs",
])("no link is made of %s", (text) => {
  expect(links(text)).toEqual([]);
});

test("http, https and mailto links open apart from the app", () => {
  const text = "[a](http://example.com) https://example.org/b <mailto:team@example.com>";
  expect(links(text)).toEqual(["http://example.com", "https://example.org/b", "mailto:team@example.com"]);
  expect(render(text).match(/target="_blank" rel="noopener noreferrer/g)).toHaveLength(3);
});

test("an image is offered as a link and never loaded", () => {
  expect(tags("![Chart](https://example.com/a.png)")).toEqual(["p", "a"]);
  expect(links("[![Chart](https://example.com/a.png)](https://example.org)")).toEqual([
    "https://example.org",
  ]);
});

test("code is shown as written, whatever its language claims to be", () => {
  expect(render('```"><b>\n<b>bold</b>\n```')).toContain("<code>&lt;b&gt;bold&lt;/b&gt;\n</code>");
});

test.each([
  ["emphasis nested 500 deep", `${"**".repeat(500)}kept${"**".repeat(500)}`],
  ["quotes nested 500 deep", `${">".repeat(500)} kept`],
  [
    "a table padded to a million cells",
    `${"|a".repeat(1000)}\n${"|-".repeat(1000)}\n${"kept\n".repeat(1000)}`,
  ],
])("%s is shown as written", (_, text) => {
  expect(tags(text)).toEqual([]);
  expect(render(text)).toContain("kept");
});
