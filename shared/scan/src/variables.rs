//! Variables in text, and the files that set them.

use std::rc::Rc;

use indexmap::IndexMap;

use crate::{
    context::{Context, ITEM_BYTES, Result},
    deployment::Setting,
    files::File,
    system::Place,
};

/// Of defaults inside defaults.
const MAX_DEPTH: usize = 8;

/// Settings by name. A later one replaces an earlier one.
#[derive(Clone, Default)]
pub struct Variables(IndexMap<Rc<str>, Setting>);

/// How a reference to a variable is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    /// `$NAME`, `${NAME:-default}` and their kin.
    Shell,
    /// `$(NAME)`
    Kubernetes,
    /// `${a.name:default}`
    Spring,
}

impl FromIterator<Setting> for Variables {
    fn from_iter<I: IntoIterator<Item = Setting>>(settings: I) -> Self {
        Self(settings.into_iter().map(|it| (it.name.clone(), it)).collect())
    }
}

impl Variables {
    pub fn get(&self, name: &str) -> Option<&Setting> {
        self.0.get(name)
    }

    pub fn insert(&mut self, setting: Setting, cx: &mut Context) -> Result<()> {
        cx.spend(ITEM_BYTES + setting.name.len())?;
        self.0.insert(setting.name.clone(), setting);
        Ok(())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Setting> {
        self.0.values()
    }

    /// Adds the lines of a `.env` file. They may use earlier lines, and the `outer` variables.
    pub fn read(&mut self, file: File, outer: &Self, cx: &mut Context) -> Result<()> {
        let top = Place::new(file.path, 0);
        for (line, text) in (1..).zip(cx.text(file)?.lines()) {
            let text = text.trim();
            let text = text.strip_prefix("export ").unwrap_or(text);
            let Some((name, value)) = text.split_once(['=', ':']) else { continue };
            let (name, value) = (name.trim(), value.trim());
            if name.contains(['#', ' ']) {
                continue;
            }
            let find = |name: &str| Some(self.get(name).or(outer.get(name))?.value.clone());
            let value = match value.chars().next() {
                Some('\'') => until(&value[1..], "'").to_owned(),
                Some('"') => expand(until(&value[1..], "\""), Syntax::Shell, &find, cx)?,
                _ => expand(until(value, " #").trim_end(), Syntax::Shell, &find, cx)?,
            };
            self.insert(Setting::new(name, value, &Place { line, ..top.clone() }), cx)?;
        }
        Ok(())
    }

    pub fn expand(&self, text: &str, syntax: Syntax, cx: &mut Context) -> Result<String> {
        expand(text, syntax, &|name| Some(self.get(name)?.value.clone()), cx)
    }
}

fn until<'a>(text: &'a str, end: &str) -> &'a str {
    text.split(end).next().unwrap_or_default()
}

type Find<'a> = &'a dyn Fn(&str) -> Option<Rc<str>>;

/// Replaces each reference by its value or its default. One that has neither stays as written.
pub fn expand(text: &str, syntax: Syntax, find: Find, cx: &mut Context) -> Result<String> {
    let mut out = String::new();
    expand_into(&mut out, text, syntax, find, 0, cx)?;
    Ok(out)
}

fn expand_into(
    out: &mut String,
    mut text: &str,
    syntax: Syntax,
    find: Find,
    depth: usize,
    cx: &mut Context,
) -> Result<()> {
    cx.spend(text.len())?;
    while let Some((before, after)) = text.split_once('$').filter(|_| depth < MAX_DEPTH) {
        out.push_str(before);
        let Some((inside, rest)) = reference(after, syntax) else {
            out.push('$');
            text = after.strip_prefix('$').unwrap_or(after);
            continue;
        };
        let (name, operator, operand) = parts(inside, syntax);
        let value = find(name).filter(|value| !(value.is_empty() && operator.starts_with(':')));
        match (value, operator) {
            (None, ":+" | "+") => {}
            (Some(_), ":+" | "+") | (None, ":-" | "-" | ":") => {
                expand_into(out, operand, syntax, find, depth + 1, cx)?;
            }
            (Some(value), _) => {
                cx.spend(value.len())?;
                out.push_str(&value);
            }
            (None, _) => out.extend(["$", &after[..after.len() - rest.len()]]),
        }
        text = rest;
    }
    out.push_str(text);
    Ok(())
}

/// What is inside the reference that follows a `$`, and the text after it.
fn reference(text: &str, syntax: Syntax) -> Option<(&str, &str)> {
    let (open, close) = if syntax == Syntax::Kubernetes { ('(', ')') } else { ('{', '}') };
    let Some(inside) = text.strip_prefix(open) else {
        let end = text.find(|c| !is_in_name(c)).unwrap_or(text.len());
        return (syntax == Syntax::Shell && end > 0).then(|| text.split_at(end));
    };
    let mut depth = 1;
    let end = inside.find(|c| {
        depth += i32::from(c == open) - i32::from(c == close);
        depth == 0
    });
    Some(end.map_or((inside, ""), |end| (&inside[..end], &inside[end + 1..])))
}

/// A reference's name, operator and operand.
fn parts(inside: &str, syntax: Syntax) -> (&str, &str, &str) {
    if syntax != Syntax::Shell {
        return inside.split_once(':').map_or((inside, "", ""), |(name, rest)| (name, ":", rest));
    }
    let (name, rest) = inside.split_at(inside.find(|c| !is_in_name(c)).unwrap_or(inside.len()));
    let operator = [":-", ":+", "-", "+"].into_iter().find(|it| rest.starts_with(it));
    operator.map_or((name, "", ""), |operator| (name, operator, &rest[operator.len()..]))
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}
