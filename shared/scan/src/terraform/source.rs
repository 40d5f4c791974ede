//! What a module that is not among the files is, by its source.

use std::sync::LazyLock;

use charrette_catalogue::terraform::{self as catalogue, Rule};

/// A module that the catalogue does not know uses whatever its inputs name.
static UNKNOWN: LazyLock<Rule> =
    LazyLock::new(|| Rule { optional: true, settings: vec!["*".into()], ..Rule::default() });

/// A module's name with hyphens between its words, and its rule.
pub fn identify(source: &str) -> (String, &'static Rule) {
    let (provider, name) = provider_and_name(source);
    let rule = catalogue::module(&provider, &name).unwrap_or(&UNKNOWN);
    (if name.is_empty() { "unnamed".to_owned() } else { name }, rule)
}

pub fn is_unknown(rule: &Rule) -> bool {
    std::ptr::eq(rule, &*UNKNOWN)
}

/// A URL's host, credentials and query are no part of the name.
fn provider_and_name(source: &str) -> (String, String) {
    let source = source.split(['?', '#']).next().unwrap_or_default();
    let source = source.to_lowercase().replace('_', "-");
    let is_url = source.contains([':', '@']) || source.starts_with(['.', '/']);
    let location = source.rsplit("://").next().and_then(|it| it.rsplit('@').next());
    let location = location.unwrap_or_default();
    let (package, submodule) = location.split_once("//").unwrap_or((location, ""));
    let parts: Vec<_> = package.trim_end_matches('/').split('/').collect();
    let (provider, name) = match parts[..] {
        [owner, name, provider] if !is_url && !owner.contains('.') => (provider, name),
        [_, _, name, provider] if !is_url => (provider, name),
        [_, .., last] => {
            let last = last.split('.').next().unwrap_or_default();
            last.strip_prefix("terraform-").and_then(|it| it.split_once('-')).unwrap_or(("", last))
        }
        _ => ("", ""),
    };
    let words = name.split('-').chain(submodule.split(['/', '-']));
    let words: Vec<_> = words.filter(|word| !matches!(*word, "" | "modules")).take(12).collect();
    let is_cloud = matches!(provider, "aws" | "google" | "azurerm");
    (if is_cloud { provider.to_owned() } else { String::new() }, words.join("-"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_source_gives_its_provider_and_name() {
        for (source, provider, name) in [
            ("terraform-aws-modules/lambda/aws", "aws", "lambda"),
            ("terraform-aws-modules/ecs/aws//modules/service", "aws", "ecs-service"),
            ("app.terraform.io/acme/sql_db/google", "google", "sql-db"),
            ("github.com/acme/terraform-aws-sqs?ref=v2", "aws", "sqs"),
            ("git@github.com:acme/infra.git//modules/redis", "", "infra-redis"),
            ("git::https://me:hunter2@git.example/acme/billing.git?sshkey=abc", "", "billing"),
            ("https://me:hunter2@git.example", "", ""),
            ("../shared/rds", "", "rds"),
        ] {
            assert_eq!(provider_and_name(source), (provider.into(), name.into()), "{source}");
        }
    }
}
