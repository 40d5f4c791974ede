//! Which API a provider speaks, and the choice of code that follows from it.

use serde::Deserialize;
use url::Url;

use super::{anthropic, gemini, openai, reply::Reply, request::Request};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Api {
    Gemini,
    OpenAi,
    Anthropic,
}

impl Api {
    /// Gemini lists its models as `models/ID`.
    pub fn bare_id(self, id: &str) -> &str {
        id.strip_prefix("models/").filter(|_| self == Self::Gemini).unwrap_or(id)
    }

    pub fn url(self, base: &Url, model: &str, stream: bool) -> Url {
        let mut url = base.clone();
        if let Ok(mut path) = url.path_segments_mut() {
            path.pop_if_empty();
            match self {
                Self::OpenAi => path.extend(["chat", "completions"]),
                Self::Anthropic => path.push("messages"),
                Self::Gemini => {
                    let method = if stream { "streamGenerateContent" } else { "generateContent" };
                    path.push("models").push(&format!("{model}:{method}"))
                }
            };
        }
        if self == Self::Gemini && stream {
            url.query_pairs_mut().append_pair("alt", "sse");
        }
        url
    }

    pub fn body(self, request: Request<'_>) -> serde_json::Result<Vec<u8>> {
        match self {
            Self::Gemini => serde_json::to_vec(&gemini::body(request)),
            Self::OpenAi => serde_json::to_vec(&openai::body(request)),
            Self::Anthropic => serde_json::to_vec(&anthropic::body(request)),
        }
    }

    pub(super) fn read_frame(self, frame: &[u8], reply: &mut Reply) -> serde_json::Result<()> {
        match self {
            Self::Gemini => gemini::read_frame(serde_json::from_slice(frame)?, reply),
            Self::OpenAi => openai::read_frame(serde_json::from_slice(frame)?, reply),
            Self::Anthropic => anthropic::read_frame(serde_json::from_slice(frame)?, reply),
        }
        Ok(())
    }
}
