//! nginx configuration: the servers that requests are passed to.

use std::collections::{HashMap, HashSet};

const PASS_DIRECTIVES: [&str; 6] =
    ["proxy_pass", "grpc_pass", "fastcgi_pass", "uwsgi_pass", "scgi_pass", "memcached_pass"];

pub fn is_config(text: &str) -> bool {
    directives(text).any(|(_, name, rest)| {
        PASS_DIRECTIVES.contains(&name) || name == "upstream" && !rest.contains([':', '='])
    })
}

/// Each backend as it is written, with its line. An `upstream` stands for its servers.
pub fn backends(text: &str) -> Vec<(u32, &str)> {
    let (mut upstreams, mut variables, mut backends) = (HashSet::new(), HashMap::new(), Vec::new());
    for (line, name, rest) in directives(text) {
        let mut arguments = rest.split_whitespace().map(|it| it.trim_matches(['"', '\'']));
        match (name, arguments.next()) {
            ("upstream", Some(name)) => _ = upstreams.insert(name),
            ("set", Some(name)) => _ = variables.insert(name, arguments.next().unwrap_or_default()),
            // A `server` block has no argument, so this is a member of an upstream.
            ("server", Some(address)) => backends.push((line, address, false)),
            (name, Some(target)) if PASS_DIRECTIVES.contains(&name) => {
                backends.push((line, variables.get(host(target)).copied().unwrap_or(target), true));
            }
            _ => {}
        }
    }
    backends.retain(|(_, target, is_passed)| !(*is_passed && upstreams.contains(host(target))));
    backends.into_iter().map(|(line, target, _)| (line, target)).collect()
}

fn host(target: &str) -> &str {
    let address = target.split_once("://").map_or(target, |(_, rest)| rest);
    address.split([':', '/']).next().unwrap_or_default()
}

/// The line, name and arguments of each directive. A brace inside a word belongs to a variable.
fn directives(text: &str) -> impl Iterator<Item = (u32, &str, &str)> {
    (1..).zip(text.lines()).flat_map(|(line, text)| {
        let code = text.split('#').next().unwrap_or_default();
        code.split(';').flat_map(|it| it.split(" {")).filter_map(move |directive| {
            let directive = directive.trim_start_matches(['}', ' ', '\t']).trim_end_matches('{');
            let (name, rest) = directive.split_once([' ', '\t'])?;
            Some((line, name, rest.trim()))
        })
    })
}
