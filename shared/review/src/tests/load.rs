use charrette_proto::design::v1::Load;

use super::design;
use crate::review;

fn load(text: &str, id: &str) -> Option<Load> {
    review(&design(text)).loads.into_iter().find(|load| load.id == id)
}

const SHOP: &str = "Web -> API -> DB; \
    flow Browse 200: Web>API, API>DB, DB>API b999, API>Web; \
    flow Pay 500: Web>API, API>DB x2 b1000; \
    flow Refund 5: Web>API, API>DB b300; \
    flow Audit: API>DB";

#[test]
fn load_is_the_sum_over_forward_steps_and_shows_its_arithmetic() {
    let expected = Load {
        id: "DB".into(),
        per_second: 1_205.0,
        bytes_per_day: 86_529_600_000.0,
        bytes_per_year: 31_583_304_000_000.0,
        arithmetic: "Pay 500/s × 2 + Browse 200/s + Refund 5/s".into(),
        growth_arithmetic: "(Pay 500/s × 2 kB + Refund 5/s × 300 B) × 86,400 s".into(),
    };
    assert_eq!(load(SHOP, "DB"), Some(expected));
    assert_eq!(load(SHOP, "API").map(|it| (it.per_second, it.bytes_per_day)), Some((705.0, 0.0)));
    assert_eq!(load(SHOP, "Web"), None);
    assert_eq!(review(&design(SHOP)).unrated_flows, ["Audit"]);
}

#[test]
fn many_flows_are_summed_whole_and_shown_in_short() {
    let flows: String = (1..=9).map(|rate| format!("; flow F{rate} {rate}: A>B")).collect();
    let load = load(&format!("A -> B{flows}"), "B").unwrap();
    assert_eq!(load.per_second, 45.0);
    assert!(load.arithmetic.ends_with("+ F4 4/s + 3 other flows 6/s"), "{}", load.arithmetic);
}

/// The figures are those of donnemartin/system-design-primer, whose month has 2.5 million seconds.
#[test]
fn loads_agree_with_published_estimates() {
    const MONTH: f64 = 30.0 * 86_400.0;
    // Writes and reads a month and bytes a write; then requests a second and growth a month.
    let published = [
        ("Pastebin", 10e6, 100e6, 1_270.0, 4.0 + 40.0, 12.7e9),
        ("Twitter", 15e9, 250e9, 10_000.0, 6_000.0 + 100_000.0, 150e12),
        ("Crawler", 4e9, 0.0, 500_000.0, 1_600.0, 2e15),
        ("Mint", 5e9, 0.0, 50.0, 2_000.0, 250e9),
    ];
    for (name, writes, reads, bytes, per_second, monthly) in published {
        let (writes, reads) = (writes / MONTH, reads / MONTH);
        let text = format!("API -> DB; flow W {writes}: API>DB b{bytes}; flow R {reads}: API>DB");
        let load = load(&text, "DB").unwrap();
        let pairs = [
            (load.per_second, per_second),
            (load.bytes_per_day * 30.0, monthly),
            (load.bytes_per_year * 3.0, monthly * 36.0),
        ];
        for (ours, theirs) in pairs {
            assert!((ours / theirs - 1.0).abs() < 0.05, "{name}: {ours} against {theirs}");
        }
    }
}
