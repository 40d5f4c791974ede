//! Imports and exports, whose bodies are files.

use axum::response::IntoResponse;
use charrette_proto::canvas::v1::{File, ImportDiagramRequest};
use charrette_runtime::status;
use http::{HeaderName, StatusCode, header};
use itertools::Itertools;
use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC, utf8_percent_encode};
use prost::Message;

use super::{call::Call, reply};
use crate::error::ApiResult;

/// An export holds users' text. Opened as a page it may style itself, and do nothing else.
const SANDBOX: &str = "sandbox; default-src 'none'; style-src 'unsafe-inline'; font-src data:";
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');
/// Lists what an export cannot show. Each warning is percent-encoded, and commas part them.
pub const WARNINGS: HeaderName = HeaderName::from_static("x-charrette-warnings");
const ESCAPED_IN_LIST: &AsciiSet = &CONTROLS.add(b'%').add(b',').add(b'"');

pub async fn import(mut call: Call) -> ApiResult {
    let mut request = call.request::<ImportDiagramRequest>()?;
    request.get_mut().content = call.body.into();
    let response = call.gateway.canvas.clone().import_diagram(request).await?.into_inner();
    reply::json(StatusCode::OK, response.encoded_len(), response.change).await
}

pub async fn export_room(mut call: Call) -> ApiResult {
    let request = call.request()?;
    download(call.gateway.canvas.clone().export_room(request).await?.into_inner().file)
}

pub async fn export_template(mut call: Call) -> ApiResult {
    let request = call.request()?;
    download(call.gateway.canvas.clone().export_template(request).await?.into_inner().file)
}

fn download(file: Option<File>) -> ApiResult {
    let file = file.ok_or_else(|| status::internal("an export came back without a file"))?;
    let headers = [
        (header::CONTENT_TYPE, file.content_type),
        (header::CONTENT_DISPOSITION, attachment(&file.name)),
        (header::CONTENT_SECURITY_POLICY, SANDBOX.into()),
    ];
    let warnings = (!file.warnings.is_empty()).then(|| [(WARNINGS, list(&file.warnings))]);
    Ok((headers, warnings, file.content).into_response())
}

fn list(items: &[String]) -> String {
    items.iter().map(|item| utf8_percent_encode(item, ESCAPED_IN_LIST)).join(", ")
}

/// RFC 6266: a plain name for every client, and the exact one for those that read `filename*`.
fn attachment(name: &str) -> String {
    let name = name.replace(|c: char| c.is_control() || matches!(c, '/' | '\\'), "_");
    let plain = name.replace(|c: char| !c.is_ascii_alphanumeric() && !".-_ ".contains(c), "_");
    if plain == name {
        return format!("attachment; filename=\"{plain}\"");
    }
    let exact = utf8_percent_encode(&name, ESCAPED);
    format!("attachment; filename=\"{plain}\"; filename*=UTF-8''{exact}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_warning_cannot_leave_its_place_in_the_header() {
        let warnings = ["no font has 図, 5%".into(), "a\r\nb".into()];
        assert_eq!(list(&warnings), "no font has %E5%9B%B3%2C 5%25, a%0D%0Ab");
    }

    #[test]
    fn a_file_name_cannot_leave_its_header_or_its_folder() {
        assert_eq!(attachment("shop.svg"), r#"attachment; filename="shop.svg""#);
        assert_eq!(
            attachment("../é\"\r\n.svg"),
            r#"attachment; filename=".._____.svg"; filename*=UTF-8''.._%C3%A9%22__.svg"#
        );
    }
}
