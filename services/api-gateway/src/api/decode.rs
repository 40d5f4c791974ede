//! Makes a request message from a JSON body, a query and a path.

use charrette_proto::Reason;
use charrette_proto::count::Limits;
use charrette_proto::json::{self, Unknown};
use http::StatusCode;
use prost_reflect::{FieldDescriptor, Kind, MessageDescriptor};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::error::{ApiError, ApiResult};

/// Parsers quote what they refuse, and that may be megabytes long.
const MAX_CAUSE_CHARS: usize = 600;

/// The fields of a request, as proto3 JSON.
#[derive(Debug, Default)]
pub struct Fields(Map<String, Value>);

/// Whether a field is simple enough to be written in a query. A list repeats its parameter.
pub fn is_query_field(field: &FieldDescriptor) -> bool {
    !matches!(field.kind(), Kind::Message(_) | Kind::Bytes)
}

/// Refuses JSON that has more parts than a request may, before it is parsed.
pub fn check_parts(body: &[u8]) -> ApiResult<()> {
    Limits::REQUEST.check_json(body).map_err(|refusal| {
        ApiError::invalid(Reason::BodyTooLarge, format!("the body is {refusal}"))
            .with_http_status(StatusCode::PAYLOAD_TOO_LARGE)
    })
}

impl Fields {
    /// Reads a body. An empty one has no fields.
    pub fn from_json(body: &[u8]) -> ApiResult<Self> {
        if body.trim_ascii().is_empty() {
            return Ok(Self::default());
        }
        check_parts(body)?;
        let json = serde_json::from_slice(body).map_err(|cause| {
            ApiError::invalid(Reason::BadJson, format!("the body is not valid JSON: {cause}"))
        })?;
        match json {
            Value::Object(fields) => Ok(Self(fields)),
            _ => Err(ApiError::invalid(Reason::BadJson, "the body must be a JSON object")),
        }
    }

    pub fn set_from_query(
        &mut self,
        message: &MessageDescriptor,
        name: &str,
        text: &str,
    ) -> ApiResult<()> {
        let field =
            message.get_field_by_json_name(name).or_else(|| message.get_field_by_name(name));
        let field =
            field.filter(is_query_field).ok_or_else(|| ApiError::unknown_parameter(name))?;
        let must_be =
            |what| ApiError::invalid(Reason::BadQuery, format!("`{name}` must be {what}"));
        let value = match (field.kind(), text) {
            (Kind::Bool, "true" | "1" | "") => true.into(),
            (Kind::Bool, "false" | "0") => false.into(),
            (Kind::Bool, _) => return Err(must_be("true or false")),
            (_, "") => return Ok(()),
            (Kind::Uint32, _) => {
                text.parse::<u32>().map_err(|_| must_be("a whole number, 0 or more"))?.into()
            }
            (Kind::Int64, _) => text.parse::<i64>().map_err(|_| must_be("a whole number"))?.into(),
            _ => text.into(),
        };
        match self.0.get_mut(field.json_name()) {
            Some(Value::Array(items)) if field.is_list() => items.push(value),
            _ if field.is_list() => self.set(&field, Value::Array(vec![value])),
            _ => self.set(&field, value),
        }
        Ok(())
    }

    pub fn set_from_path(&mut self, message: &MessageDescriptor, name: &str, id: &str) {
        if let Some(field) = message.get_field_by_json_name(name) {
            self.set(&field, id.into());
        }
    }

    /// A field that is `null` is unset, and an unknown one is refused.
    pub fn into_message<M: prost::Name + DeserializeOwned>(self) -> ApiResult<M> {
        let text = Value::Object(self.0).to_string();
        json::read(&text, Unknown::Refuse, |_| {}).map_err(|mut error| {
            // This is how pbjson says that a value is neither a number nor a string.
            if error.cause.contains("untagged enum") {
                error.cause = "expected a number in range".into();
            }
            let message: String = error.to_string().chars().take(MAX_CAUSE_CHARS).collect();
            ApiError::invalid(Reason::BadField, message)
        })
    }

    fn set(&mut self, field: &FieldDescriptor, value: Value) {
        // A body may spell the field either way, and both together would be a duplicate.
        self.0.remove(field.name());
        self.0.insert(field.json_name().into(), value);
    }
}

#[cfg(test)]
mod tests {
    use charrette_proto::canvas::v1::{ApplyChangeRequest, ListChangesRequest};

    use super::*;
    use crate::api::route::rpc;

    fn refusal(body: &str) -> String {
        let fields = Fields::from_json(body.as_bytes());
        let error = fields.and_then(Fields::into_message::<ApplyChangeRequest>).unwrap_err();
        error.body()["error"]["message"].as_str().unwrap().into()
    }

    #[test]
    fn the_path_wins_over_the_body_and_null_means_unset() {
        let mut fields = Fields::from_json(br#"{"room_id": "other", "requestId": null}"#).unwrap();
        fields.set_from_path(&rpc("apply_change").input(), "roomId", "mine");
        let request: ApplyChangeRequest = fields.into_message().unwrap();
        assert_eq!(request, ApplyChangeRequest { room_id: "mine".into(), ..Default::default() });
    }

    #[test]
    fn a_query_value_is_read_as_its_field_s_type() {
        let (mut fields, input) = (Fields::default(), rpc("list_changes").input());
        for (name, text) in [("page_size", "7"), ("pageToken", "true"), ("newestFirst", "true")] {
            fields.set_from_query(&input, name, text).unwrap();
        }
        assert!(fields.set_from_query(&input, "pageSize", "-1").is_err());
        let request: ListChangesRequest = fields.into_message().unwrap();
        assert_eq!((request.page_size, &*request.page_token), (7, "true"));
        assert!(request.newest_first);
    }

    #[test]
    fn a_refusal_says_where_the_body_is_wrong_and_stays_short() {
        assert!(refusal("{\n\"ops\": [").contains("line 2"));
        assert_eq!(
            refusal(r#"{"ops": [{"addNode": {"x": []}}]}"#),
            "ops[0].addNode.x: expected a number in range"
        );
        assert!(refusal(r#"{"opz": []}"#).contains("unknown field `opz`"));
        assert!(refusal(&format!(r#"{{"ops": "{}"}}"#, "x".repeat(9999))).len() <= MAX_CAUSE_CHARS);
    }
}
