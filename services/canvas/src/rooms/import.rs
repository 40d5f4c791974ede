//! Adding files to a room, or updating it from them.

use std::sync::Arc;

use charrette_diagram::delta;
use charrette_difference::Unread;
use charrette_formats::{ImportFormat, ImportOptions, Imported, Pages};
use charrette_proto::canvas::v1::{Change, Difference, Room};
use charrette_scan::Files;

use super::Rooms;
use super::adopt::Adoption;
use super::compute::Source;
use super::write::{Admission, Write, check_version};
use crate::error::Result;
use crate::request::Caller;
use crate::store::Idempotency;
use crate::workers::Job;

/// A requested import or scan.
pub struct Import {
    pub upload: Upload,
    /// The name for origins, or empty.
    pub source: String,
    /// The page of a draw.io file, or empty.
    pub page: String,
    pub sync: bool,
    pub dry_run: bool,
    pub idempotency: Idempotency,
    pub expected_version: Option<i64>,
}

pub enum Upload {
    File {
        content: Vec<u8>,
        format: Option<ImportFormat>,
    },
    /// Paths and contents.
    Folder(Vec<(String, Vec<u8>)>),
}

impl Upload {
    /// The diagram, the files that could not be read, and the pages of a file that has several.
    fn read(self, source: &str, page: String) -> Result<(Imported, Unread, Pages)> {
        let import = |content: &[u8], format| {
            let options = ImportOptions { format, page };
            let (diagram, pages) = charrette_formats::import_with(content, source, &options)?;
            Ok((diagram, Unread::default(), pages))
        };
        let files = match self {
            Self::File { content, format } => return import(&content, format),
            Self::Folder(files) => files,
        };
        let folder: Files = files.iter().map(|(path, content)| (path, &content[..])).collect();
        let scanned = charrette_formats::import_scan_for_update(&folder, &[], source);
        let is_system = scanned.as_ref().is_ok_and(|(it, _)| !it.room.nodes.is_empty());
        match &files[..] {
            // One file that deploys nothing may be a diagram.
            [(_, content)] if !is_system => import(content, None),
            _ => Ok(scanned.map(|(system, unread)| (system, unread, Pages::default()))?),
        }
    }
}

impl Rooms {
    /// Reads the files, and only then joins the queue to change the room.
    pub async fn import(&self, caller: &Caller, import: Import) -> Result<(Change, Pages)> {
        let Import { upload, source: name, page, sync, dry_run, idempotency, expected_version } =
            import;
        let head = match dry_run {
            true => self.head(caller).await?,
            false => match self.admit(caller, &idempotency).await? {
                Admission::New(head) => *head,
                Admission::Repeat(stored) => {
                    // The pages are not stored with the change.
                    let read = move || Ok(upload.read(&name, page)?.2);
                    let pages = self.workers.run(Some(&caller.user), Job::Import, read).await?;
                    return Ok((stored.0, pages));
                }
            },
        };
        check_version(expected_version, &head)?;
        let read = move || {
            let (diagram, unread, pages) = upload.read(&name, page)?;
            let original = diagram.room.copied_from.as_ref();
            if sync && original.is_some_and(|original| original.room_id == head.info.id) {
                return Ok((Source::Adoption(Adoption::of_file(diagram, &head)?.into()), pages));
            }
            let diagram = Arc::new(diagram);
            let source = if sync {
                Source::Update { diagram, unread: unread.into() }
            } else {
                Source::Diagram(diagram)
            };
            Ok((source, pages))
        };
        let (source, pages) = self.workers.run(Some(&caller.user), Job::Import, read).await?;
        let write = Write { source, idempotency, expected_version };
        let (change, _) = match dry_run {
            true => self.preview(caller, write).await?,
            false => self.write(caller, write).await?,
        };
        Ok((change, pages))
    }

    /// The same change, and what it did or would do as a list. The caller has just been given it.
    pub async fn with_difference(
        &self,
        caller: &Caller,
        change: Change,
    ) -> Result<(Change, Difference)> {
        let before = match delta::is_empty(&change) {
            true => Arc::default(),
            false => self.contents.at(&caller.room_id, change.version - 1, change.version).await?,
        };
        let compare = move || {
            let mut after = Room::clone(&before);
            delta::replay(&mut after, &change);
            Ok((change, charrette_difference::compare(&before, &after)))
        };
        self.workers.run(Some(&caller.user), Job::Compare, compare).await
    }
}
