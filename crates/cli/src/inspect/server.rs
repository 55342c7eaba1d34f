//! The inspector's routes, and the check of who may call them. npm/inspector/src/server.ts is the client.

use std::{collections::HashMap, rc::Rc};

use http_body_util::{BodyExt, Limited};
use hyper::{Method, StatusCode, header};
use jev_cu_core::{Error, trace::Record};
use serde::Deserialize;
use serde_json::Value;
use subtle::ConstantTimeEq;

use super::{
    http::{CSV, HTML, JSON, Listener, Request, Response, refusal, reply},
    live::{Live, Seen},
    page,
    runner::{Help, RunRequest, Runner},
};
use crate::output;

const COMMAND_BYTES: usize = 1024 * 1024;

pub enum Subject {
    Past(Vec<Record>),
    Live { draft: Value, live: Rc<Live>, runner: Box<Runner> },
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Command {
    Start(Box<RunRequest>),
    Continue(Box<Help>),
    Answer { id: u64, is_yes: bool },
    Stepwise(bool),
    Stop,
}

type Query = HashMap<String, String>;

struct Server {
    token: String,
    port: u16,
    subject: Subject,
}

/// Serves in the background, and prints the address.
pub async fn start(port: Option<u16>, subject: Subject) -> Result<(), Error> {
    let listener = Listener::bind(port).await?;
    let server = Server { token: page::unguessable()?, port: listener.port, subject };
    output::progress("Open this address in a browser, and keep it to yourself. Ctrl-C ends the inspector.");
    output::print(format_args!("http://127.0.0.1:{}/?token={}", server.port, server.token));
    listener.serve(async move |request| {
        let query = request.uri().query().unwrap_or_default();
        let query: Query = url::form_urlencoded::parse(query.as_bytes()).into_owned().collect();
        if let Some(objection) = server.objection(&request, &query) {
            return refusal(StatusCode::FORBIDDEN, objection);
        }
        server.answer(request, &query).await.unwrap_or_else(|error| refusal(StatusCode::BAD_REQUEST, error.0))
    });
    Ok(())
}

impl Server {
    /// Why a request is refused, if it is. Any web page open on this machine can send one here, even under a host
    /// name of its own that resolves to 127.0.0.1.
    fn objection(&self, request: &Request, query: &Query) -> Option<&'static str> {
        let sent = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
        let host = sent(header::HOST).unwrap_or_default();
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        if !matches!(name, "127.0.0.1" | "localhost") || port != self.port.to_string() {
            return Some("The Host is not the inspector's. Open the address that jev-cu inspect printed.");
        }
        if sent(header::ORIGIN).is_some_and(|origin| origin != format!("http://{host}")) {
            return Some("The Origin is not the inspector's. Only its own page may call it.");
        }
        let has_token = query.get("token").is_some_and(|token| token.as_bytes().ct_eq(self.token.as_bytes()).into());
        (!has_token).then_some("The token is missing or wrong. Open the whole address that jev-cu inspect printed.")
    }

    async fn answer(&self, request: Request, query: &Query) -> Result<Response, Error> {
        Ok(match (request.method(), request.uri().path(), &self.subject) {
            (&Method::GET, "/", Subject::Past(records)) => reply(HTML, page::of_past_run(records)?),
            (&Method::GET, "/", Subject::Live { draft, .. }) => reply(HTML, page::of_live_runs(draft)?),
            (&Method::GET, "/export", Subject::Past(records)) => reply(HTML, page::export(records)?),
            (&Method::GET, "/export", Subject::Live { live, .. }) => reply(HTML, page::export(&live.records())?),
            (&Method::GET, "/csv", Subject::Live { live, .. }) => reply(CSV, page::csv(&live.records())),
            (&Method::GET, "/state", Subject::Live { live, .. }) => {
                reply(JSON, live.news(seen(query)).await.to_string())
            }
            (&Method::POST, "/command", Subject::Live { live, runner, .. }) => {
                match read_command(request).await? {
                    Command::Start(run) => runner.start(*run)?,
                    Command::Continue(help) => runner.go_on(*help)?,
                    Command::Answer { id, is_yes } => live.answer(id, is_yes),
                    Command::Stepwise(is_stepwise) => live.set_stepwise(is_stepwise),
                    Command::Stop => live.stop(),
                }
                reply(JSON, "{}")
            }
            _ => refusal(StatusCode::NOT_FOUND, "The inspector has no such page."),
        })
    }
}

fn seen(query: &Query) -> Option<Seen> {
    let number = |name: &str| query.get(name)?.parse::<u64>().ok();
    Some(Seen { version: number("version")?, run: number("run")?, records: number("from")?.try_into().ok()? })
}

async fn read_command(request: Request) -> Result<Command, Error> {
    let too_long = |_| Error::new("The request was cut off, or is past the limit of 1 MB. Use shorter values.");
    let body = Limited::new(request.into_body(), COMMAND_BYTES).collect().await.map_err(too_long)?.to_bytes();
    // The parser's own message could quote a secret.
    serde_json::from_slice(&body).map_err(|_| Error::new("The request is not a command. Reload the page."))
}
