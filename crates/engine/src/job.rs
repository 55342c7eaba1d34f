//! Work that waits for its host. npm/src/pump.ts carries out its effects.

use jev_cu_core::{
    effect::{Command, Reply},
    machine::Machine,
    run::Run,
    systemone::Service,
};
use jev_cu_local::Local;
use serde_json::{Value, json};

use crate::{
    Arguments, Error,
    options::{self, Settings},
    parse, read,
};

pub struct Job(Work);

enum Work {
    Run(Run),
    Ask(Machine<Value>),
}

impl Job {
    /// `request` is `{run: options, settings, hooks, runId, tracePath}`, or `{ask: options, settings}`.
    pub fn new(request: &str, now: f64, embedded: impl FnOnce() -> Local) -> Result<Self, Error> {
        let mut request = Arguments(parse(request)?);
        let settings: Settings = request.or_default("settings")?;
        if let Some(options) = request.optional("ask")? {
            return Ok(Self(Work::Ask(ask(Arguments(options), &settings, now)?)));
        }
        let hooks = request.raw("hooks");
        let mut task = options::task(Arguments(request.raw("run")), &settings, hooks["decide"] == true)?;
        task.hooks = read::<Option<_>>("hooks", hooks)?.unwrap_or_default();
        task.trace_path = request.optional("tracePath")?;
        request.set("utcOffsetMinutes", &mut task.utc_offset_minutes)?;
        request.set("runId", &mut task.run_id)?;
        Ok(Self(Work::Run(Run::new(task, Box::new(embedded()), now)?)))
    }

    /// The next `Command`, or `{result}` when a request has ended. `None` while the job waits for input.
    pub fn poll(&mut self) -> Option<String> {
        let text = |command: Command| serde_json::to_string(&command).ok();
        match &mut self.0 {
            Work::Run(run) => text(run.poll()?),
            Work::Ask(machine) => match machine.poll() {
                Some(command) => text(command),
                None => Some(Value::from_iter([("result", machine.take_result()?)]).to_string()),
            },
        }
    }

    /// `input` is `{id, reply}`, `{cancel: reason}` or `{stepwise: boolean}`.
    pub fn feed(&mut self, input: &str, now: f64) -> Result<(), Error> {
        let mut input = Arguments(parse(input)?);
        if let Some(id) = input.optional("id")? {
            // A reply holds what a caller's function returned, which may be anything.
            let reply = reply(Arguments(input.raw("reply"))).unwrap_or_else(|error| Reply::Failed(error.0));
            match &mut self.0 {
                Work::Run(run) => run.feed(id, reply, now),
                Work::Ask(machine) => machine.feed(id, reply, now),
            }
        } else if let Work::Run(run) = &mut self.0 {
            match input.optional::<String>("cancel")? {
                Some(reason) => run.cancel(&reason, now),
                None => run.set_stepwise(input.or_default("stepwise")?),
            }
        }
        Ok(())
    }
}

/// `Reply`'s own reader would be compiled twice over, and every byte slows the plain JavaScript engine's import.
fn reply(mut given: Arguments) -> Result<Reply, Error> {
    let (kind, value) = (given.or_default::<String>("type")?, given.raw("value"));
    Ok(match kind.as_str() {
        "done" => Reply::Done,
        "screen" => Reply::Screen(read(&kind, value)?),
        "text" => Reply::Text(read(&kind, value)?),
        "acted" => Reply::Acted(read(&kind, value)?),
        "held" => Reply::Held(read(&kind, value)?),
        "http" => Reply::Http(read(&kind, value)?),
        "decided" => Reply::Decided(value),
        "resources" => Reply::Resources(read(&kind, value)?),
        "flag" => Reply::Flag(value == true),
        _ => Reply::Failed(read(&kind, value)?),
    })
}

/// One request to System One, with its retries. The result is the answer, or `{error: {message, status}}`.
fn ask(mut given: Arguments, settings: &Settings, now: f64) -> Result<Machine<Value>, Error> {
    let service: Service = options::service(&mut given, settings)?;
    if !service.is_usable() {
        return Err(Error::new("Jev needs a key. Pass `apiKey` or `keyFile`, or set TYPESAFE_API_KEY."));
    }
    let body = service.body(&given.raw("state"), &given.raw("questions"));
    let exchange = |link| async move {
        match service.ask(&link, &body).await {
            Ok(answered) => json!({
                "answers": answered.raw["answers"],
                "usage": answered.raw.get("usage").unwrap_or(&json!({})),
                "model": answered.raw["model"].as_str().unwrap_or(&service.model),
                "latencyMs": answered.latency_ms.round(),
                "costUsd": answered.usage.cost_usd,
                "raw": answered.raw,
            }),
            Err(error) => json!({ "error": error }),
        }
    };
    Machine::try_new(now, |link| Ok(exchange(link)))
}
