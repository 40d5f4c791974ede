//! Rooms and templates as files.

use charrette_auth::User;
use charrette_formats::{ExportFormat, ExportOptions, Exported, Theme};
use charrette_layout::Automatic;
use charrette_proto::canvas::v1::{File, Room};

use super::create::find_template;
use super::{Baseline, Rooms};
use crate::error::Result;
use crate::request::Caller;
use crate::workers::Job;

impl Rooms {
    pub async fn export(
        &self,
        caller: &Caller,
        version: Option<i64>,
        format: ExportFormat,
        options: ExportOptions,
    ) -> Result<File> {
        self.write_file(Some(&caller.user), self.get(caller, version).await?, format, options).await
    }

    /// What has changed in the room since a version, or how it differs from another room.
    pub async fn export_changes(
        &self,
        caller: &Caller,
        baseline: Baseline<'_>,
        version: Option<i64>,
        format: ExportFormat,
        theme: Theme,
    ) -> Result<File> {
        let new = self.get(caller, version).await?;
        let old = self.baseline(caller, baseline, new.version).await?;
        let name = format!("{}-changes.{}", file_stem(&new.title), format.extension());
        let write =
            move || Ok(charrette_formats::export_changes(&old, &new, format, theme, &Automatic)?);
        let Exported { content, warnings } =
            self.workers.run(Some(&caller.user), Job::Export, write).await?;
        Ok(File { content, content_type: format.content_type().into(), name, warnings })
    }

    pub async fn export_template(
        &self,
        user: Option<&User>,
        id: &str,
        format: ExportFormat,
        theme: Theme,
    ) -> Result<File> {
        let template = find_template(id)?;
        let contents = self.laid_out(template).await?.room.clone();
        let room = Room { title: template.title.clone(), ..contents };
        self.write_file(user, room, format, ExportOptions { theme, ..ExportOptions::default() })
            .await
    }

    async fn write_file(
        &self,
        user: Option<&User>,
        room: Room,
        format: ExportFormat,
        options: ExportOptions,
    ) -> Result<File> {
        let stem = file_stem(&format!("{} {}", room.title, options.view.view));
        let name = format!("{stem}.{}", format.extension());
        let write =
            move || Ok(charrette_formats::export_with(&room, format, &options, &Automatic)?);
        let Exported { content, warnings } = self.workers.run(user, Job::Export, write).await?;
        Ok(File { content, content_type: format.content_type().into(), name, warnings })
    }
}

/// A title as a name that is safe in any file system and any header.
fn file_stem(title: &str) -> String {
    const MAX_WORDS: usize = 8;
    const MAX_WORD_LENGTH: usize = 24;
    let words = title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let words: Vec<_> =
        words.take(MAX_WORDS).map(|word| &word[..word.len().min(MAX_WORD_LENGTH)]).collect();
    if words.is_empty() { "diagram".into() } else { words.join("-").to_ascii_lowercase() }
}

#[cfg(test)]
mod tests {
    use super::file_stem;

    #[test]
    fn a_title_cannot_put_a_path_or_a_header_into_a_file_name() {
        assert_eq!(file_stem("../Shop: \"v2\"\r\nX-Evil"), "shop-v2-x-evil");
        assert_eq!(file_stem("商店"), "diagram");
    }
}
