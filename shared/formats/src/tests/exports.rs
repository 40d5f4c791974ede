use charrette_proto::{canvas::v1::MemberRole, time::timestamp};

use super::*;

#[test]
fn an_export_depends_on_the_contents_alone() {
    let (mut room, role) = (shop(), MemberRole::Owner.into());
    charrette_layout::settle(&mut room, &Default::default());
    let later = Room {
        id: "r2".into(),
        version: 9,
        owner: "ada".into(),
        role,
        updated_at: Some(timestamp(5)),
        ..room.clone()
    };
    for format in ExportFormat::ALL {
        assert!(export(&room, format).unwrap() == export(&later, format).unwrap(), "{format}");
    }
}

#[test]
fn removing_a_node_changes_no_other_line_of_a_flowchart() {
    let mut room = read(fixture("classic-shapes.mmd")).room;
    let before = write(&room, ExportFormat::Mermaid);
    room.nodes.remove(0);
    assert!(write(&room, ExportFormat::Mermaid).lines().all(|line| before.contains(line)));
}

#[test]
fn a_laid_out_template_comes_back_whole() {
    for template in charrette_templates::all() {
        let mut room = template.room.clone();
        charrette_layout::settle(&mut room, &Default::default());
        assert_eq!(read(write(&room, ExportFormat::Json)).room, room, "{}", template.id);

        let again = read(write(&room, ExportFormat::Drawio)).room;
        let routes =
            |room: &Room| room.edges.iter().map(|edge| edge.points.len()).collect::<Vec<_>>();
        assert_eq!(routes(&again), routes(&room), "{}", template.id);
    }
}

/// The diagram crate's tests hold that this file sets every field in the proto descriptors.
#[test]
fn every_field_survives_room_json() {
    let file = include_str!("../../../diagram/every-field.json");
    let room: Room = serde_json::from_str(file).unwrap();
    assert_eq!(read(write(&room, ExportFormat::Json)).room, room);
}
