//! The protocol's side: it lists the tools, passes calls to the desk, and puts held actions to the person.

use std::sync::{
    Mutex, PoisonError,
    atomic::{AtomicU64, Ordering},
};

use base64::{Engine, prelude::BASE64_STANDARD};
use rmcp::{
    ErrorData, RoleServer, ServerHandler,
    model::{
        CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, ElicitRequest, ElicitRequestParams,
        ElicitResult, ElicitationAction, ElicitationSchema, Implementation, InputRequest, InputRequiredResult,
        ListToolsResult, PaginatedRequestParams, ProgressNotificationParam, ServerCapabilities, ServerConfig, Tool,
    },
    service::RequestContext,
};
use serde_json::json;
use tokio::sync::{mpsc, oneshot, watch};

use super::{
    calls::Call,
    job::{CANCELLED, Caller, Event, Job},
    report::Report,
    rules::Rules,
    tools,
};

const APPROVE: &str = "approve";

type Context = RequestContext<RoleServer>;
type Events = mpsc::UnboundedReceiver<Event>;

pub struct Server {
    tools: Vec<Tool>,
    jobs: mpsc::UnboundedSender<Job>,
    ended: watch::Receiver<bool>,
    parked: Mutex<Option<Parked>>,
    questions: AtomicU64,
    /// How many calls have been started. A call watches it to learn that a newer one has come.
    started: watch::Sender<u64>,
}

/// From protocol 2026-07-28 on, a server sends no requests: it answers a call with its question, and the client
/// repeats the call with the person's answer. This is a run that waits for that second call.
struct Parked {
    state: String,
    call: Call,
    events: Events,
    answer: oneshot::Sender<bool>,
}

impl Server {
    pub fn new(rules: &Rules, jobs: mpsc::UnboundedSender<Job>, ended: watch::Receiver<bool>) -> Self {
        let (parked, questions, started) = Default::default();
        Self { tools: tools::list(rules), jobs, ended, parked, questions, started }
    }

    fn swap_parked(&self, next: Option<Parked>) -> Option<Parked> {
        std::mem::replace(&mut self.parked.lock().unwrap_or_else(PoisonError::into_inner), next)
    }

    fn start(&self, call: Call, context: &Context) -> Events {
        let elicitation = context.client_capabilities().and_then(|capabilities| capabilities.elicitation);
        let can_ask = elicitation.is_some_and(|elicitation| elicitation.supports_form());
        let (events, received) = mpsc::unbounded_channel();
        // The job is queued under the counter's lock, so that the queue is in the order of the numbers.
        let newest = self.started.subscribe();
        self.started.send_modify(|serial| {
            *serial += 1;
            let (ended, gives_way) = (self.ended.clone(), call.gives_way());
            let caller = Caller { events, can_ask, ended, serial: *serial, newest, gives_way };
            self.jobs.send(Job { call, caller }).ok();
        });
        received
    }

    async fn follow(&self, call: Call, mut events: Events, context: &Context) -> Result<CallToolResponse, ErrorData> {
        let mut progress = 0.0;
        while let Some(event) = events.recv().await {
            match event {
                Event::Finished(report) => return Ok(respond(&report)),
                Event::Progress(line) => {
                    progress += 1.0;
                    if let Some(token) = context.meta.get_progress_token() {
                        let note = ProgressNotificationParam::new(token, progress).with_message(line);
                        context.peer.notify_progress(note).await.ok();
                    }
                }
                Event::Question { message, answer }
                    if context.protocol_version().is_some_and(|v| !v.has_initialize()) =>
                {
                    let request = InputRequest::Elicitation(ElicitRequest::new(question(message)?));
                    let state = self.questions.fetch_add(1, Ordering::Relaxed).to_string();
                    self.swap_parked(Some(Parked { state: state.clone(), call, events, answer }));
                    return Ok(InputRequiredResult::new(Some([(APPROVE.into(), request)].into()), Some(state)).into());
                }
                Event::Question { message, mut answer } => tokio::select! {
                    result = context.peer.create_elicitation(question(message)?) => {
                        answer.send(result.is_ok_and(|result| approves(&result))).ok();
                    }
                    () = answer.closed() => {}
                },
            }
        }
        Ok(respond(&Report::error("The server is closing.")))
    }
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("jev-cu", env!("CARGO_PKG_VERSION")))
            .with_instructions(tools::INSTRUCTIONS)
    }

    async fn list_tools(&self, _: Option<PaginatedRequestParams>, _: Context) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(self.tools.clone()))
    }

    async fn call_tool(&self, request: CallToolRequestParams, context: Context) -> Result<CallToolResponse, ErrorData> {
        let names: Vec<&str> = self.tools.iter().map(|tool| tool.name.as_ref()).collect();
        let unknown = || ErrorData::invalid_params(format!("The tools are {}.", names.join(", ")), None);
        let parsed = Call::parse(&request.name, request.arguments.unwrap_or_default());
        let call = match parsed.filter(|_| names.contains(&request.name.as_ref())).ok_or_else(unknown)? {
            Ok(call) => call,
            Err(message) => return Ok(respond(&Report::error(message))),
        };
        // Any call but the awaited one drops a parked run, which ends it without its action.
        let parked = self.swap_parked(None);
        let parked =
            parked.filter(|parked| Some(&parked.state) == request.request_state.as_ref() && parked.call == call);
        let events = match parked {
            Some(Parked { answer, events, .. }) => {
                let result = request.input_responses.and_then(|mut responses| responses.remove(APPROVE));
                let result = result.and_then(|result| serde_json::from_value(result).ok());
                answer.send(result.is_some_and(|result| approves(&result))).ok();
                events
            }
            None if request.request_state.is_some() => {
                return Ok(respond(&Report::error("That question has lapsed, and its action was not carried out.")));
            }
            None => self.start(call.clone(), &context),
        };
        let followed = context.ct.run_until_cancelled(self.follow(call, events, &context)).await;
        followed.unwrap_or_else(|| Ok(respond(&Report::error(CANCELLED))))
    }
}

fn respond(report: &Report) -> CallToolResponse {
    let result = if report.is_error() { CallToolResult::structured_error } else { CallToolResult::structured };
    let mut result = result(json!(report));
    if let Some(jpeg) = &report.picture {
        result.content.push(ContentBlock::image(BASE64_STANDARD.encode(jpeg), "image/jpeg"));
    }
    result.into()
}

/// The form has a box to tick, because some clients accept an empty form without showing it to anyone.
fn question(message: String) -> Result<ElicitRequestParams, ErrorData> {
    let schema = json!({
        "type": "object",
        "properties": { APPROVE: { "type": "boolean", "title": "Carry it out, this once", "default": false } },
        "required": [APPROVE],
    });
    let requested_schema: ElicitationSchema =
        serde_json::from_value(schema).map_err(|error| ErrorData::internal_error(error.to_string(), None))?;
    Ok(ElicitRequestParams::FormElicitationParams { meta: None, message, requested_schema })
}

fn approves(result: &ElicitResult) -> bool {
    result.action == ElicitationAction::Accept && result.content.as_ref().is_some_and(|form| form[APPROVE] == true)
}
