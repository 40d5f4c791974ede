use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

fn node(label: &str, kicker: &str, shape: Shape) -> Node {
    Node { label: label.into(), kicker: kicker.into(), shape: shape.into(), ..Node::default() }
}

fn label() -> &'static TextStyle {
    &look::table().text.label
}

#[test]
fn ordinary_components_share_one_size() {
    for shape in [Shape::Rectangle, Shape::Pill, Shape::Cylinder, Shape::Hexagon] {
        assert_eq!(node_size(&node("Orders DB", "Database", shape)), (160.0, 64.0));
    }
}

#[test]
fn widths_come_from_the_font() {
    assert!(width("WWWW", label()) > 3.0 * width("iiii", label()));
    assert!(is_embedded('ж') && is_embedded('λ') && is_embedded('ệ') && !is_embedded('注'));
    assert!(width("注文", label()) >= 2.0 * label().size);
}

#[test]
fn lines_break_between_words_and_cjk_characters() {
    assert_eq!(wrap("Order  history service", label(), 110.0), ["Order history", "service"]);
    assert_eq!(wrap("注文、履歴", label(), 35.0), ["注", "文、", "履歴"]);
    assert_eq!(wrap("one\ntwo", label(), 500.0), ["one", "two"]);
}

#[test]
fn text_in_a_node_that_is_too_small_is_cut_short() {
    let text = node_text(&node(&"word ".repeat(40), "Service", Shape::Rectangle), 80.0, 40.0);
    assert!(text.height() <= 40.0);
    assert!(text.lines.last().unwrap().ends_with('…'));
}

#[test]
fn an_edge_without_a_label_needs_no_room() {
    assert_eq!(edge_label_size(" "), (0.0, 0.0));
    assert!(
        edge_label_size("publishes every order event, in order").1 > edge_label_size("reads").1
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), cases: 96, ..Default::default() })]

    #[test]
    fn a_measured_node_shows_all_its_text_at_full_size(
        label in "([a-zW]{1,14}[ -]|[注文履歴]{1,6}){1,24}",
        kicker in "[a-zW]{0,10}",
        shape in 1..=7,
    ) {
        let node = node(&label, &kicker, Shape::try_from(shape).unwrap());
        let (width, height) = node_size(&node);
        let text = node_text(&node, width, height);
        prop_assert_eq!(text.style.size, label_style(node.shape()).size);
        prop_assert_eq!(text.lines.concat().replace(' ', ""), label.replace(' ', ""));
        prop_assert!(text.width() <= width && text.height() <= height);
    }
}
