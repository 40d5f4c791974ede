use std::collections::HashSet;

use super::*;
use crate::technology;

fn rules() -> impl Iterator<Item = &'static Rule> {
    FILES.iter().flat_map(|file| &file.rule)
}

#[test]
fn a_type_or_a_module_has_one_rule() {
    let mut types = HashSet::new();
    for (name, _) in typed_rules() {
        assert!(types.insert(name), "{name}");
    }
    for file in FILES.iter() {
        let mut modules = HashSet::new();
        for name in file.rule.iter().flat_map(|rule| &rule.modules) {
            assert!(modules.insert(name), "{name}");
        }
    }
}

#[test]
fn only_a_component_has_the_fields_of_one() {
    for rule in rules() {
        assert!(!rule.types.is_empty() || !rule.modules.is_empty(), "{rule:?}");
        assert_eq!(rule.kind.is_some(), !rule.technology.is_empty(), "{rule:?}");
        let is_drawn = rule.optional || rule.fallback || !rule.service.is_empty();
        assert!(rule.kind.is_some() || !is_drawn, "{rule:?}");
        assert!(rule.kind.is_none() || !(rule.identity || rule.subscription), "{rule:?}");
    }
}

#[test]
fn a_link_joins_two_different_ends() {
    for link in rules().flat_map(|rule| &rule.links) {
        assert_ne!(link.from, link.to);
        for path in link.from.iter().chain(&link.to) {
            assert!(path.split('.').all(|key| !key.is_empty() && !key.contains(' ')), "{path}");
        }
    }
}

#[test]
fn technologies_are_spelled_as_the_catalogue_spells_them() {
    let apis = FILES.iter().flat_map(|file| file.apis.values());
    let names = rules().map(|rule| &rule.technology).chain(apis).chain(words().engines.values());
    let misspelled = names.filter(|name| technology(name).is_some_and(|it| it.name != **name));
    assert_eq!(misspelled.collect::<Vec<_>>(), Vec::<&String>::new());
}

#[test]
fn a_whole_type_outranks_a_pattern() {
    let scope = |name| resource(name).and_then(|rule| rule.grant.as_ref()).map(|it| it.on.len());
    assert_eq!(scope("google_project_iam_member"), Some(0));
    assert!(scope("google_pubsub_topic_iam_member") > Some(0));
    assert!(resource("google_compute_network").is_none());
}

#[test]
fn a_module_is_known_by_its_first_and_longest_words() {
    for (provider, name, technology) in [
        ("aws", "rds-aurora", Some("RDS")),
        ("aws", "rds-proxy", Some("RDS Proxy")),
        ("aws", "iam-iam-role-for-service-accounts-eks", Some("")),
        ("azurerm", "avm-res-network-applicationgateway", Some("Application Gateway")),
        ("azurerm", "avm-res-network-virtualnetwork", Some("")),
        ("", "sqs", Some("SQS")),
        ("google", "sqs", None),
    ] {
        assert_eq!(
            module(provider, name).map(|rule| rule.technology.as_str()),
            technology,
            "{name}"
        );
    }
}
