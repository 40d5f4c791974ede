//! Numbers as people write them.

/// With commas between thousands, and three significant digits or every whole one: 12,500 and 0.333.
pub fn number(value: f64) -> String {
    let decimals = if value > 0.0 { (2.0 - value.log10().floor()).clamp(0.0, 12.0) } else { 0.0 };
    let text = format!("{value:.*}", decimals as usize);
    let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
    let mut out = String::new();
    for (at, digit) in whole.char_indices() {
        if at > 0 && (whole.len() - at).is_multiple_of(3) {
            out.push(',');
        }
        out.push(digit);
    }
    match fraction.trim_end_matches('0') {
        "" => out,
        fraction => format!("{out}.{fraction}"),
    }
}

/// As in "500 per second". A rate below one is also given for a longer period.
pub fn rate(per_second: f64) -> String {
    let exact = format!("{} per second", number(per_second));
    let periods = [(60.0, "minute"), (3_600.0, "hour"), (86_400.0, "day")];
    match periods.into_iter().find(|(seconds, _)| per_second * seconds >= 1.0) {
        Some((seconds, period)) if per_second < 1.0 => {
            format!("{exact} ({} per {period})", number(per_second * seconds))
        }
        _ => exact,
    }
}

/// In powers of 1,000, as in "2.5 kB".
pub fn bytes(count: f64) -> String {
    let units = [(1e15, "PB"), (1e12, "TB"), (1e9, "GB"), (1e6, "MB"), (1e3, "kB")];
    let (size, unit) = units.into_iter().find(|(size, _)| count >= *size).unwrap_or((1.0, "B"));
    format!("{} {unit}", number(count / size))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantities_read_as_people_write_them() {
        let numbers = [0.0, 1.0 / 3.0, 2.5, 100.0, 999.96, 1_234_567.8].map(number);
        assert_eq!(numbers, ["0", "0.333", "2.5", "100", "1,000", "1,234,568"]);
        assert_eq!([500.0, 0.0].map(rate), ["500 per second", "0 per second"]);
        assert_eq!(rate(0.005), "0.005 per second (18 per hour)");
        assert_eq!([200.0, 2_500.0, 3e9].map(bytes), ["200 B", "2.5 kB", "3 GB"]);
    }
}
