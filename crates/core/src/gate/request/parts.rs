//! Takes a request apart: its method, the names in its path, its fields and the operations that its body names.

use percent_encoding::percent_decode_str;
use serde_json::Value;
use url::{Url, form_urlencoded};

use super::{
    Field, Request, graphql,
    name::{Name, lists},
};

const MOST_FIELDS: usize = 20_000;
/// A longer value is prose or data, and not the name of an operation.
const COMMAND_BYTES: usize = 60;
/// Fields whose value tells the server what to do.
const COMMAND_FIELDS: &str = "action op operation intent cmd command method act task verb actiontype actionname \
    formaction submitaction operationtype methodname fn func function procedure handler";
/// Keys under which a request nests its operations, as in `{"ops": [{"action": "delete"}]}`.
const WRAPPERS: &str = "params data payload input variables ops operations commands requests calls batch";
/// Fields whose value may be a whole JSON document.
const JSON_FIELDS: &str = "variables data payload json params operations";
const FILE_ENDINGS: &str = "json php asp aspx ashx do action jsp html htm xml cgi js";

pub struct Parts<'a> {
    pub request: &'a Request,
    /// In capitals, after any override.
    pub method: String,
    /// The field that overrode the method.
    pub override_field: Option<Field>,
    pub host: String,
    /// The segments of the path that are not ids.
    pub path: Vec<Name>,
    /// Whether the path ends in an id, so that its last name is that of a collection.
    pub ends_in_id: bool,
    pub fields: Vec<Field>,
    /// The fields that name an operation, such as `action=delete_selected`, and each GraphQL mutation.
    pub commands: Vec<Field>,
    /// Whether it is GraphQL that only queries, where the documents are in it.
    pub graphql_reads: Option<bool>,
    /// A body that is not made of fields.
    pub unparsed: String,
}

impl<'a> Parts<'a> {
    pub fn of(request: &'a Request) -> Self {
        let url = Url::parse(&request.url).ok();
        let segments: Vec<&str> = url.iter().flat_map(|url| url.path().split('/')).filter(|s| !s.is_empty()).collect();
        let mut parts = Self {
            request,
            method: request.method.to_ascii_uppercase(),
            override_field: None,
            host: url.as_ref().and_then(Url::host_str).unwrap_or_default().to_owned(),
            path: segments.iter().filter_map(|segment| segment_name(segment)).collect(),
            ends_in_id: segments.last().is_some_and(|last| is_id(last)),
            fields: Vec::new(),
            commands: Vec::new(),
            graphql_reads: None,
            unparsed: String::new(),
        };
        parts.add_form(url.as_ref().and_then(Url::query).unwrap_or_default());
        parts.add_body();
        parts.find_override();
        parts.find_commands();
        parts
    }

    /// The last name of the path, which is where an operation is named.
    pub fn endpoint(&self) -> Option<&Name> {
        self.path.last()
    }

    fn add_body(&mut self) {
        let Request { content_type, body, .. } = self.request;
        let kind = content_type.to_ascii_lowercase();
        if let Some((_, boundary)) = content_type.split_once("boundary=").filter(|_| kind.starts_with("multipart/")) {
            return self.add_multipart(body, boundary.split(';').next().unwrap_or_default().trim_matches(['"', ' ']));
        }
        // Pages often send JSON and forms under the type `text/plain`.
        if let Ok(json @ (Value::Object(_) | Value::Array(_))) = serde_json::from_str(body) {
            self.add_json("", &json);
        } else if kind.contains("graphql") {
            self.add("query", body);
        } else if kind.contains("urlencoded") || (body.contains('=') && !body.contains(char::is_whitespace)) {
            self.add_form(body);
        } else {
            self.unparsed.clone_from(body);
            if let Some(call) = xml_call(body) {
                self.add("method", call);
            }
        }
    }

    fn add_form(&mut self, encoded: &str) {
        form_urlencoded::parse(encoded.as_bytes()).for_each(|(name, value)| self.add(&name, &value));
    }

    fn add_multipart(&mut self, body: &str, boundary: &str) {
        for part in body.split(&format!("--{boundary}")) {
            let Some((head, content)) = part.split_once("\r\n\r\n") else { continue };
            let quoted = |key: &str| head.split_once(key)?.1.split('"').next();
            if let Some(name) = quoted(" name=\"") {
                self.add(name, quoted(" filename=\"").unwrap_or(content.strip_suffix("\r\n").unwrap_or(content)));
            }
        }
    }

    fn add_json(&mut self, name: &str, json: &Value) {
        match json {
            Value::Object(members) => {
                let dot = if name.is_empty() { "" } else { "." };
                members.iter().for_each(|(key, value)| self.add_json(&format!("{name}{dot}{key}"), value));
            }
            Value::Array(items) => items.iter().for_each(|item| self.add_json(name, item)),
            Value::String(text) => self.add(name, text),
            Value::Null => {}
            other => self.add(name, &other.to_string()),
        }
    }

    fn add(&mut self, name: &str, value: &str) {
        if lists(JSON_FIELDS, name)
            && let Ok(json @ (Value::Object(_) | Value::Array(_))) = serde_json::from_str(value)
        {
            // An upload's `operations` wraps a whole GraphQL request.
            return self.add_json(if name == "operations" { "" } else { name }, &json);
        }
        if self.fields.len() < MOST_FIELDS {
            self.fields.push(Field { name: name.into(), value: value.into() });
        }
    }

    fn find_override(&mut self) {
        let is_method = |text: &str| lists("DELETE PUT PATCH", &text.trim().to_ascii_uppercase());
        let overrides = |field: &&Field| Name::of(&field.name).is("method httpmethod") && is_method(&field.value);
        self.override_field = self.fields.iter().rfind(overrides).cloned();
        let named = self.override_field.as_ref().map_or(&self.request.override_header, |field| &field.value);
        if self.method == "POST" && is_method(named) {
            self.method = named.trim().to_ascii_uppercase();
        }
    }

    fn find_commands(&mut self) {
        let queries = self.fields.iter().filter(|field| field.name == "query");
        let documents: Vec<graphql::Document> = queries.filter_map(|field| graphql::read(&field.value)).collect();
        let at_graphql = self.path.iter().any(|name| name.has("graphql gql"));
        let is_envelope = |field: &Field| {
            lists("query variables operationName extensions id", field.name.split('.').next().unwrap_or_default())
        };
        let is_command = |field: &&Field| {
            // A persisted GraphQL operation is known only by its name.
            let names_operation = documents.is_empty() && field.name == "operationName";
            let is_word = field.value.len() <= COMMAND_BYTES && field.value.contains(char::is_alphabetic);
            let nested = field.name.split_once('.').filter(|(wrapper, _)| lists(WRAPPERS, wrapper));
            let name = nested.map_or(&*field.name, |(_, inner)| inner).trim_end_matches(|c: char| c.is_ascii_digit());
            is_word && (names_operation || name == "do" || Name::of(name).is(COMMAND_FIELDS))
        };
        self.commands = self.fields.iter().filter(is_command).cloned().collect();
        // A request that has other fields may only be saving a query's text.
        if documents.is_empty() || !(at_graphql || self.fields.iter().all(is_envelope)) {
            return;
        }
        self.graphql_reads = Some(documents.iter().all(|document| !document.mutates));
        for document in documents {
            self.commands.extend(document.mutations.into_iter().map(|value| Field { name: "mutation".into(), value }));
            self.fields.extend(document.arguments);
        }
    }
}

/// The name of the procedure that an XML-RPC or SOAP body calls.
fn xml_call(body: &str) -> Option<&str> {
    if let Some((_, rest)) = body.split_once("<methodName>") {
        return rest.split('<').next();
    }
    let (_, inside) = body.split_once(":Body>")?;
    inside.trim_start().strip_prefix('<')?.split([' ', '>', '/', '\n']).next()?.rsplit(':').next()
}

/// A number, a hash, a UUID or a code such as `A-1041`.
fn is_id(segment: &str) -> bool {
    let digits = segment.bytes().filter(u8::is_ascii_digit).count();
    digits > 0 && digits * 4 >= segment.len() && !lists("2fa v1 v2 v3 v4", segment)
}

fn segment_name(segment: &str) -> Option<Name> {
    let decoded = percent_decode_str(segment).decode_utf8_lossy();
    let bare = decoded.rsplit_once('.').filter(|(_, ending)| lists(FILE_ENDINGS, ending)).map_or(&*decoded, |s| s.0);
    // Remote calls are named after a dot or a colon: `chat.delete`, `jobs/7:cancel`.
    let bare = bare.rsplit_once(':').map_or(bare, |(_, call)| call);
    Some(Name::of_call(bare)).filter(|name| !is_id(bare) && !name.0.is_empty())
}

impl Field {
    /// The last part of its name: `role` in `user[role]` and in `member.role`.
    pub(super) fn leaf(&self) -> Name {
        let mut names = self.name.rsplit(['.', '[', ']', '$', '-']).map(Name::of);
        names.find(|name| !name.0.is_empty()).unwrap_or_default()
    }

    /// Whether its value differs each time that the same thing is sent.
    pub(super) fn is_volatile(&self) -> bool {
        let name = self.name.to_ascii_lowercase();
        let signs = ["csrf", "xsrf", "token", "nonce", "timestamp", "idempotency", "viewstate", "eventvalidation"];
        let is_time = matches!(self.value.len(), 10 | 13) && self.value.bytes().all(|byte| byte.is_ascii_digit());
        signs.iter().any(|sign| name.contains(sign))
            || Name::of(&self.name).is("request clientrequest client trace sentat signature")
            || (is_time && lists("_ t ts time now", &name))
    }

    /// Whether its value is a credential or belongs to a card.
    pub(super) fn is_private(&self) -> bool {
        let name = self.name.to_ascii_lowercase();
        ["passw", "passphrase", "secret", "token", "card"].iter().any(|sign| name.contains(sign))
            || self.leaf().has("pwd pass pin otp cvc cvv csc iban")
    }
}
