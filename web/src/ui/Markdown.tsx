import "./markdown.css";
import MarkdownIt, { type Token } from "markdown-it";
import { createElement, Fragment, memo, type ReactNode } from "react";
import { markWideTables } from "./markdownTable";

const parser = MarkdownIt({ html: false, linkify: true, breaks: true });
parser.validateLink = (url) => /^(https?:\/\/|mailto:)/i.test(url);
// Otherwise a file name such as `main.rs` would become a link.
parser.linkify.set({ fuzzyLink: false });

/** Past either limit the text is shown as it was written, since a few kilobytes could stall the page. */
const MAX_DEPTH = 32;
const MAX_CELLS = 20_000;
const PLAIN_TAGS = new Set(["p", "ul", "li", "blockquote", "strong", "em", "s", "thead", "tbody", "tr"]);
/** The page's own headings end at `h3`. */
const HEADINGS: Partial<Record<string, string>> = {
  h1: "h4",
  h2: "h4",
  h3: "h5",
  h4: "h6",
  h5: "h6",
  h6: "h6",
};

/**
 * Untrusted Markdown, built as React elements and never as HTML. Raw HTML stays text, an image
 * becomes a link to it, and a link that is not http, https or mailto stays text.
 */
export const Markdown = memo(function Markdown({ text }: { text: string }) {
  const tokens = parse(text);
  return tokens ? <div className="markdown">{build(tokens)}</div> : <p className="prose">{text}</p>;
});

function parse(text: string): Token[] | undefined {
  // The parser pads each row of a table to the width of its header.
  const lines = text.split(/\r\n?|\n/);
  if (lines.some((line) => (line.split("|").length - 1) * lines.length > MAX_CELLS)) return undefined;
  const tokens = parser.parse(text, {});
  const tooDeep = ({ level, children }: Token): boolean =>
    level > MAX_DEPTH || (children ?? []).some(tooDeep);
  if (tokens.some(tooDeep)) return undefined;
  markWideTables(tokens);
  return tokens;
}

/** Nests the parser's flat list of opening, closing and leaf tokens. */
function build(tokens: Token[]): ReactNode {
  const open: { token: Token; siblings: ReactNode[] }[] = [];
  let children: ReactNode[] = [];
  for (const token of tokens) {
    if (token.nesting === 0) {
      children.push(
        leaf(
          token,
          open.some((outer) => outer.token.tag === "a"),
        ),
      );
    } else if (token.nesting === 1) {
      open.push({ token, siblings: children });
      children = [];
    } else {
      const outer = open.pop();
      outer?.siblings.push(container(outer.token, together(children)));
      children = outer?.siblings ?? children;
    }
  }
  return together(children);
}

function together(children: ReactNode[]): ReactNode {
  return children.map((child, index) => <Fragment key={index}>{child}</Fragment>);
}

function container(token: Token, children: ReactNode): ReactNode {
  const { tag, hidden } = token;
  if (hidden) return children;
  switch (tag) {
    case "a":
      return link(token.attrGet("href"), children);
    case "ol":
      return <ol start={Number(token.attrGet("start") ?? 1)}>{children}</ol>;
    case "table":
      return (
        <div className="table-frame" tabIndex={0}>
          <table className={token.attrGet("class")?.toString()}>{children}</table>
        </div>
      );
    case "th":
    case "td":
      return createElement(
        tag,
        {
          className: /center|right/.exec(String(token.attrGet("style")))?.[0],
          "data-heading": token.attrGet("heading"),
        },
        children,
      );
    default: {
      const element = PLAIN_TAGS.has(tag) ? tag : HEADINGS[tag];
      return element ? createElement(element, null, children) : children;
    }
  }
}

function leaf(token: Token, inLink: boolean): ReactNode {
  switch (token.type) {
    case "inline":
      return build(token.children ?? []);
    case "code_inline":
      return <code>{token.content}</code>;
    case "fence":
    case "code_block":
      return (
        <pre tabIndex={0}>
          <code>{token.content}</code>
        </pre>
      );
    case "softbreak":
    case "hardbreak":
      return <br />;
    case "hr":
      return <hr />;
    case "image": {
      const description = token.content || "Image";
      return inLink ? description : link(token.attrGet("src"), description);
    }
    default:
      return token.content;
  }
}

function link(address: string | number | null, children: ReactNode): ReactNode {
  const href = String(address);
  if (!parser.validateLink(href)) return children;
  return (
    <a className="link" href={href} title={href} target="_blank" rel="noopener noreferrer nofollow">
      {children}
    </a>
  );
}
