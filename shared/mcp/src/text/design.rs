//! A room by its names, in as much detail as fits.

mod diagram;
mod document;
#[cfg(test)]
mod tests;

use charrette_diagram::{count, graph::is_component};
use charrette_proto::canvas::v1::Room;

use super::{
    data::{Data, MAX_BYTES},
    names::Names,
};

/// With the result's other lines, this holds 24 components to 1,500 tokens.
const BYTES_FOR_EACH_COMPONENT: usize = 205;
/// A smaller room may take as much as one of this many components.
const MIN_COMPONENTS: usize = 24;

/// Each level leaves out more than the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// Also the file and line that each part was read from.
    Sources,
    Whole,
    /// Sections, notes and decisions' reasons are cut to their openings.
    Openings,
    /// Flows are only their paths, decisions their choices, and sections their titles.
    Titles,
    /// Components lose their responsibilities.
    Names,
    /// Only the groups, and the titles of flows and views.
    Outline,
}

impl Detail {
    /// What was left out, and the views that have it.
    pub fn where_to_read_on(self) -> Option<&'static str> {
        match self {
            Self::Sources | Self::Whole => None,
            Self::Openings => Some(
                "Text that ends in … is cut. For all of it, ask for the view `section:TITLE`, \
                 `document` or `full`, and do so before you replace a section.",
            ),
            Self::Titles => Some(
                "The text of steps, reasons and sections is left out. Ask for the view `flow:TITLE`, \
                 `section:TITLE` or `document`, and do so before you replace one.",
            ),
            Self::Names => Some(
                "Responsibilities and the document's text are left out. Ask for the view `full`, \
                 `around:COMPONENT`, `group:NAME`, `flow:TITLE`, `section:TITLE` or `document`.",
            ),
            Self::Outline => Some(
                "This is too large to list whole. Ask for the view `overview`, `group:NAME`, \
                 `around:COMPONENT`, `flow:TITLE`, `section:TITLE` or `document`.",
            ),
        }
    }
}

/// What people have lately done and said in a room, a line for each.
#[derive(Debug, Default)]
pub struct Activity {
    pub hand_edits: Vec<String>,
    pub threads: Vec<String>,
}

const CONCISE: [Detail; 4] = [Detail::Whole, Detail::Openings, Detail::Titles, Detail::Names];

/// Every component and link, with as much of the text as its size allows.
pub fn concise(room: &Room, activity: &Activity) -> (Data, Detail) {
    let budget = BYTES_FOR_EACH_COMPONENT * components(room).max(MIN_COMPONENTS);
    let write = |detail| write(room, activity, detail);
    or_outline(room, first_that_fits(&CONCISE, budget.min(MAX_BYTES), &write))
}

/// As much as a result can hold.
pub fn full(room: &Room, activity: &Activity) -> (Data, Detail) {
    let levels = [[Detail::Sources].as_slice(), &CONCISE].concat();
    or_outline(room, first_that_fits(&levels, MAX_BYTES, &|detail| write(room, activity, detail)))
}

/// The smaller room that a view gives, without the prose that is about the whole.
pub fn view(room: &Room) -> (Data, Detail) {
    full(&Room { sections: Vec::new(), views: Vec::new(), ..room.clone() }, &Activity::default())
}

/// Only the flows, decisions and sections.
pub fn document(room: &Room) -> (Data, Detail) {
    first_that_fits(&[Detail::Whole, Detail::Openings, Detail::Titles], MAX_BYTES, &|detail| {
        let mut data = heading(room);
        document::write(&mut data, room, &Names::of(room), detail);
        data
    })
}

/// The last level if none fits.
fn first_that_fits(
    levels: &[Detail],
    budget: usize,
    write: &dyn Fn(Detail) -> Data,
) -> (Data, Detail) {
    let mut written = (Data::default(), Detail::Whole);
    for &detail in levels {
        written = (write(detail), detail);
        if written.0.len() <= budget {
            break;
        }
    }
    written
}

fn or_outline(room: &Room, written: (Data, Detail)) -> (Data, Detail) {
    if written.0.len() <= MAX_BYTES {
        return written;
    }
    let mut data = heading(room);
    diagram::outline(&mut data, room, &Names::of(room));
    data.list("Flows", room.flows.iter().map(|flow| flow.title.clone()).collect());
    data.list("Sections", room.sections.iter().map(|section| section.title.clone()).collect());
    saved_views(&mut data, room);
    (data, Detail::Outline)
}

fn write(room: &Room, activity: &Activity, detail: Detail) -> Data {
    let (mut data, names) = (heading(room), Names::of(room));
    diagram::write(&mut data, room, &names, detail);
    document::write(&mut data, room, &names, detail);
    saved_views(&mut data, room);
    data.list("Latest changes by hand, newest first", activity.hand_edits.clone());
    data.list("Open comment threads", activity.threads.clone());
    data
}

fn heading(room: &Room) -> Data {
    let (components, links) =
        (count(components(room), "component"), count(room.edges.len(), "link"));
    let mut data = Data::default();
    data.line(&format!("# {} ({components}, {links})", room.title));
    data
}

fn saved_views(data: &mut Data, room: &Room) {
    data.list("Saved views", room.views.iter().map(|view| view.title.clone()).collect());
}

fn components(room: &Room) -> usize {
    room.nodes.iter().filter(|node| is_component(node)).count()
}
