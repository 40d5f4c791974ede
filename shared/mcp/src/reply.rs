//! A tool's result: our own sentences, and rooms' text marked as data.

use rmcp::model::{CallToolResult, ContentBlock};

use crate::text::data::{Data, MAX_BYTES};

/// It has no structured part, since some clients then hide the text and images from the model.
#[derive(Debug, Default)]
pub struct Reply {
    lines: Vec<String>,
    file: Option<Box<ContentBlock>>,
}

impl Reply {
    /// Adds a line of our own. Nothing that a room's users wrote may be in it.
    pub fn say(&mut self, line: &str) {
        self.lines.push(line.to_owned());
    }

    pub fn show(&mut self, data: &Data) {
        if data.is_empty() {
            return;
        }
        let (marked, is_cut) = data.marked();
        self.lines.push(marked);
        if is_cut {
            self.say(&format!("That was cut at {MAX_BYTES} bytes. The room's link has the rest."));
        }
    }

    pub fn attach(&mut self, file: ContentBlock) {
        self.file = Some(Box::new(file));
    }

    pub fn into_success(self) -> CallToolResult {
        CallToolResult::success(self.into_content())
    }

    pub fn into_error(self) -> CallToolResult {
        CallToolResult::error(self.into_content())
    }

    fn into_content(self) -> Vec<ContentBlock> {
        let text = ContentBlock::text(self.lines.join("\n"));
        [text].into_iter().chain(self.file.map(|file| *file)).collect()
    }
}
