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
    assert_eq!(node_size(&node("Dead Letter Queue", "RabbitMQ", Shape::Hexagon)), (160.0, 64.0));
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
fn an_icon_moves_to_the_kicker_and_then_goes_before_text_is_cut() {
    let place = |kicker, width| {
        let text = node_text(&node("Subscriptions", kicker, Shape::Cylinder), width, 64.0);
        assert_eq!((&*text.lines, text.style.size), (&["Subscriptions".to_owned()][..], 14.0));
        text.icon.map(|icon| icon.place)
    };
    assert_eq!(place("Redis", 160.0), Some(IconPlace::Beside));
    assert_eq!(place("Redis", 136.0), Some(IconPlace::InKicker));
    assert_eq!(place("Primary database", 136.0), None);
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

    #[test]
    fn an_icon_widens_a_node_by_three_steps_at_most(
        label in "([a-zW]{1,14}[ -]){1,6}",
        kicker in "[a-zW ]{0,40}",
        shape in prop::sample::select(&[Shape::Rectangle, Shape::Pill, Shape::Cylinder, Shape::Hexagon][..]),
    ) {
        let node = Node { technology: "Redis".into(), ..node(&label, &kicker, shape) };
        let ((width, height), plain) = (node_size(&node), size_without_icon(&node));
        prop_assert!(width <= plain.0 + 24.0 && height == plain.1);
        prop_assert_eq!(node_text(&node, width, height).icon.map(|it| it.place), Some(IconPlace::Beside));
    }

    #[test]
    fn an_icon_takes_nothing_from_the_text_of_a_placed_node(
        label in "([a-zW]{1,14} ){1,6}",
        kicker in "[a-zW]{0,20}",
        (shape, width, height) in (1..=6, 30.0..260.0, 20.0..120.0),
    ) {
        let plain = node(&label, &kicker, Shape::try_from(shape).unwrap());
        let node = Node { technology: "Redis".into(), ..plain };
        let shown = |text: NodeText| (text.lines.concat().replace(' ', ""), text.style.size, text.kicker);
        let without = shown(fit(&node, node.shape(), TextArea::of(node.shape(), width, height)));
        prop_assert_eq!(shown(node_text(&node, width, height)), without);
    }
}
