//! Rooms as SVG and PNG pictures.
