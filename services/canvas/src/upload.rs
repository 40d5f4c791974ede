//! Refuses a large import from its first bytes, if its sender may not edit the room.

use charrette_proto::canvas::v1::{ImportDiagramRequest, MemberRole};
use charrette_runtime::{Upload, id};
use prost::Message;

use crate::store::Store;

/// Encoders write fields in order, so the room's id comes first. If it does not, the upload waits
/// its turn, and the handler checks access as it always does.
pub async fn check_access(store: Store, upload: Upload) -> tonic::Result<()> {
    if upload.method != "ImportDiagram" {
        return Ok(());
    }
    let mut request = ImportDiagramRequest::default();
    // This fails where the opening ends, and keeps the fields before that.
    request.merge(upload.opening).ok();
    if id::is_well_formed(&request.room_id) {
        store.access(&request.room_id, &upload.user, MemberRole::Editor).await?;
    }
    Ok(())
}
