//! Quoted strings and heredocs, with their interpolations and directives.

use std::mem::take;

use super::{Fault, Parsed, Parser};
use crate::terraform::{
    placeholder::{UNKNOWN, is_placeholder},
    syntax::{Call, Expr},
};

#[derive(Clone, Copy)]
struct Template<'a> {
    start: usize,
    /// The word that ends a heredoc. None for a quoted string.
    marker: Option<&'a str>,
}

/// What ended a run of text and interpolations.
#[derive(PartialEq)]
enum End {
    Template,
    Else,
    If,
    For,
}

impl<'a> Parser<'a> {
    pub(super) fn quoted(&mut self) -> Parsed<Expr> {
        self.template(Template { start: self.at, marker: None })
    }

    pub(super) fn heredoc(&mut self) -> Parsed<Expr> {
        self.eat_here("-");
        let marker = self.identifier().ok_or(Fault::Expected("a name"))?;
        self.take_while(|c| c != '\n');
        self.template(Template { start: self.at, marker: Some(marker) })
    }

    fn template(&mut self, template: Template<'a>) -> Parsed<Expr> {
        match self.parts(template)? {
            (whole, End::Template) => Ok(whole),
            _ => Err(Fault::Expected("an `if` or a `for` before this directive")),
        }
    }

    fn parts(&mut self, template: Template<'a>) -> Parsed<(Expr, End)> {
        let (mut parts, mut text) = (Vec::new(), String::new());
        let has_templates = !self.is_json_values();
        let end = loop {
            text.push_str(self.take_while(|c| !"\"\\\n$%".contains(c) && !is_placeholder(c)));
            if self.eat_end(template) {
                break End::Template;
            }
            let is_directive = has_templates && self.eat_here("%{");
            if !(is_directive || has_templates && self.eat_here("${")) {
                self.special(template, &mut text)?;
                continue;
            }
            self.count_term()?;
            parts.extend((!text.is_empty()).then(|| Expr::Text(take(&mut text))));
            self.eat_here("~");
            if !is_directive {
                parts.push(self.nested(true, Self::interpolation)?);
            } else if let Some(end) = self.nested(true, Self::closing_directive)? {
                break end;
            } else {
                parts.push(self.nested(true, |parser| parser.directive(template))?);
            }
        };
        if !text.is_empty() || parts.is_empty() {
            parts.push(Expr::Text(text));
        }
        // `"${x}"` is `x`, whatever its type.
        let whole = <[Expr; 1]>::try_from(parts).map_or_else(Expr::Template, |[only]| only);
        Ok((whole, end))
    }

    fn eat_end(&mut self, template: Template) -> bool {
        let Some(marker) = template.marker else { return self.eat_here("\"") };
        let line = self.rest().strip_prefix('\n').and_then(|rest| rest.split('\n').next());
        let last = line.filter(|line| line.trim() == marker);
        self.at += last.map_or(0, |line| 1 + line.len());
        last.is_some()
    }

    /// An escape, or a character that might have started one.
    fn special(&mut self, template: Template, text: &mut String) -> Parsed<()> {
        for escape in ["$${", "%%{"] {
            if self.eat_here(escape) {
                text.push_str(&escape[1..]);
                return Ok(());
            }
        }
        // Terraform takes this as text, but tools such as `azd` fill it in first.
        if self.is_json_values() && self.eat_here("${") {
            text.push(UNKNOWN);
            return Ok(());
        }
        let is_quoted = template.marker.is_none();
        let c = match self.next_char() {
            Some('\\') if is_quoted => self.escaped().ok_or(Fault::Expected("a known escape"))?,
            None | Some('\n') if is_quoted => return self.unclosed(template.start, "a string"),
            None => return self.unclosed(template.start, "a heredoc"),
            Some(c) => c,
        };
        text.push(if is_placeholder(c) { char::REPLACEMENT_CHARACTER } else { c });
        Ok(())
    }

    fn escaped(&mut self) -> Option<char> {
        let digits = match self.next_char()? {
            'n' | 'r' | 'f' => return Some('\n'),
            't' | 'b' => return Some('\t'),
            c @ ('"' | '\\' | '/') => return Some(c),
            'u' => 4,
            'U' => 8,
            _ => return None,
        };
        let code = u32::from_str_radix(self.rest().get(..digits)?, 16).ok()?;
        self.at += digits;
        Some(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER))
    }

    fn next_char(&mut self) -> Option<char> {
        self.rest().chars().next().inspect(|c| self.at += c.len_utf8())
    }

    fn interpolation(&mut self) -> Parsed<Expr> {
        let inner = self.expression()?;
        self.close_brace()?;
        Ok(inner)
    }

    fn close_brace(&mut self) -> Parsed<()> {
        self.eat("~");
        self.expect("}")
    }

    fn closing_directive(&mut self) -> Parsed<Option<End>> {
        let ends = [("else", End::Else), ("endif", End::If), ("endfor", End::For)];
        let end = ends.into_iter().find(|(keyword, _)| self.eat_keyword(keyword));
        end.map(|(_, end)| self.close_brace().map(|()| end)).transpose()
    }

    /// `%{ if … }` is a conditional, and `%{ for … }` joins a list.
    fn directive(&mut self, template: Template<'a>) -> Parsed<Expr> {
        if self.eat_keyword("if") {
            let condition = self.interpolation()?;
            let (yes, no) = match self.parts(template)? {
                (yes, End::Else) => (yes, self.parts(template)?),
                (yes, end) => (yes, (Expr::Text(String::new()), end)),
            };
            let (no, End::If) = no else { return Err(Fault::Missing("%{ endif }")) };
            return Ok(Expr::Conditional(Box::new([condition, yes, no])));
        }
        self.expect("for")?;
        let mut each = self.for_header()?;
        self.close_brace()?;
        let (value, End::For) = self.parts(template)? else {
            return Err(Fault::Missing("%{ endfor }"));
        };
        each.value = value;
        let arguments = vec![Expr::Text(String::new()), Expr::For(each)];
        Ok(Expr::Call(Box::new(Call { function: "join".into(), arguments, is_expanded: false })))
    }
}
