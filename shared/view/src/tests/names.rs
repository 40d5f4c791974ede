use super::*;

fn refusal(room: &Room, view: &str, hide: &[&str], collapse: &[&str]) -> String {
    resolve(room, &request(view, hide, collapse)).unwrap_err().to_string()
}

#[test]
fn a_name_matches_as_it_is_typed() {
    let view = |name| resolve(&shop(), &Request::named(name)).unwrap();
    for name in ["around:orders", "Around: order-api ", "AROUND:ORDER_API"] {
        assert_eq!(view(name), view("around:Order API"), "{name}");
    }
    assert_eq!(view(" money"), shop().views[0]);
    assert_eq!(view("v"), shop().views[0]);
    for name in ["object-store", "Object Stores", "KIND_OBJECT_STORE", "buckets"] {
        assert_eq!(kinds::named(name).unwrap(), [charrette_proto::diagram::v1::Kind::ObjectStore]);
    }
}

#[test]
fn a_request_adds_to_a_saved_view() {
    assert_eq!(nodes(&shown(&shop(), "Money", &[], &[])), ["Order API", "Charger", "Vault"]);
    assert_eq!(nodes(&shown(&shop(), "Money", &[], &["Orders"])), ["Charger", "Orders", "Vault"]);
}

#[test]
fn an_unknown_name_gets_a_list_of_what_there_is() {
    let room = shop();
    assert_eq!(
        refusal(&room, "group:Pay", &[], &[]),
        r#"there is no group "Pay"; the groups are "Payments", "Orders", "Vault", "Ops""#
    );
    assert!(refusal(&room, "Cash", &[], &[]).ends_with(r#"the saved views are "Money""#));
    assert!(refusal(&room, "", &["fluff"], &[]).contains("the kinds are client, cdn"));
    assert!(refusal(&Room::default(), "flow:Buy", &[], &[]).ends_with("the design has no flows"));
    assert_eq!(refusal(&room, "", &["db"; 101], &[]), "hide is over the limit of 100 names");
}

#[test]
fn an_ambiguous_name_gets_the_ids_unless_one_label_is_exact() {
    let mut room = shop();
    room.groups[3].label = "ORDERS".into();
    assert_eq!(
        refusal(&room, "", &[], &["orders"]),
        r#"several groups are called "orders"; use one of the ids "g-orders", "g-ops""#
    );
    assert_eq!(shown(&room, "", &[], &["ORDERS"]).view.collapsed, ["g-ops"]);
}

#[test]
fn a_made_title_is_never_one_that_a_saved_view_cannot_have() {
    let mut room = shop();
    room.groups[0].label = "Overview".into();
    assert_eq!(shown(&room, "group:overview", &[], &[]).view.title, "View of Overview");
}
