//! Lengths as SVG text.

use std::fmt::{self, Display, Write};

/// Displays a length to a hundredth of a pixel, without trailing zeros.
pub struct Px(pub f64);

impl Display for Px {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Adding zero turns a negative zero into zero.
        let rounded = (self.0 * 100.0).round() / 100.0 + 0.0;
        if rounded.is_finite() { rounded.fmt(out) } else { out.write_char('0') }
    }
}
