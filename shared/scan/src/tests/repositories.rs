use super::*;

#[test]
fn one_system_that_is_deployed_in_several_ways_is_drawn_once() {
    let manifests = |namespace: &str| {
        app("shop-web", namespace, &calls("shop-api"))
            + &app("shop-api", namespace, "")
            + &app("shop-db", namespace, "")
    };
    let system = scanned(&[
        (
            "compose.yaml",
            "services: {web: , api: {environment: [DB_HOST=db]}, db: {image: postgres}}",
        ),
        ("k8s/prod/all.yaml", &manifests("shop-prod")),
        ("k8s/staging/all.yaml", &manifests("shop-staging")),
    ]);
    assert_eq!(keys(&system), ["shop-api", "shop-db", "shop-web"]);
    assert_eq!(links(&system), ["shop-api>shop-db", "shop-web>shop-api"]);
    assert_eq!(component(&system, "shop-db").technology, "PostgreSQL");
}

#[test]
fn projects_that_share_names_by_chance_stay_apart() {
    let file = "services: {web: {build: ., links: [db]}, db: {image: postgres}}";
    let system = scanned(&[("blog/compose.yaml", file), ("shop/compose.yaml", file)]);
    assert_eq!(links(&system), ["blog/web>blog/db", "shop/web>shop/db"]);
    assert_eq!(component(&system, "shop/db").group, "shop");
}

#[test]
fn examples_are_drawn_only_when_there_is_nothing_else() {
    let example = ("examples/compose.yaml", "services: {demo: }");
    assert_eq!(keys(&scanned(&[example])), ["demo"]);
    let system = scanned(&[
        example,
        ("compose.yaml", "services: {api: }"),
        ("compose.ci.yaml", "services: {ci: }"),
    ]);
    assert_eq!(keys(&system), ["api"]);
    assert_warns(&system, r#"left out: "compose.ci.yaml", "examples"."#);
}

#[test]
fn an_unreadable_file_is_a_warning_with_its_line_and_the_rest_is_drawn() {
    let system = scanned(&[
        ("a.yaml", &(app("api", "", "") + &app("db", "", ""))),
        ("b.yaml", "apiVersion: v1\nkind: Pod\nspec: a: b"),
        ("c.json", "{\"resourceSpans\": [\n7]}"),
    ]);
    assert_eq!(keys(&system), ["api", "db"]);
    assert_warns(&system, "b.yaml:3: The file was left out: ");
    assert_warns(&system, "c.json:2: The file was left out: ");
    assert_warns(&system, "No links were found");
}

#[test]
fn files_read_alike_however_they_were_saved() {
    let text = app("web", "", &calls("api")) + &app("api", "", "");
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let wide: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(links(&scanned(&[("A.YAML", &text)])), ["web>api"]);
    for content in [windows.as_bytes(), &wide] {
        assert_eq!(scan(&Files::from_iter([("a.yaml", content)])), scanned(&[("a.yaml", &text)]));
    }
}

#[test]
fn no_value_is_shown_whether_or_not_its_file_can_be_read() {
    let uses = "name: $X\nservices:\n a: {image: $X, scale: $X, depends_on: [$X], env_file: $X, extends: {file: $X}}";
    for file in [
        uses,
        "services:\n a: {environment: {P: \"hunter2}}",
        "services:\n a: {environment: {P: *hunter2}}",
        "services:\n a: {environment: {P: !hunter2!x y}}",
        "services:\n a: {environment: {P: @hunter2}}",
        "services:\n a: {environment: {hunter2, hunter2}}",
        "services:\n a: hunter2",
    ] {
        let mut system = scanned(&[("compose.yaml", file), (".env", "X=hunter2")]);
        // The image only chooses the look.
        system.components.iter_mut().for_each(|it| it.image.clear());
        assert!(system.warnings.iter().any(|it| it.place.line > 0), "{file}");
        assert!(!format!("{system:?}").contains("hunter2"), "{system:?}");
    }
}

#[test]
fn files_that_multiply_stop_the_scan() {
    let doubling = (0..60).map(|n| format!("V{}=$V{n}$V{n}\n", n + 1)).collect::<String>();
    let variables =
        scanned(&[("compose.yaml", "services: {a: }"), (".env", &format!("V0=ab\n{doubling}"))]);
    let levels: Vec<_> = (0..30)
        .map(|n| {
            (format!("k{n}/kustomization.yaml"), format!("resources: [../k{0}, ../k{0}]", n + 1))
        })
        .collect();
    let overlays = scan(&levels.iter().map(|(path, text)| (path, text.as_bytes())).collect());
    for system in [variables, overlays] {
        assert!(system.warnings[0].is_fatal, "{:?}", system.warnings[0]);
    }
}
