//! Refuses a large import or scan from its first bytes, if its sender may not make it.

use charrette_proto::canvas::v1::{ImportDiagramRequest, MemberRole, ScanFilesRequest};
use charrette_runtime::{Upload, id};
use prost::Message;

use crate::store::Store;

/// Encoders write fields in order, so the room's id comes first. If it does not, the upload waits
/// its turn, and the handler checks access as it always does.
pub async fn check_access(store: Store, upload: Upload) -> tonic::Result<()> {
    let (room_id, needed) = match upload.method.as_str() {
        // Its `dry_run` comes after the file, too late to be seen.
        "ImportDiagram" => (opening::<ImportDiagramRequest>(&upload).room_id, MemberRole::Editor),
        "ScanFiles" => match opening(&upload) {
            ScanFilesRequest { room_id, dry_run: true, .. } => (room_id, MemberRole::Viewer),
            ScanFilesRequest { room_id, .. } => (room_id, MemberRole::Editor),
        },
        _ => return Ok(()),
    };
    if id::is_well_formed(&room_id) {
        store.access(&room_id, &upload.user, needed).await?;
    }
    Ok(())
}

fn opening<M: Message + Default>(upload: &Upload) -> M {
    let mut request = M::default();
    // This fails where the opening ends, and keeps the fields before that.
    request.merge(upload.opening.clone()).ok();
    request
}
