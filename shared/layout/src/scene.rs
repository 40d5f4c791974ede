//! A room reduced to rectangles and the links between them, with indices in place of ids.

use std::iter::successors;

use charrette_proto::diagram::v1::Shape;

use crate::buckets::Buckets;
use crate::dimensions;
use crate::geometry::{Axis, Face, Point, Rect, Size};
use crate::notes::Note;

#[derive(Clone, Debug)]
pub struct Scene {
    /// The room's nodes, then its groups.
    pub bodies: Vec<Body>,
    pub node_count: usize,
    /// The groups, each before the one that encloses it.
    pub groups: Vec<usize>,
    pub links: Vec<Link>,
    /// The axis along which edges point.
    pub flow: Axis,
    /// During a fresh layout, the notes that follow their subjects.
    pub notes: Vec<Note>,
}

/// A node or a group.
#[derive(Clone, Debug)]
pub struct Body {
    pub kind: Kind,
    /// The size of a node or an empty group.
    pub size: Size,
    /// Meaningless until the body is placed.
    pub rect: Rect,
    pub placed: bool,
    pub parent: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Node(Shape),
    /// A group with nothing in it, which takes up space as a node does.
    EmptyGroup {
        title: Size,
    },
    /// A group that follows its members. `home` is the frame that it came with.
    Group {
        title: Size,
        home: Option<Rect>,
    },
}

impl Body {
    /// Whether it has a position of its own, and does not follow its members.
    pub fn is_block(&self) -> bool {
        !matches!(self.kind, Kind::Group { .. })
    }

    pub fn is_note(&self) -> bool {
        matches!(self.kind, Kind::Node(Shape::Text))
    }

    pub fn home(&self) -> Option<Rect> {
        match self.kind {
            Kind::Group { home, .. } => home,
            Kind::Node(_) | Kind::EmptyGroup { .. } => None,
        }
    }

    pub fn title(&self) -> Size {
        match self.kind {
            Kind::Group { title, .. } | Kind::EmptyGroup { title } => title,
            Kind::Node(_) => Size::default(),
        }
    }

    pub fn title_rect(&self) -> Rect {
        dimensions::title_rect(self.rect, self.title())
    }
}

/// An edge whose ends both exist.
#[derive(Clone, Debug)]
pub struct Link {
    /// Its index among the room's edges.
    pub edge: usize,
    /// The source and the target.
    pub ends: [usize; 2],
    /// The sides that were asked for.
    pub wishes: [Option<Face>; 2],
    /// At each end, the bundle of a hub's edges with which it may share a trunk.
    pub bundles: [Option<usize>; 2],
    pub label: Option<Size>,
    pub label_box: Option<Rect>,
    route: Vec<Point>,
    bounds: Rect,
}

impl Link {
    pub fn new(edge: usize, ends: [usize; 2], route: Vec<Point>) -> Self {
        let bounds = Rect::around(&route);
        Self {
            edge,
            ends,
            wishes: [None; 2],
            bundles: [None; 2],
            label: None,
            label_box: None,
            route,
            bounds,
        }
    }

    pub fn route(&self) -> &[Point] {
        &self.route
    }

    /// The box around the route.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Sets the route and returns the previous one.
    pub fn replace_route(&mut self, route: Vec<Point>) -> Vec<Point> {
        self.bounds = Rect::around(&route);
        std::mem::replace(&mut self.route, route)
    }

    pub fn is_loop(&self) -> bool {
        self.ends[0] == self.ends[1]
    }

    pub fn shares_an_end_with(&self, other: &Self) -> bool {
        self.ends.iter().any(|end| other.ends.contains(end))
    }
}

impl Scene {
    /// The groups around a body, from the inside out.
    pub fn ancestors(&self, body: usize) -> impl Iterator<Item = usize> {
        successors(self.bodies[body].parent, |&group| self.bodies[group].parent)
    }

    pub fn encloses(&self, group: usize, body: usize) -> bool {
        group >= self.node_count && self.ancestors(body).any(|ancestor| ancestor == group)
    }

    pub fn unplaced_blocks(&self) -> Vec<usize> {
        let waits = |&index: &usize| self.bodies[index].is_block() && !self.bodies[index].placed;
        (0..self.bodies.len()).filter(waits).collect()
    }

    /// The box around everything that is placed.
    pub fn bounds(&self) -> Rect {
        let placed = self.bodies.iter().filter(|body| body.placed);
        placed.map(|body| body.rect).fold(Rect::EMPTY, Rect::union)
    }

    pub fn index_nodes(&self) -> Buckets {
        let mut buckets = Buckets::for_about(self.node_count);
        for (index, node) in self.bodies[..self.node_count].iter().enumerate() {
            if node.placed {
                buckets.insert(index, node.rect);
            }
        }
        buckets
    }

    /// Fits each group's frame around those of its members that are placed.
    pub fn fit_frames(&mut self) {
        if self.groups.is_empty() {
            return;
        }
        let mut contents = vec![Rect::EMPTY; self.bodies.len() - self.node_count];
        for index in (0..self.node_count).chain(self.groups.iter().copied()) {
            let body = &mut self.bodies[index];
            if let Kind::Group { title, .. } = body.kind {
                let content = contents[index - self.node_count];
                body.placed = content != Rect::EMPTY;
                if body.placed {
                    body.rect = dimensions::frame_around(content, title);
                }
            }
            if let (true, Some(parent)) = (body.placed, body.parent) {
                let content = &mut contents[parent - self.node_count];
                *content = content.union(body.rect);
            }
        }
    }

    /// Forgets every position and route.
    pub fn clear(&mut self) {
        for body in &mut self.bodies {
            body.placed = false;
        }
        for link in &mut self.links {
            link.replace_route(Vec::new());
            link.label_box = None;
        }
    }
}
