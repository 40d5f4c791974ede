//! A parser of HCL that bounds its depth and size, and whose errors never quote the source.
//!
//! `hcl-edit` takes time quadratic in the keys of an object, which an uploaded file could exploit.

mod expression;
mod json;
mod template;

use std::sync::Arc;

use super::{
    limits::{MAX_NAME_BYTES, MAX_NESTING, MAX_TERMS},
    syntax::{Block, Body},
};
use crate::{files::File, system::Place, warning::Warning};

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("{0} was expected")]
    Expected(&'static str),
    #[error("`{0}` was expected")]
    Missing(&'static str),
    #[error("{0} is not closed")]
    Unclosed(&'static str),
    #[error("it is nested over {MAX_NESTING} deep")]
    TooDeep,
    #[error("a name is over {MAX_NAME_BYTES} bytes")]
    LongName,
    #[error("the Terraform files hold over {MAX_TERMS} terms")]
    TooLarge,
}

type Parsed<T> = Result<T, Fault>;

/// Reads a file in the native syntax, or in JSON if its name says so. `terms` counts the terms of
/// all files.
pub fn parse(file: File, terms: &mut usize) -> Result<Body, Warning> {
    let text = file.text()?;
    let mut parser = Parser {
        file: file.path.into(),
        text: &text,
        at: 0,
        counted: (0, 1),
        depth: 0,
        spans_lines: false,
        terms,
    };
    let body = if file.extension() == "json" { parser.json() } else { parser.file() };
    body.map_err(|fault| Warning::unreadable(file.path, parser.line() as usize, fault))
}

struct Parser<'a> {
    file: Arc<str>,
    text: &'a str,
    at: usize,
    /// An offset and its line.
    counted: (usize, u32),
    depth: usize,
    /// Between parentheses or square brackets, a line end does not end an expression.
    spans_lines: bool,
    terms: &'a mut usize,
}

impl<'a> Parser<'a> {
    fn file(&mut self) -> Parsed<Body> {
        let body = self.body()?;
        if self.rest().is_empty() { Ok(body) } else { Err(Fault::Expected("a name")) }
    }

    fn body(&mut self) -> Parsed<Body> {
        let mut body = Body::default();
        loop {
            self.skip_lines();
            let place = self.place();
            let Some(name) = self.identifier().map(short).transpose()? else { return Ok(body) };
            self.count_term()?;
            if self.eat("=") {
                body.attributes.insert(name, self.expression()?);
            } else {
                body.blocks.push(self.block(name, place)?);
            }
            self.skip_spaces();
            if !self.rest().is_empty() && !self.rest().starts_with(['\n', '}']) {
                return Err(Fault::Expected("a new line"));
            }
        }
    }

    fn block(&mut self, kind: String, place: Place) -> Parsed<Block> {
        let mut labels = Vec::new();
        while !self.eat("{") {
            self.count_term()?;
            let is_quoted = self.eat("\"");
            let label = if is_quoted { self.take_while(is_name_part) } else { self.word() };
            if label.is_empty() && !is_quoted {
                return Err(Fault::Expected("`=` or `{`"));
            }
            labels.push(short(label)?);
            if is_quoted {
                // Only a label that names nothing has other characters.
                self.take_while(|c| c != '"' && c != '\n');
                self.expect("\"")?;
            }
        }
        let start = self.at;
        let body = self.nested(false, Self::body)?;
        if self.rest().is_empty() {
            return self.unclosed(start, "a block");
        }
        self.expect("}")?;
        Ok(Block { kind, labels, body, place })
    }

    fn nested<T>(
        &mut self,
        spans_lines: bool,
        read: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        let outer = (self.depth, self.spans_lines);
        self.descend()?;
        self.spans_lines = spans_lines;
        let result = read(self);
        (self.depth, self.spans_lines) = outer;
        result
    }

    fn descend(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > MAX_NESTING { Err(Fault::TooDeep) } else { Ok(()) }
    }

    fn count_term(&mut self) -> Parsed<()> {
        *self.terms += 1;
        if *self.terms > MAX_TERMS { Err(Fault::TooLarge) } else { Ok(()) }
    }

    /// Fails on the line where the thing starts.
    fn unclosed<T>(&mut self, start: usize, thing: &'static str) -> Parsed<T> {
        self.at = start;
        Err(Fault::Unclosed(thing))
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn line(&mut self) -> u32 {
        let (from, line) = if self.counted.0 <= self.at { self.counted } else { (0, 1) };
        self.counted = (self.at, line + self.text[from..self.at].matches('\n').count() as u32);
        self.counted.1
    }

    fn place(&mut self) -> Place {
        Place { file: self.file.clone(), line: self.line() }
    }

    fn take_while(&mut self, keep: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|c| !keep(c)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    /// Skips spaces and comments, and line ends where they mean nothing.
    fn skip_spaces(&mut self) {
        self.skip(self.spans_lines);
    }

    fn skip_lines(&mut self) {
        self.skip(true);
    }

    fn skip(&mut self, lines: bool) {
        loop {
            self.take_while(|c| c.is_whitespace() && (lines || c != '\n'));
            let rest = self.rest();
            if rest.starts_with('#') || rest.starts_with("//") {
                self.take_while(|c| c != '\n');
            } else if let Some(length) = rest.strip_prefix("/*").and_then(|it| it.find("*/")) {
                self.at += length + "/**/".len();
            } else {
                return;
            }
        }
    }

    fn eat(&mut self, token: &str) -> bool {
        self.skip_spaces();
        self.eat_here(token)
    }

    fn eat_here(&mut self, token: &str) -> bool {
        let is_next = self.rest().starts_with(token);
        if is_next {
            self.at += token.len();
        }
        is_next
    }

    fn expect(&mut self, token: &'static str) -> Parsed<()> {
        if self.eat(token) { Ok(()) } else { Err(Fault::Missing(token)) }
    }

    fn eat_keyword(&mut self, keyword: &str) -> bool {
        self.skip_spaces();
        let after = self.rest().strip_prefix(keyword);
        after.is_some_and(|after| !after.starts_with(is_name_part)) && self.eat_here(keyword)
    }

    fn word(&mut self) -> &'a str {
        self.skip_spaces();
        self.take_while(is_name_part)
    }

    fn identifier(&mut self) -> Option<&'a str> {
        self.skip_spaces();
        self.rest().starts_with(|c: char| c.is_alphabetic() || c == '_').then(|| self.word())
    }

    fn name(&mut self) -> Parsed<String> {
        short(self.identifier().ok_or(Fault::Expected("a name"))?)
    }
}

fn short(name: &str) -> Parsed<String> {
    if name.len() > MAX_NAME_BYTES { Err(Fault::LongName) } else { Ok(name.to_owned()) }
}

fn is_name_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '-'
}
