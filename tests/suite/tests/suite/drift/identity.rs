//! Edits and deletions stay with their component when its key or its source changes.

use super::*;

const ORDERS: &str = "services:
  api: {image: shop/api, environment: [DB_HOST=db]}
  db: {image: 'postgres:16'}
";
const BLOG: &str = "services:
  blog: {image: blog/app, environment: [DB_HOST=db]}
  db: {image: 'mysql:8'}
";

#[test]
fn a_name_clash_leaves_edits_with_their_component_as_it_comes_and_goes() {
    // A project at the top has no scope, so it takes the plain key, or keeps it.
    for (shop, blog) in [("shop", "blog"), ("shop", "."), (".", "blog")] {
        let [shop, blog] = [shop, blog].map(|folder| format!("{folder}/compose.yaml"));
        let repository = Repository::of(&[(&shop, ORDERS)]);
        repository.rename("db", "Shop DB");

        repository.write(&blog, BLOG);
        assert_eq!(links(&repository.update()), ["api>Shop DB", "blog>db"], "{shop} {blog}");
        assert!(!repository.read("design.json").contains("#0"));
        repository.write(&blog, "services: [");
        assert_eq!(repository.succeed("scan --update design.json"), "Already up to date.\n");
        repository.remove(&blog);
        let design = repository.update();
        assert_eq!(labels(&design), ["Shop DB", "api"], "{shop} {blog}");
        assert_eq!(links(&design), ["api>Shop DB"]);
    }
}

#[test]
fn namesakes_in_one_file_are_told_apart_by_technology_or_else_by_their_links() {
    let system = |namespace, app, image| {
        deployment(namespace, app, "x/app", "db") + &deployment(namespace, "db", image, "")
    };
    for image in ["mysql:8", "postgres:16"] {
        let shop = system("shop", "api", "postgres:16");
        let repository = Repository::of(&[("all.yaml", &shop)]);
        repository.rename("db", "Shop DB");
        repository.write("all.yaml", &(system("blog", "blog", image) + &shop));
        assert_eq!(links(&repository.update()), ["api>Shop DB", "blog>db"], "{image}");
    }
}

#[test]
fn what_was_deleted_stays_away_through_a_name_clash() {
    let component = json!({"source": "scan", "key": "db"});
    let link = json!({"source": "scan", "key": "api -> db", "link": true});
    for (omission, databases) in [(component, 1), (link, 2)] {
        let repository = Repository::of(&[("shop/compose.yaml", ORDERS)]);
        if omission["key"] == "db" {
            repository.delete("db");
        }
        repository.edit(|it| (it["edges"], it["omissions"]) = (json!([]), json!([omission])));
        repository.write("blog/compose.yaml", BLOG);
        let design = repository.update();
        assert_eq!(links(&design), ["blog>db"]);
        assert_eq!(labels(&design).len(), 2 + databases);
        repository.remove("blog/compose.yaml");
        let design = repository.update();
        assert_eq!((links(&design).len(), labels(&design).len()), (0, databases));
    }
}

#[test]
fn a_second_way_to_deploy_a_service_draws_no_second_node() {
    let suffixed = deployment("", "api-service", "shop/api", "");
    let released = ["web", "api", "db"].map(|it| deployment("", &format!("shop-{it}"), "x/y", ""));
    for manifests in [suffixed, released.concat()] {
        let repository = Repository::scanned();
        repository.rename("api", "Orders");
        repository.write("k8s/all.yaml", &manifests);
        let design = repository.update();
        assert_eq!(labels(&design).len(), 3, "{manifests}");
        assert_eq!(links(&design).iter().filter(|it| it.contains("Orders")).count(), 2);
    }
}

#[test]
fn a_diagrams_only_source_needs_no_flag_and_any_other_case_says_what_it_cannot_detect() {
    let repository = Repository::scanned();
    repository.succeed("scan --source prod --out design.json");
    repository.write("compose.yaml", ORDERS);
    let Ran { code, out, .. } = repository.run("check design.json");
    assert!(code == 1 && out.contains(r#"no longer have the component "web""#), "{out}");

    let Ran { code, out, err } = repository.run("check design.json --source test");
    assert!(code == 0 && !out.contains("up to date"), "{out}");
    assert!(err.contains(r#"cannot detect that a part from "prod" has gone"#), "{err}");
    assert_eq!(labels(&repository.update()), ["api", "db"]);

    repository.write("compose.yaml", SHOP);
    repository.succeed("scan --source test --update design.json");
    assert!(repository.run("check design.json").err.contains(r#"from "prod" or "test" has"#));
    repository.succeed("scan --out design.mmd");
    assert!(repository.run("check design.mmd").err.contains("cannot be detected"));
}

#[tokio::test]
async fn a_deletion_holds_and_a_rename_is_no_other_edit_however_the_files_are_read() {
    let (suite, repository) = (Setup::new().up().await, Repository::scanned());
    let api = suite.api();
    for first in 0..3 {
        let id = api.new_room(json!({})).await;
        let room = format!("/v1/rooms/{id}");
        let read = async |way, text: String| {
            repository.write("compose.yaml", &text);
            if way == 0 {
                let import = api.request(Method::POST, &format!("{room}/import?sync=true"));
                Response::of(import.body(text)).await.expect(200);
            } else if way == 1 {
                let files =
                    json!({"files": [{"path": "compose.yaml", "text": text}], "sync": true});
                api.post(&format!("{room}/scan"), files).await.expect(200);
            } else {
                repository.succeed(&format!("scan --room {id} --server {}", api.base_url()));
            }
            api.get(&room).await.expect(200)
        };
        read(first, CACHED_SHOP.into()).await;
        let ops = json!({"ops": [
            {"removeNode": {"id": "cache"}},
            {"updateNode": {"id": "api", "label": "Order Service"}},
        ]});
        let change = api.post(&format!("{room}/changes"), ops).await.expect(200);
        assert!(!change.to_string().contains("still names"), "{change}");

        for way in 0..3 {
            let design = read(way, CACHED_SHOP.into()).await;
            assert_eq!(labels(&design), ["Order Service", "web"], "{first} then {way}");
            repository.write("design.json", &design.to_string());
            repository.succeed("check design.json");
        }
        let design = read(2, CACHED_SHOP.replace("shop/api", "'shop/api:2'")).await;
        assert_eq!(design["nodes"][1]["responsibility"], "Runs shop/api:2");
    }
}

#[test]
fn a_check_says_how_to_record_a_deletion_made_in_a_text_editor() {
    let repository = Repository::scanned();
    repository.delete("db");
    let out = repository.run("check design.json").out;
    let (_, entries) = out.lines().find_map(|it| it.split_once(r#""omissions": "#)).unwrap();
    let entries: Value = entries.parse().unwrap();
    assert_eq!(entries, json!([{"source": "scan", "key": "db"}]));

    repository.edit(|design| design["omissions"] = entries);
    assert_eq!(labels(&repository.update()), ["api", "web"]);
}

#[test]
fn a_scan_over_hand_edits_replaces_them_and_names_the_way_to_keep_them() {
    let repository = Repository::scanned();
    let warns = || repository.run("scan --out design.json").err.contains("--update");
    assert!(!warns());
    repository.write("compose.yaml", CACHED_SHOP);
    assert!(!warns());
    repository.edit(|design| design["nodes"][0]["x"] = 5000.into());
    assert!(warns());
    repository.rename("api", "Orders");
    assert!(warns());
    assert_eq!(labels(&repository.design()), ["api", "cache", "web"]);
}
