//! SVG and PNG.

use charrette_proto::canvas::v1::Room;
use charrette_render::{Options, Png};

use crate::{error::ExportError, export::Exported};

pub fn svg(room: &Room, options: &Options) -> Exported {
    charrette_render::svg_with(room, options).into()
}

pub fn png(room: &Room, options: &Options) -> Result<Exported, ExportError> {
    let Png { content, warnings } = charrette_render::png_with(room, options)?;
    Ok(Exported { content, warnings })
}
