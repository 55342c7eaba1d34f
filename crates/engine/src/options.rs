//! Turns the options of `runTask` and `ask` into the core's types.

use std::collections::BTreeMap;

use jev_cu_core::{
    driver::Place,
    gate::Policy,
    run::{DeciderKind, Task},
    systemone::Service,
    text_model::TextModel,
};
use serde_json::{Map, Value, json};

use crate::{Arguments, Error, read};

/// `TYPESAFE_API_KEY` and the like, as the host found them.
pub(crate) type Settings = BTreeMap<String, String>;

const THRESHOLDS: usize = 5;

/// `policy` replaces `base`. Jev-cu's `allowedApps` and `thresholds` then go on top.
pub(crate) fn policy(given: &mut Arguments, base: Policy) -> Result<Policy, Error> {
    let written = given.raw("policy");
    let mut policy = if written.is_null() { base } else { read("policy", written.clone())? };
    let named = [&written["thresholds"], &given.0["thresholds"]].into_iter().filter_map(Value::as_object);
    // A whole set is what `DEFAULT_POLICY` and `parsePolicy` give, so there only the values tell what was set.
    policy.pin(named.filter(|named| named.len() < THRESHOLDS).flat_map(Map::keys));
    given.set("allowedApps", &mut policy.allowed_apps)?;
    if let Some(changed) = given.optional::<Map<String, Value>>("thresholds")? {
        let mut thresholds = json!(policy.thresholds);
        changed.into_iter().for_each(|(name, value)| thresholds[name] = value);
        policy.thresholds = read("thresholds", thresholds)?;
    }
    policy.check()?;
    Ok(policy)
}

pub(crate) fn service(given: &mut Arguments, settings: &Settings) -> Result<Service, Error> {
    let key = given.optional::<String>("apiKey")?.map(|key| key.trim().to_owned()).filter(|key| !key.is_empty());
    let endpoint: Option<String> = given.optional("endpoint")?;
    let mut service = Service::from_settings(|name| match name {
        "TYPESAFE_API_KEY" if key.is_some() => key.clone(),
        "TYPESAFE_BASE_URL" if endpoint.is_some() => endpoint.clone(),
        "OPENROUTER_API_KEY" if key.is_some() => None,
        _ => settings.get(name).cloned(),
    })?;
    service.endpoint = endpoint.unwrap_or(service.endpoint);
    given.set("model", &mut service.model)?;
    given.set("maxRetries", &mut service.max_retries)?;
    given.set("timeoutMs", &mut service.timeout_ms)?;
    given.set("maxOptions", &mut service.max_options)?;
    service.check()?;
    Ok(service)
}

/// With `resume`, whatever is not given again stays as it was in the earlier call.
pub(crate) fn task(mut options: Arguments, settings: &Settings, has_callback: bool) -> Result<Task, Error> {
    let given = &mut options;
    let resume: Option<String> = given.optional("resume")?;
    let mut task =
        resume.as_deref().map_or(Ok(Task::default()), |resume| Task::resumed(resume).map(|(task, _)| task))?;

    match (given.optional("url")?, given.optional("appName")?) {
        (Some(_), Some(_)) => return Err(Error::new("A run works in one place. Pass `url` or `appName`, not both.")),
        // A resumed run goes on from the page that it had reached.
        (Some(url), None) if resume.is_none() => task.place = Place::Url(url),
        (None, Some(app)) if resume.is_none() => task.place = Place::App(app),
        (None, Some(app)) if task.place != Place::App(app.clone()) => {
            return Err(Error::new("The resume value belongs to another app. Give the same appName, or start afresh."));
        }
        _ => {}
    }
    given.set("goal", &mut task.goal)?;
    given.set("values", &mut task.values)?;
    given.set("files", &mut task.files)?;
    given.set("expect", &mut task.expect)?;
    given.set("extract", &mut task.extract)?;
    given.set("dryRun", &mut task.dry_run)?;
    given.set("showRequest", &mut task.show_request)?;
    given.set("maxSteps", &mut task.max_steps)?;
    given.set("timeoutMs", &mut task.timeout_ms)?;
    given.set("candidateMax", &mut task.candidate_max)?;
    given.set("constraints", &mut task.constraints)?;
    given.set("plan", &mut task.plan)?;
    given.set("writePlan", &mut task.write_plan)?;
    given.set("askAhead", &mut task.ask_ahead)?;
    given.set("memory", &mut task.memory)?;
    given.set("resources", &mut task.resources)?;
    given.set("record", &mut task.record)?;
    given.set("stepwise", &mut task.stepwise)?;
    given.set("approve", &mut task.approve)?;
    given.set("pick", &mut task.pick)?;
    // A resumed run stays read-only, whatever policy comes with this call.
    let read_only = given.optional("readOnly")?.unwrap_or(task.policy.read_only);
    task.policy = policy(given, task.policy)?;
    task.policy.read_only |= read_only;

    // The usual message would quote a value of the wrong type.
    let not_texts = |_| Error::new("`secrets` must map each name to a string.");
    task.secrets = given.or_default("secrets").map_err(not_texts)?;
    task.earlier_secrets = given.or_default("earlierSecrets").map_err(not_texts)?;
    let not_a_sign_in = |_| Error::new("`httpAuth` must be { user, password }, both strings.");
    task.http_auth = given.optional("httpAuth").map_err(not_a_sign_in)?;
    let not_options = |_| Error::new("`jevOptions` and `textModel` must be objects, such as { apiKey }.");
    let mut jev = Arguments(given.or_default::<Map<_, _>>("jevOptions").map_err(not_options)?.into());
    task.jev = service(&mut jev, settings)?;
    jev.refuse_the_rest("jevOptions")?;
    let from_settings = || TextModel::from_settings(|name| settings.get(name).cloned());
    task.text_model = given.optional("textModel").map_err(not_options)?.or_else(from_settings);

    given.set("decider", &mut task.decider)?;
    if has_callback {
        task.decider = DeciderKind::Callback;
    } else if task.decider == DeciderKind::Callback {
        return Err(Error::new("This run is decided by a function. Pass `decide` again."));
    }
    given.refuse_the_rest("runTask")?;
    Ok(task)
}
