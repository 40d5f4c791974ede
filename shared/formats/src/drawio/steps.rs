//! The numbers of steps. Each joins its explanation or its link, as alone it says nothing.

use std::collections::HashSet;

use super::{
    connector::{Connector, Lines},
    figure::{Drawing, Figure, Part, best},
    net::Link,
    pieces,
};
use crate::{ImportError, builder::RoomBuilder, deadline::Deadline};

/// A higher number is more likely a port or a count.
const MAX_STEP: u8 = 20;
/// How far the middle of a number may be from its line.
const REACH: f64 = 40.0;

pub fn is_number(figure: &Figure) -> bool {
    figure.part == Part::Text
        && !figure.is_linked
        && figure.label.parse().is_ok_and(|number: u8| number <= MAX_STEP)
}

/// Puts each number before the sentence on its right, or else before the nearest link's label.
/// Any other stays a note only if a sentence explains it.
pub fn place(
    drawing: &mut Drawing,
    connectors: &mut [Connector],
    lines: &Lines,
    links: &[Link],
    builder: &mut RoomBuilder,
    deadline: Deadline,
) -> Result<(), ImportError> {
    let texts = drawing.index(|it| it.part == Part::Text && it.label.contains(char::is_alphabetic));
    let mut is_link = vec![false; connectors.len()];
    links.iter().for_each(|link| is_link[link.connectors[0]] = true);
    let (mut stray, mut explained) = (Vec::new(), HashSet::new());
    for step in drawing.select(is_number) {
        deadline.check()?;
        drawing.figures[step].part = Part::Spent;
        let Figure { label: number, bounds, .. } = &drawing.figures[step];
        let near = lines.near(bounds.centre(), REACH).filter(|&(_, it)| is_link[it]);
        let number = number.clone();
        let label = match (pieces::text_after(drawing, step, &texts), best(near)) {
            (Some(text), _) => {
                explained.insert(number.clone());
                &mut drawing.figures[text].label
            }
            (None, Some(connector)) => &mut connectors[connector].label,
            (None, None) => {
                stray.push((step, number));
                continue;
            }
        };
        *label = match label.chars().next() {
            None => number,
            Some(first) if first.is_ascii_digit() => format!("{number}, {label}"),
            Some(_) => format!("{number}. {label}"),
        };
    }
    let mut left_out = Vec::new();
    for (step, number) in stray {
        if explained.contains(&number) {
            drawing.figures[step].part = Part::Text;
        } else {
            left_out.push(number);
        }
    }
    left_out.sort_by_key(|number| number.parse::<u8>().ok());
    left_out.dedup();
    if !left_out.is_empty() {
        let numbers = left_out.join(", ");
        builder.warn(format!("Step numbers beside no link or text were left out: {numbers}."));
    }
    Ok(())
}
