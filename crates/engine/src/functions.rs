//! The steps of a run as separate functions, in the shapes that Jev-cu's users know.

use jev_cu_core::{
    ax::{Tree, sanitize_label},
    candidates::{AX_CAP, Candidates},
    gate::{self, BareDecision, Policy, Verdict},
    questions::four::{self, Choice, Offer, Prompt},
    run::{DEFAULT_MAX_STEPS, Task},
    secrets::env_file,
    text::fold,
};
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::{Arguments, Error, options, parse};

const CONTEXT_LINES: usize = 6;
const LABEL_CHARS: usize = 120;

/// `request` is an object of the function's arguments, with its name as `function`.
pub fn call(request: &str) -> Result<String, Error> {
    let mut arguments = Arguments(parse(request)?);
    let given = &mut arguments;
    let result = match given.or_default::<String>("function")?.as_str() {
        "parseAX" => return parse_ax(&tree(given)?),
        "buildContext" => tree(given)?.context(given.optional("maxTextLines")?.unwrap_or(CONTEXT_LINES)).into(),
        "selectCandidates" => select_candidates(given)?,
        "sanitizeLabel" => {
            sanitize_label(&given.or_default::<String>("text")?, given.optional("max")?.unwrap_or(LABEL_CHARS)).into()
        }
        "buildQuestions" => build_questions(given)?,
        "normalizeDecision" => json!(Choice::normalize(&given.raw("answers"), &given.or_default("criteria")?)),
        "evaluatePolicy" => evaluate_policy(given)?,
        "matchSensitive" => {
            let (policy, label) = (options::policy(given, Policy::default())?, given.or_default::<String>("label")?);
            json!(readings(&label)?.iter().find_map(|reading| gate::sensitive(&policy, reading)))
        }
        "toCsv" => jev_cu_core::data::csv(&given.or_default::<Vec<_>>("rows")?).into(),
        "defaultPolicy" => json!(Policy::default()),
        "parseEnv" => {
            json!(env_file::parse(&given.or_default::<String>("text")?, &given.or_default::<String>("file")?)?)
        }
        #[cfg(feature = "toml")]
        "parsePolicy" => json!(Policy::from_toml(&given.or_default::<String>("text")?)?),
        "resumed" => {
            let (task, _) = Task::resumed(&given.or_default::<String>("resume")?)?;
            json!({ "place": task.place, "tracePath": task.trace_path, "runId": task.run_id })
        }
        other => return Err(Error(format!("The engine has no function {other:?}. Rebuild the package."))),
    };
    Ok(result.to_string())
}

fn tree(given: &mut Arguments) -> Result<Tree, Error> {
    Tree::parse(&given.or_default::<String>("text")?)
}

fn parse_ax(tree: &Tree) -> Result<String, Error> {
    #[derive(Serialize)]
    struct Line<'a> {
        index: u32,
        role: &'a str,
        label: &'a str,
        depth: u32,
        raw: &'a str,
    }
    let lines =
        tree.nodes.iter().map(|n| Line { index: n.index, role: &n.role, label: &n.label, depth: n.depth, raw: &n.raw });
    serde_json::to_string(&lines.collect::<Vec<_>>()).map_err(|error| Error(error.to_string()))
}

/// Answers with positions, so that the caller's own objects can be handed back.
fn select_candidates(given: &mut Arguments) -> Result<Value, Error> {
    let elements: Vec<(String, String, u32)> = given.or_default("elements")?;
    let screen =
        Tree::of(elements.iter().map(|(role, label, depth)| (role.as_str(), label.as_str(), *depth)))?.screen();
    let goal: String = given.or_default("goal")?;
    let candidates = Candidates::select(&screen, &goal, given.optional("max")?.unwrap_or(AX_CAP));
    let ranked: Vec<(u32, f64)> = candidates.ranked.iter().map(|one| (one.element.index, one.score)).collect();
    Ok(json!({ "ranked": ranked, "total": candidates.total }))
}

fn build_questions(given: &mut Arguments) -> Result<Value, Error> {
    let prompt = Prompt {
        goal: given.or_default("goal")?,
        app: given.or_default("app")?,
        candidates: given.or_default::<Vec<Offer>>("candidates")?,
        context: given.or_default("context")?,
        recent_actions: given.or_default("recentActions")?,
        constraints: given.or_default("constraints")?,
    };
    let criteria: Map<String, Value> = four::criteria(&prompt.candidates);
    let questions = four::questions(&prompt.goal, &criteria);
    Ok(Value::from_iter([("criteria", criteria.into()), ("questions", questions), ("state", prompt.state())]))
}

/// A label may come as it was printed, or as `role: label`. The gate reads each of its parts as well as the whole.
fn readings(label: &str) -> Result<Vec<String>, Error> {
    let mut readings = vec![label.to_owned()];
    let after_role = label.split_once(": ").map(|(_, rest)| rest);
    for element in Tree::of([label].into_iter().chain(after_role).map(|text| ("button", text, 0)))?.screen().elements {
        readings.push(element.label);
    }
    Ok(readings)
}

fn evaluate_policy(given: &mut Arguments) -> Result<Value, Error> {
    let policy = options::policy(given, Policy::default())?;
    let choice = Choice::from_loose(&given.raw("decision"));
    let label = choice.target_label.clone().unwrap_or_default();
    let sensitive = readings(&label)?.into_iter().find(|reading| gate::sensitive(&policy, reading).is_some());
    // An app that is not named is not among those allowed.
    let app: String = given.or_default("app")?;
    let bare = BareDecision {
        operation: choice.decision().operation,
        label: sensitive.or(choice.target_index.map(|_| label)),
        confidence: choice.confidence,
        risk: choice.risk,
        done: choice.done,
        step: given.optional("step")?.unwrap_or(1),
        max_steps: given.optional("maxSteps")?.unwrap_or(DEFAULT_MAX_STEPS),
        app: Some(app.clone()),
    };
    let judgement = gate::evaluate(&policy, &bare);
    let mut result = json!(judgement);
    if judgement.verdict == Verdict::Proceed {
        let thresholds = policy.thresholds;
        let is_low_risk = policy.low_risk_apps.iter().any(|listed| fold(listed) == fold(&app));
        let least = if is_low_risk { thresholds.low_risk_min_confidence } else { thresholds.min_confidence };
        result["minConfidence"] = least.into();
        result["dryRun"] = given.or_default::<bool>("dryRun")?.into();
    }
    Ok(result)
}
