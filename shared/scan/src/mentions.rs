//! Finding the hosts that a setting names.

use crate::names::words;

/// A setting whose name ends so holds a host, even with no scheme or port.
const HOST_ENDINGS: [&str; 25] = [
    "host",
    "hostname",
    "addr",
    "address",
    "addresse",
    "url",
    "uri",
    "endpoint",
    "server",
    "broker",
    "node",
    "seed",
    "upstream",
    "backend",
    "service",
    "serviceid",
    "svc",
    "dsn",
    "target",
    "connect",
    "peer",
    "quorum",
    "contactpoint",
    "master",
    "datasource",
];
/// So does one with such a word in the middle, as `DB_HOST_READ` has.
const HOST_WORDS: [&str; 6] = ["host", "hosts", "addr", "address", "endpoint", "endpoints"];
/// These say who may call, or where the workload itself is.
const INBOUND_WORDS: [&str; 17] = [
    "allow",
    "allowed",
    "whitelist",
    "trusted",
    "cors",
    "origin",
    "origins",
    "redirect",
    "callback",
    "audience",
    "listen",
    "listeners",
    "bind",
    "advertise",
    "advertised",
    "virtual",
    "vhost",
];
/// These say that an address is passed on, to browsers or agents.
const HANDED_ON_WORDS: [&str; 4] = ["external", "public", "browser", "agents"];
const OTHER_ENDINGS: [&str; 10] = [
    "noproxy",
    "nonproxyhost",
    "password",
    "secret",
    "token",
    "key",
    "user",
    "username",
    "image",
    "version",
];
/// What follows these is a bucket, a path or an image.
const HOSTLESS_SCHEMES: [&str; 7] = ["file", "unix", "s3", "s3a", "gs", "sqlite", "docker"];
const DISCOVERY_PREFIXES: [&str; 3] = ["dns+", "dnssrv+", "dnssrvnoa+"];
/// Programs and flags that a host follows.
const BEFORE_HOST: [&str; 6] = ["-h", "-H", "nslookup", "ping", "curl", "wget"];
const MAX_NAME_BYTES: usize = 253;

/// What a name says about its value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Holds {
    Host,
    NoCallee,
    Unknown,
}

fn holds(name: &str) -> Holds {
    if name.is_empty() || name.len() > MAX_NAME_BYTES {
        return Holds::Unknown;
    }
    let words = words(name);
    let joined = words.concat();
    let stem = joined.trim_end_matches(|c: char| c.is_ascii_digit());
    let stem = stem.strip_suffix('s').filter(|it| !it.ends_with("addres")).unwrap_or(stem);
    let has = |list: &[&str]| words.iter().any(|word| list.contains(&word.as_str()));
    let ends = |list: &[&str]| list.iter().any(|ending| stem.ends_with(ending));
    if joined.starts_with("connectionstrings") {
        // What follows is the connection's own name, which may be any word.
        Holds::Unknown
    } else if has(&INBOUND_WORDS) || ends(&OTHER_ENDINGS) && !has(&HOST_WORDS) {
        Holds::NoCallee
    } else if ends(&HOST_ENDINGS) || has(&HOST_WORDS) {
        Holds::Host
    } else {
        Holds::Unknown
    }
}

/// Whether a setting is named as one that the workload passes on, and may never call itself.
pub fn is_handed_on(name: &str, value: &str) -> bool {
    let key =
        if name.is_empty() { value.split([':', '=']).next().unwrap_or_default() } else { name };
    let key = key.trim_end();
    key.len() <= MAX_NAME_BYTES
        && !key.contains(' ')
        && words(key).iter().any(|word| HANDED_ON_WORDS.contains(&word.as_str()))
}

/// Whether it is a connection string that starts with its host, as `cache,ssl=false` does.
fn starts_with_host(name: &str, value: &str) -> bool {
    name.len() <= MAX_NAME_BYTES
        && !value.split(',').next().unwrap_or_default().contains(['=', ' '])
        && words(name).concat().contains("connectionstring")
}

/// The words of a value that are written as hosts are: in a URL, with a port, or under a name such
/// as `DB_HOST`. A word that merely equals a service's name, as in `THEME=mailer`, is not one.
pub fn hosts<'a>(name: &str, value: &'a str) -> impl Iterator<Item = &'a str> {
    let of_setting = holds(name);
    let value = if of_setting == Holds::NoCallee { "" } else { value };
    let is_separator = |c: char| c.is_whitespace() || ",;\"'`()[]|<>&\\".contains(c);
    let mut tokens = value.split(is_separator).filter(|it| !it.is_empty()).peekable();
    // As in `REDIS=redis-cart`.
    let is_named_after = name.len() > 1
        && value.len() <= MAX_NAME_BYTES
        && !value.contains(is_separator)
        && value.contains(&name.to_ascii_lowercase());
    let (mut previous, mut probes_port) = ("", false);
    let mut is_host_next = starts_with_host(name, value);
    std::iter::from_fn(move || {
        loop {
            let mut token = tokens.next()?;
            let is_assigned = matches!(token, ":" | "=");
            if is_assigned {
                token = tokens.next()?;
            }
            let before = std::mem::replace(&mut previous, token);
            probes_port |= matches!(token, "nc" | "netcat" | "telnet");
            let scheme_at = token.find("://").unwrap_or(token.len());
            let (of_key, text) = match token[..scheme_at].rfind('=') {
                // SQL Server's `Data Source=db`.
                Some(at) if before == "Data" => (Holds::Host, &token[at + 1..]),
                Some(at) => (holds(&token[..at]), &token[at + 1..]),
                None if BEFORE_HOST.contains(&before) => (Holds::Host, token),
                None if is_assigned || before.starts_with('-') || before.ends_with([':', '=']) => {
                    (holds(before).or(of_setting), token)
                }
                None => (of_setting, token),
            };
            let port_follows = probes_port && tokens.peek().is_some_and(|next| is_port(next));
            let is_expected = std::mem::take(&mut is_host_next)
                || of_key == Holds::Host
                || port_follows
                || is_named_after;
            if let Some(host) = host(text, is_expected).filter(|_| of_key != Holds::NoCallee) {
                probes_port = false;
                return Some(host);
            }
        }
    })
}

impl Holds {
    fn or(self, other: Self) -> Self {
        if self == Self::Unknown { other } else { self }
    }
}

fn host(text: &str, is_expected: bool) -> Option<&str> {
    let (is_url, rest) = match text.split_once("://") {
        Some((scheme, _)) if HOSTLESS_SCHEMES.contains(&scheme) => return None,
        // gRPC writes `dns:///host:port`.
        Some(("dns", rest)) => (true, rest.trim_start_matches('/')),
        Some((_, rest)) => (true, rest),
        None => (false, text.trim_start_matches("tcp:").trim_start_matches('{')),
    };
    // Thanos, Loki and Mimir put the kind of lookup first.
    let discovered = DISCOVERY_PREFIXES.iter().find_map(|prefix| rest.strip_prefix(prefix));
    let is_expected = is_expected || discovered.is_some();
    let authority = without_srv_labels(authority(discovered.unwrap_or(rest)));
    let (host, port) = authority.split_once(':').unzip();
    let host = host.unwrap_or(authority).trim_end_matches('.');
    let is_name = host.starts_with(|c: char| c.is_ascii_alphanumeric())
        && host.parse::<u64>().is_err()
        && host.len() <= MAX_NAME_BYTES
        && host.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
    let is_shown = match port {
        Some(port) => is_url || is_port(port) || is_expected && !port.is_empty(),
        None => is_url || is_expected || host.contains(".svc"),
    };
    (is_name && is_shown).then_some(host)
}

/// The host and port of what follows a scheme.
fn authority(address: &str) -> &str {
    fn start(text: &str) -> &str {
        text.split(['/', '?', '#']).next().unwrap_or_default()
    }
    let first = start(address);
    // What looks like a bad port is the start of a password with an unescaped `/` or `#`.
    let is_cut = !first.contains('@') && first.split_once(':').is_some_and(|it| !is_port(it.1));
    start(if is_cut { address } else { first }.rsplit('@').next().unwrap_or_default())
}

/// The `store` of `_grpc._tcp.store`.
fn without_srv_labels(name: &str) -> &str {
    let labels = name.split_once("._tcp.").or_else(|| name.split_once("._udp."));
    labels.filter(|_| name.starts_with('_')).map_or(name, |(_, host)| host)
}

/// A variable that nothing sets may be one too.
fn is_port(text: &str) -> bool {
    let digits = text.split([':', '}']).next().unwrap_or_default();
    text.starts_with('$') || digits.parse::<u16>().is_ok_and(|port| port >= 20)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_is_known_by_its_form_or_by_the_name_of_its_setting() {
        for (name, value, expected) in [
            ("X", "postgres://shop:p%40ss@db/shop?ssl=true", "db"),
            ("X", "jdbc:mysql://db:3306/shop", "db"),
            ("X", "mongodb://a:27017,b:27017/shop", "a b"),
            ("X", "shop:secret@tcp(db:3306)/shop", "db"),
            ("X", "Server=db;Database=shop;User Id=api", "db"),
            ("X", "Data Source=db,1433;Initial Catalog=shop", "db"),
            ("X", "host=db user=api dbname=shop", "db"),
            ("X", "dns:///cart:7070", "cart"),
            ("X", "cart:${PORT}", "cart"),
            ("X", "cart.shop.svc.cluster.local", "cart.shop.svc.cluster.local"),
            ("JAVA_OPTS", "-Xmx1g -Dstock.host=stock -Dmode=worker", "stock"),
            ("", "serve --db-host db --queue mail -h cache", "db cache"),
            ("", "until nc -z db 5432; do sleep 30; done", "db"),
            ("PGHOST", "db", "db"),
            ("DB_HOST_2", "db", "db"),
            ("USER_SERVICE_ADDRESS", "user", "user"),
            ("REDIS", "redis-cart", "redis-cart"),
            ("", r#"{"host": "db", "name": "shop"}"#, "db"),
            ("", "query --store=dns+store:10901", "store"),
            ("X", "dnssrv+_grpc._tcp.store.metrics", "store.metrics"),
            ("X", "_grpc._tcp.store.metrics.svc", "store.metrics.svc"),
            ("X", "postgres://shop:a/b#c@db/shop", "db"),
            ("X", "http://api:80/users/a@mail", "api"),
            ("ConnectionStrings__Cache", "cache,ssl=false", "cache"),
            ("ConnectionStrings__User", "User Id=api;Server=db", "db"),
            ("", r#"hosts => ["search"]"#, "search"),
            ("LOGIN_CALLBACK_URL", "http://web:3000/done", ""),
            ("THEME", "mailer", ""),
            ("POSTGRES_DB", "orders", ""),
            ("OTEL_SERVICE_NAME", "orders", ""),
            ("DB_PASSWORD", "db:5432", ""),
            ("NO_PROXY", "db:5432", ""),
            ("CORS_ORIGINS", "http://web:3000", ""),
            ("DJANGO_ALLOWED_HOSTS", "web", ""),
            ("RUNNER_IMAGE", "node:22", ""),
            ("BACKUP_URL", "s3://orders/daily", ""),
        ] {
            assert_eq!(
                hosts(name, value).collect::<Vec<_>>().join(" "),
                expected,
                "{name}={value}"
            );
        }
    }
}
