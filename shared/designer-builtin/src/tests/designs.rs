//! From a description to a design.

use proptest::{prelude::*, test_runner::RngSeed};

use super::{Chat, LIBRARY, Next, has, names};

#[test]
fn what_a_request_is_outranks_what_it_has() {
    let shop = Chat::new().plan_for("An online store with live chat and search");
    assert!(has(&shop, "Storefront") && has(&shop, "Chat Service") && has(&shop, "Search Index"));
    let chat = Chat::new().plan_for("A chat app with payments and search");
    assert!(has(&chat, "Presence Cache") && has(&chat, "Payment Provider"));
}

#[test]
fn a_product_mentioned_in_passing_does_not_take_over() {
    let plan =
        Chat::new().plan_for("A climbing app where members log routes and ascents, with a forum");
    assert!(
        has(&plan, "Ascent Service") && plan.summary.contains("“a forum”"),
        "{:?}",
        names(&plan)
    );
}

#[test]
fn a_brand_is_an_archetype_only_in_a_comparison() {
    assert!(has(&Chat::new().plan_for("something like Slack"), "Chat Service"));
    assert!(has(&Chat::new().plan_for("a CRM that posts to Slack"), "Team Chat on Slack"));
}

#[test]
fn a_style_is_applied_to_the_users_own_nouns() {
    let mut chat = Chat::new();
    let plan = chat.plan_for("microservices handling permits and inspections");
    assert!(has(&plan, "Permit DB") && has(&plan, "Inspection DB"), "{:?}", names(&plan));
    assert_eq!(chat.problems(), [""; 0]);
}

#[test]
fn a_concept_is_known_in_any_form() {
    for form in ["caching", "caches", "a CACHE", "cached pages"] {
        let plan = Chat::new().plan_for(&format!("a webshop with {form}"));
        assert!(has(&plan, "Cache"), "{form}");
    }
}

#[test]
fn what_is_ruled_out_is_left_out() {
    for denial in [
        "without payments",
        "no payments or reviews",
        "we don't need payments",
        "payments are not needed",
    ] {
        let mut chat = Chat::new();
        let plan = chat.plan_for(&format!("an online shop, {denial}"));
        assert!(!has(&plan, "Payment") && !has(&plan, "Review"), "{denial}: {:?}", names(&plan));
        assert!(!format!("{:?}", plan.document).contains("Payment"), "{denial}");
        assert_eq!(chat.problems(), [""; 0]);
    }
}

#[test]
fn a_denial_ends_where_its_list_does() {
    let plan = Chat::new().plan_for("a marketplace with no Kafka and Redis for sessions");
    assert!(!has(&plan, "Kafka") && has(&plan, "Redis"));
    let plan = Chat::new().plan_for("a marketplace on MySQL rather than Postgres");
    assert!(has(&plan, "MySQL") && !has(&plan, "PostgreSQL"));
}

#[test]
fn a_technology_names_the_component_that_it_is_for() {
    let plan = Chat::new().plan_for("a shop on Postgres, with MongoDB for products and Kafka");
    for name in ["Order DB on PostgreSQL", "Product DB on MongoDB", "Event Bus on Kafka"] {
        assert!(has(&plan, name), "{name}: {:?}", names(&plan));
    }
}

#[test]
fn an_ordinary_word_is_a_technology_only_where_it_is_used_as_a_name() {
    for (text, name) in [
        ("written in go", " on Go"),
        (". Express monolith", " on Express"),
        (", react frontend", " on React"),
    ] {
        assert!(has(&Chat::new().plan_for(&format!("a shop {text}")), name), "{text}");
    }
    assert!(!has(
        &Chat::new().plan_for("a shop where orders go out by express mail"),
        " on Express"
    ));
}

#[test]
fn unfamiliar_names_are_admitted() {
    let plan = Chat::new().plan_for("a forum using Zorblax and quuxdb, with a JSON API");
    assert!(plan.summary.contains("in part: “using Zorblax and quuxdb”"), "{}", plan.summary);
    assert!(plan.summary.contains("not a language model"));
}

#[test]
fn an_unknown_product_is_built_around_its_own_nouns() {
    let mut chat = Chat::new();
    let plan =
        chat.plan_for("An apiary app where volunteers record hives, inspections and harvests");
    for name in ["Hive Service", "Inspection Service", "Harvest Service", "Apiary DB"] {
        assert!(has(&plan, name), "{name}: {:?}", names(&plan));
    }
    assert_eq!(chat.problems(), [""; 0]);
}

#[test]
fn a_feature_that_the_library_lacks_is_drawn_only_when_it_is_added() {
    let mut chat = Chat::new();
    assert!(!has(&chat.plan_for("a CRM with gift wrapping"), "Wrapping"));
    assert!(has(&chat.plan_for("add gift wrapping"), "Gift Wrapping"));
}

#[test]
fn only_heavy_load_brings_a_cache_and_replicas() {
    assert!(has(&Chat::new().plan_for("a CRM for 2M users"), "Read Replica"));
    assert!(!has(&Chat::new().plan_for("a CRM for 200 users"), "Read Replica"));
}

#[test]
fn what_does_not_fit_is_named_rather_than_trimmed() {
    let everything: Vec<_> = LIBRARY.capabilities.iter().map(|it| it.terms[0].as_str()).collect();
    let request = format!("An online shop with {}. ", everything.join(", "));
    let mut chat = Chat::new();
    let plan = chat.plan_for(&request.repeat(32_000 / request.len()));
    assert!(plan.summary.contains("I left out"));
    assert_eq!(chat.problems(), [""; 0]);
}

fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn feature() -> impl Strategy<Value = String> {
    let capabilities = LIBRARY.capabilities.iter().map(|it| it.terms[0].clone());
    let technologies = LIBRARY.part_types.iter().filter_map(|it| it.category.technologies.first());
    let all: Vec<_> = capabilities.chain(technologies.map(|it| it.name.clone())).collect();
    (prop::sample::select(all), prop::bool::weighted(0.2))
        .prop_map(|(name, denied)| if denied { format!("no {name}") } else { name })
}

fn fragment() -> impl Strategy<Value = String> {
    let fragments = "add|remove|merge|rename|move|replace|connect|simplify|between|in front of|and|with|to|into|\
        that consumes|the|it|a|cache|order service|user db|Kafka|->|~>|:|,|.|(|é|İ|ß|日本|'|“|no|5k|\n";
    prop::sample::select(fragments.split('|').map(str::to_owned).collect::<Vec<_>>())
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn any_mix_of_features_keeps_to_the_rules(
        archetype in 0..LIBRARY.archetypes.len(),
        features in prop::collection::vec(feature(), 0..9),
    ) {
        let mut chat = Chat::new();
        chat.plan_for(&format!("build a {} with {}", LIBRARY.archetypes[archetype].terms[0], features.join(", ")));
        prop_assert_eq!(chat.problems(), [""; 0]);
    }

    #[test]
    fn no_text_makes_an_add_only_plan_edit_the_canvas(
        turns in prop::collection::vec(prop::collection::vec(fragment(), 1..12), 1..4),
    ) {
        let mut chat = Chat::in_room("microservices");
        for turn in turns {
            if chat.say(&turn.join(" ")).decision == Next::Plan {
                prop_assert_eq!(chat.plan().graph.edits, []);
            }
        }
    }
}
