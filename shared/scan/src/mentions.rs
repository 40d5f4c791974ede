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
const INBOUND_WORDS: [&str; 15] = [
    "allow",
    "allowed",
    "whitelist",
    "trusted",
    "cors",
    "origin",
    "origins",
    "redirect",
    "listen",
    "listeners",
    "bind",
    "advertise",
    "advertised",
    "virtual",
    "vhost",
];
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
    if has(&INBOUND_WORDS) || ends(&OTHER_ENDINGS) && !has(&HOST_WORDS) {
        Holds::NoCallee
    } else if ends(&HOST_ENDINGS) || has(&HOST_WORDS) {
        Holds::Host
    } else {
        Holds::Unknown
    }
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
            let is_expected = of_key == Holds::Host || port_follows || is_named_after;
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
    let authority = rest.split(['/', '?', '#']).next()?.rsplit('@').next()?;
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
