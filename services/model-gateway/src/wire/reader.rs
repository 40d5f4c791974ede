//! Reads a response's bytes into a [`Reply`].
//!
//! It goes by the lines and not by the content type, because a server that was asked for events
//! may send one JSON body, and Gemini may end its events with an error as bare JSON.

use super::{api::Api, classify, reply::Reply};
use crate::failure::{Cause, Failure};

/// Events wrap every few characters of text in an envelope, so the wire may carry this many
/// times the reply's limit.
const ENVELOPE_FACTOR: usize = 32;
const OTHER_EVENT_FIELDS: [&[u8]; 4] = [b":", b"event:", b"id:", b"retry:"];

#[derive(Debug)]
pub(crate) struct Reader {
    pub reply: Reply,
    api: Api,
    limit: usize,
    received: usize,
    /// The line that is still arriving.
    line: Vec<u8>,
    /// The lines that belong to no event.
    bare: Vec<u8>,
    saw_events: bool,
}

impl Reader {
    /// A reader that refuses to hold more than `limit` bytes.
    pub fn new(api: Api, limit: usize) -> Self {
        let (line, bare) = Default::default();
        Self { reply: Reply::default(), api, limit, received: 0, line, bare, saw_events: false }
    }

    pub fn feed(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        self.received += bytes.len();
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.line.extend_from_slice(piece);
            self.check_size()?;
            if piece.ends_with(b"\n") {
                self.end_line()?;
            }
        }
        Ok(())
    }

    /// Reads what is left once the response has ended, and checks that it is whole.
    pub fn finish(&mut self) -> Result<(), Failure> {
        self.end_line()?;
        let bare = std::mem::take(&mut self.bare);
        if !bare.is_empty() || !self.saw_events {
            let read = self.read_frame(&bare);
            if self.reply.text.is_empty() && self.reply.instead.is_empty() {
                self.reply.instead = classify::words(&bare);
            }
            read?;
        }
        if self.saw_events && self.reply.finish_reason.is_none() && !self.reply.refused {
            return Err(Cause::Interrupted.because("the stream ended without a finish reason"));
        }
        Ok(())
    }

    fn end_line(&mut self) -> Result<(), Failure> {
        let mut buffer = std::mem::take(&mut self.line);
        let line = buffer.trim_ascii();
        if let Some(data) = line.strip_prefix(b"data:") {
            self.saw_events = true;
            match data.trim_ascii_start() {
                b"" | b"[DONE]" => {}
                frame => self.read_frame(frame)?,
            }
        } else if !OTHER_EVENT_FIELDS.iter().any(|field| line.starts_with(field)) {
            self.bare.extend_from_slice(line);
        }
        buffer.clear();
        self.line = buffer;
        Ok(())
    }

    fn read_frame(&mut self, frame: &[u8]) -> Result<(), Failure> {
        match self.api.read_frame(frame, &mut self.reply) {
            // Once the model has finished, only its token counts can still be lost.
            Err(error) if self.reply.finish_reason.is_none() => {
                // serde's own message may quote the reply, which is logged only on request.
                let detail =
                    format!("the reply is not in the API's format ({:?})", error.classify());
                self.reply.instead = classify::words(frame);
                Err(Cause::Interrupted.because(detail))
            }
            _ => match self.reply.error.take() {
                Some(error) => Err(classify::embedded(self.api, &error)),
                None => Ok(()),
            },
        }
    }

    fn check_size(&self) -> Result<(), Failure> {
        let Reply { text, thoughts, instead, .. } = &self.reply;
        let held = self.line.len() + self.bare.len() + text.len() + thoughts.len() + instead.len();
        if held > self.limit || self.received / ENVELOPE_FACTOR > self.limit {
            return Err(Cause::TooLarge.because(format!("the reply is over {} bytes", self.limit)));
        }
        Ok(())
    }
}
