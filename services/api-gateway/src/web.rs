//! The web app, as `build.rs` embedded it.

use axum::{
    Router,
    response::{IntoResponse, Response},
    routing::get,
};
use http::{HeaderMap, HeaderValue, StatusCode, header};
use include_dir::{Dir, File, include_dir};

use crate::sign_in;

/// Whether this build has the web app. If not, its address shows what to install.
pub const HAS_WEB_APP: bool = cfg!(web_app);

static SITE: Dir<'_> = include_dir!("$OUT_DIR/site");
/// The files of `SITE` that are worth compressing, at the same paths.
static GZIPPED: Dir<'_> = include_dir!("$OUT_DIR/gzipped");

/// The addresses at which the app opens.
const PAGES: [&str; 4] =
    ["/", "/rooms/{roomId}", "/rooms/{roomId}/compare/{otherId}", sign_in::CALLBACK_PAGE];
const POLICY: &str = "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; \
                      base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

#[derive(Clone, Debug)]
pub struct WebApp {
    policy: HeaderValue,
}

impl WebApp {
    /// Its pages may call this server and `origins`.
    pub fn new(origins: &[String]) -> anyhow::Result<Self> {
        let policy = match origins {
            [] => POLICY.parse()?,
            _ => format!("{POLICY}; connect-src 'self' {}", origins.join(" ")).parse()?,
        };
        Ok(Self { policy })
    }

    pub fn router<S: Clone + Send + Sync + 'static>(&self) -> Router<S> {
        let pages =
            index().into_iter().flat_map(|index| PAGES.map(|page| (page.to_owned(), index)));
        let files = files(&SITE).into_iter().map(|file| (address(file), file));
        pages.chain(files).fold(Router::new(), |router, (address, file)| {
            let app = self.clone();
            router.route(&address, get(async move |request: HeaderMap| app.respond(file, &request)))
        })
    }

    /// For a person at an unknown address: the app, which says so. `None` for a program.
    pub fn not_found(&self, request: &HeaderMap) -> Option<Response> {
        let is_person = request.get(header::ACCEPT)?.as_bytes().starts_with(b"text/html");
        let index = index().filter(|_| is_person && HAS_WEB_APP)?;
        Some((StatusCode::NOT_FOUND, self.respond(index, request)).into_response())
    }

    fn respond(&self, file: &'static File<'_>, request: &HeaderMap) -> Response {
        // Vite puts a hash of its contents in the name of everything under `assets`.
        let is_hashed = file.path().starts_with("assets");
        let caching = if is_hashed { "public, max-age=31536000, immutable" } else { "no-cache" };
        let headers = [
            (header::CONTENT_TYPE, content_type(file)),
            (header::CACHE_CONTROL, caching),
            (header::VARY, "accept-encoding"),
            (header::REFERRER_POLICY, "same-origin"),
        ];
        let policy = [(header::CONTENT_SECURITY_POLICY, self.policy.clone())];
        let gzipped = GZIPPED.get_file(file.path()).filter(|_| accepts_gzip(request));
        let encoding = gzipped.map(|_| [(header::CONTENT_ENCODING, "gzip")]);
        (headers, policy, encoding, gzipped.unwrap_or(file).contents()).into_response()
    }
}

fn index() -> Option<&'static File<'static>> {
    SITE.get_file("index.html")
}

fn files(folder: &'static Dir<'_>) -> Vec<&'static File<'static>> {
    folder.files().chain(folder.dirs().flat_map(files)).collect()
}

fn address(file: &File<'_>) -> String {
    file.path().iter().map(|part| format!("/{}", part.display())).collect()
}

fn accepts_gzip(request: &HeaderMap) -> bool {
    let lists = request.get_all(header::ACCEPT_ENCODING).iter();
    lists.filter_map(|list| list.to_str().ok()).flat_map(|list| list.split(',')).any(|entry| {
        let (coding, weight) = entry.split_once(';').unwrap_or((entry, ""));
        let is_refused = weight.split_once('=').is_some_and(|(_, q)| q.trim().parse() == Ok(0.0));
        coding.trim().eq_ignore_ascii_case("gzip") && !is_refused
    })
}

fn content_type(file: &File<'_>) -> &'static str {
    match file.path().extension().and_then(|extension| extension.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("txt" | "md") => "text/plain; charset=utf-8",
        Some("json" | "map") => "application/json",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        Some("ico") => "image/x-icon",
        Some("woff2") => "font/woff2",
        Some("woff") => "font/woff",
        Some("otf") => "font/otf",
        Some("ttf") => "font/ttf",
        _ => "application/octet-stream",
    }
}
