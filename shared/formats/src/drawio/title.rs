//! A page's title: its name, or its heading.

use charrette_diagram::limits::MAX_LABEL_CHARS;

use super::{
    figure::{Drawing, Figure, Part, best},
    rect::Y,
};
use crate::{html, source::pattern};

/// "Page" in the languages of draw.io, which names a new page with it and a number.
const PAGE: &str = "page seite página pagina pàgina sida side sivu strona strana stránka stran \
    oldal sayfa halaman trang lehekülg puslapis lapa orria páxina страница сторінка σελίδα עמוד דף \
    صفحة الصفحة صفحه पृष्ठ หน้า ページ 페이지 第 页 頁 页面 頁面";
/// Words that say nothing of what a page shows.
const GENERIC: &str = "architecture arch diagram overview system design main default untitled new \
    copy of draft final sheet tab v high level infrastructure infra architektur arquitectura \
    arquitetura diagrama diagramm 構成図 架构图 架構圖";

/// The page's name. A heading is taken instead of one that says nothing.
pub fn take(name: &str, drawing: &mut Drawing) -> String {
    let lower = name.to_lowercase();
    let words = || pattern!(r"[\p{L}\p{M}]+").find_iter(&lower).map(|word| word.as_str());
    let is_in = |list: &str, word: &str| list.split(' ').any(|known| known == word);
    // One word and a number is the default name in any language that the list lacks.
    let is_numbered = pattern!(r"^[\p{L}\p{M}]+[- ]?\d+$").is_match(name);
    let is_generic = is_numbered || words().all(|word| is_in(PAGE, word) || is_in(GENERIC, word));
    let is_default = words().next().is_some()
        && words().all(|word| is_in(PAGE, word))
        && name.contains(char::is_numeric);
    let heading = if is_generic { take_heading(drawing) } else { None };
    heading.unwrap_or_else(|| if is_default { String::new() } else { name.to_owned() })
}

/// Takes out a large text or a banner that stands above the whole diagram.
fn take_heading(drawing: &mut Drawing) -> Option<String> {
    let shown = drawing.select(|it| it.is_significant() || it.part == Part::Text);
    let top = best(shown.iter().map(|&it| (drawing.figures[it].bounds.low[Y], it)))?;
    let heading = &drawing.figures[top];
    let (style, [width, height]) = (&heading.cell.style, heading.bounds.size());
    let is_prominent = match heading.part {
        Part::Text => {
            let first = heading.emphasis.first();
            first.is_some_and(|it| it.size >= if it.is_bold { 15.0 } else { 18.0 })
        }
        Part::Shape => width >= 10.0 * height && style.get("strokeColor") == Some("none"),
        _ => false,
    };
    let mut others = shown.iter().filter(|&&it| it != top).map(|&it| &drawing.figures[it]);
    let is_above = others.clone().all(|it| it.bounds.low[Y] >= heading.bounds.centre()[Y]);
    let is_free =
        !(heading.is_linked || heading.is_exported()) && heading.label.len() <= MAX_LABEL_CHARS / 4;
    if !(is_prominent && is_above && is_free && others.any(Figure::is_significant)) {
        return None;
    }
    drawing.figures[top].part = Part::Spent;
    Some(html::collapse(&drawing.figures[top].label))
}
