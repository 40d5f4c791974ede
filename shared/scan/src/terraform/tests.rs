mod clouds;
mod hostile;
mod language;
mod roots;

use charrette_proto::diagram::v1::{Delivery, Evidence};

use crate::{Files, System};

fn scan(files: &[(&str, &str)]) -> System {
    crate::scan(&files.iter().map(|(path, text)| (path, text.as_bytes())).collect::<Files>())
}

fn scan_one(text: &str) -> System {
    scan(&[("main.tf", text)])
}

fn keys(system: &System) -> Vec<&str> {
    system.components.iter().map(|it| it.key.as_str()).collect()
}

fn warnings(system: &System) -> Vec<String> {
    system.warnings.iter().map(ToString::to_string).collect()
}

/// Sorted, by name: `A -> B` is synchronous, `A ~> B` is not, and `?` follows weak evidence.
fn links(system: &System) -> Vec<String> {
    let name = |key: &str| &system.components.iter().find(|it| it.key == key).unwrap().name;
    let describe = |link: &crate::Link| {
        let arrow = if link.delivery == Delivery::Async { "~>" } else { "->" };
        let doubt = if link.evidence == Evidence::Weak { "?" } else { "" };
        format!("{} {arrow} {}{doubt}", name(&link.from), name(&link.to))
    };
    let mut links: Vec<_> = system.links.iter().map(describe).collect();
    links.sort();
    links
}
