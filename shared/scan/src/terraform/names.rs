//! Readable names, made from the labels in addresses. Arguments may hold variables' values, and are
//! never used.

use std::collections::{HashMap, HashSet};

use charrette_catalogue::{self as catalogue, terraform::words};
use charrette_proto::diagram::v1::Kind;

use crate::system::Component;

/// Names the components of one root by their own labels, their modules' or their technologies.
pub fn name(components: &mut [Component]) {
    // A module that holds several named things is a layer, and its label names none of them.
    let mut named = HashMap::<String, usize>::new();
    for component in components.iter_mut() {
        if let Some(name) = own_name(component) {
            component.name = name;
            for (path, _) in modules(&component.key) {
                *named.entry(path.to_owned()).or_default() += 1;
            }
        }
    }
    for component in components {
        if component.name.is_empty() {
            let modules = modules(&component.key).into_iter();
            let mut names =
                modules.filter(|(path, _)| named.get(*path) < Some(&2)).map(|it| title(it.1));
            let name = names.find(|name| !name.is_empty());
            component.name = name.unwrap_or_else(|| component.technology.clone());
        }
        // A secret or a gateway is often labelled after what it is for.
        let namesake = catalogue::technology(&component.name).and_then(|it| it.kind);
        let is_misleading = match component.kind {
            Kind::Secrets => !component.technology.contains("Vault"),
            kind => namesake.is_some_and(|it| it.to_proto() != kind),
        };
        if is_misleading && component.name != component.technology {
            component.name = with_noun(component);
        }
    }
}

/// None if its label says nothing more than its type, as in `aws_sqs_queue.queue`.
fn own_name(component: &Component) -> Option<String> {
    let mut parts = component.key.rsplit('.');
    let (label, kind) = (parts.next()?, parts.next()?);
    let technology = component.technology.to_lowercase();
    let repeats_type =
        |word: &String| kind.split('_').any(|own| own == word) || *word == technology;
    let label = words_of(label, &technology);
    (!label.iter().all(repeats_type)).then(|| spell(&label))
}

/// Where names are the same, adds what sort of thing each is, then its module, then a number.
pub fn distinguish(components: &mut [Component]) {
    for namesakes in clashes(components) {
        let technologies: HashSet<_> = namesakes.iter().map(|it| it.technology.clone()).collect();
        for component in namesakes {
            match technologies.len() {
                1 => {}
                2 => component.name = with_noun(component),
                // The label is the whole project's.
                _ if !component.technology.is_empty() => {
                    component.name.clone_from(&component.technology);
                }
                _ => {}
            }
        }
    }
    for component in clashes(components).flatten() {
        let mut names = modules(&component.key).into_iter().map(|(_, label)| title(label));
        if let Some(module) = names.find(|it| !component.name.contains(it)) {
            component.name = format!("{module} {}", component.name);
        }
    }
    for namesakes in clashes(components) {
        for (number, component) in (1..).zip(namesakes).skip(1) {
            component.name = format!("{} {number}", component.name);
        }
    }
}

fn clashes(components: &mut [Component]) -> impl Iterator<Item = Vec<&mut Component>> {
    let mut by_name = HashMap::<_, Vec<_>>::new();
    for component in components {
        by_name.entry(component.name.clone()).or_default().push(component);
    }
    by_name.into_values().filter(|namesakes| namesakes.len() > 1)
}

/// "Orders Queue", for the queue "Orders".
fn with_noun(Component { name, kind, .. }: &Component) -> String {
    let noun = match kind {
        Kind::Secrets => "Secret",
        kind => catalogue::kind_of(*kind).map_or("", |it| &it.kicker),
    };
    if name.contains(noun) { name.clone() } else { format!("{name} {noun}") }
}

/// The address and label of each module around something, from the innermost.
fn modules(address: &str) -> Vec<(&str, &str)> {
    let (mut modules, mut rest) = (Vec::new(), address);
    while let Some((label, inner)) = rest.strip_prefix("module.").and_then(|it| it.split_once('.'))
    {
        modules.insert(0, (&address[..address.len() - inner.len()], label));
        rest = inner;
    }
    modules
}

pub fn title(label: &str) -> String {
    spell(&words_of(label, ""))
}

/// A label's words in lower case, without those such as "this" and "main". The technology is one
/// word however it is written: `MyDynamoDBTable` is "dynamodb" and "table".
fn words_of(label: &str, technology: &str) -> Vec<String> {
    if let Some(start) = label.to_ascii_lowercase().find(technology) {
        let (before, rest) = label.split_at(start);
        let (found, after) = rest.split_at(technology.len());
        // In lower case it may be a part of a word, as RDS is of "records".
        if found.starts_with(char::is_uppercase) && found.ends_with(|c: char| !c.is_lowercase()) {
            return [words_of(before, ""), vec![technology.to_owned()], words_of(after, "")]
                .concat();
        }
    }
    let mut spaced = String::new();
    for c in label.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push('_');
        }
        spaced.push(c);
    }
    let all = spaced.split(['_', '-']).filter(|word| !word.is_empty()).map(str::to_lowercase);
    all.filter(|word| !words().generic.contains(word)).collect()
}

fn spell(label: &[String]) -> String {
    let spell = |word: &String| match catalogue::technology(word) {
        _ if words().acronyms.contains(word) => word.to_uppercase(),
        Some(technology) if technology.name.eq_ignore_ascii_case(word) => technology.name.clone(),
        _ => {
            word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
        }
    };
    label.iter().map(spell).collect::<Vec<_>>().join(" ")
}
