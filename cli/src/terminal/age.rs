//! How long ago something happened.

use std::time::Duration;

use charrette_diagram::count;
use charrette_proto::time::{Timestamp, now_millis};

/// Such as "2 hours ago".
pub fn since(moment: Option<Timestamp>) -> String {
    let seconds = moment.and_then(|at| u64::try_from(now_millis() / 1000 - at.seconds).ok());
    ago(Duration::from_secs(seconds.unwrap_or_default()))
}

fn ago(age: Duration) -> String {
    let units = [("day", 24 * 60 * 60), ("hour", 60 * 60), ("minute", 60)];
    match units.into_iter().find(|(_, seconds)| age.as_secs() >= *seconds) {
        Some((unit, seconds)) => format!("{} ago", count((age.as_secs() / seconds) as usize, unit)),
        None => "just now".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_age_is_given_in_its_largest_whole_unit() {
        let ages = [59, 60, 7_300, 200_000].map(|seconds| ago(Duration::from_secs(seconds)));
        assert_eq!(ages, ["just now", "1 minute ago", "2 hours ago", "2 days ago"]);
    }
}
