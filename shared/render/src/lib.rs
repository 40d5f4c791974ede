//! Rooms as SVG and PNG pictures.
//!
//! A picture shows the room as it is laid out; nothing here places or routes. Colours and
//! metrics come from [`charrette_diagram::look`].

mod bitmaps;
mod caption;
mod edge;
mod fonts;
mod geometry;
mod legend;
mod marks;
mod markup;
mod node;
mod picture;
mod px;
mod raster;
#[cfg(test)]
mod tests;
mod typeset;
mod view;

pub use marks::Marks;
pub use markup::Xml;
pub use picture::{Options, svg, svg_with};
pub use raster::{Png, RenderError, png, png_with};
pub use view::{Step, ViewMarks};
