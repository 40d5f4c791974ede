//! Comparing names that different tools spell differently.

/// The words of `OTEL_HOST`, `front-end` or `serviceUrl`, in lower case.
pub fn words(name: &str) -> Vec<String> {
    let mut spaced = String::with_capacity(name.len());
    let mut after_lower = false;
    for c in name.chars() {
        if c.is_uppercase() && after_lower {
            spaced.push(' ');
        }
        after_lower = c.is_lowercase();
        spaced.push(if c.is_alphanumeric() { c.to_ascii_lowercase() } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

/// The same for `cart-service`, `CartService`, `cart` and `cart-deployment`.
pub fn loose(name: &str) -> String {
    let joined = words(name).concat();
    let endings = ["deployment", "deploy", "service", "svc"];
    let stem = endings.iter().find_map(|ending| joined.strip_suffix(ending));
    stem.filter(|stem| !stem.is_empty()).unwrap_or(&joined).to_owned()
}

/// The `redis` of `docker.io/bitnami/redis:7`.
pub fn of_image(image: &str) -> &str {
    let last = image.split('@').next().unwrap_or_default().rsplit('/').next().unwrap_or_default();
    last.split(':').next().unwrap_or_default()
}

/// The `reg.io/api` of `user:password@reg.io/api`. The `@` of a digest stays.
pub fn without_credentials(image: &str) -> &str {
    let is_digest = |text: &str| {
        let is_variable =
            text.starts_with('$') && words(text).iter().any(|it| it == "digest" || it == "sha");
        !text.contains('/')
            && (is_variable || text.starts_with("sha256:") || text.starts_with("sha512:"))
    };
    let name = image.rsplit_once('@').filter(|(_, end)| is_digest(end)).map_or(image, |it| it.0);
    name.rfind('@').map_or(image, |at| &image[at + 1..])
}
