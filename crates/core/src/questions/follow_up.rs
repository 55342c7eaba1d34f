//! A follow-up: the same questions again, with only the options that led.

use serde_json::{Map, Value};

use super::{NONE, describe::describe_in_full, heads::target_head, index_of};
use crate::screen::Screen;

const LEADERS: usize = 3;

/// The state and the questions of a follow-up to `answers`.
pub(crate) fn narrow(state: &Value, questions: &Value, answers: &Value, screen: &Screen) -> (Value, Value) {
    let mut narrowed: Map<String, Value> = questions.as_object().cloned().unwrap_or_default();
    for (name, question) in &mut narrowed {
        let Some(criteria) = question.get_mut("criteria").and_then(Value::as_object_mut) else { continue };
        let leaders = leaders(criteria, &answers[name]);
        criteria.retain(|key, _| key == NONE || leaders.contains(key));
    }
    let keys = |name: &str| -> Vec<String> {
        narrowed.get(name).and_then(|it| it["criteria"].as_object()).into_iter().flat_map(Map::keys).cloned().collect()
    };
    let operations = keys("operation");
    let heads: Vec<String> =
        operations.iter().map(|operation| target_head(operation)).chain(["target".into()]).collect();
    let rivals: Vec<String> = heads.iter().flat_map(|head| keys(head)).collect();
    let offers = |start: &str| operations.iter().any(|operation| operation.starts_with(start));
    narrowed.retain(|name, _| match name.split_once("_for_") {
        Some((_, key)) => rivals.iter().any(|rival| index_of(rival) == index_of(key)),
        None if name == "key" => offers("PRESS_KEY"),
        None if name == "drop_target" => offers("DRAG"),
        None if name == "scroll_target" => offers("SCROLL"),
        None => !name.ends_with("_target") || heads.contains(name),
    });
    let mut state = state.clone();
    state["rivals"] = rivals.iter().filter_map(|key| Some((key.clone(), tell_apart(screen, key)?))).collect();
    (state, narrowed.into())
}

/// The chosen option, and the likeliest of the others.
fn leaders(criteria: &Map<String, Value>, answer: &Value) -> Vec<String> {
    let weight = |key: &String| match answer["choice"] == **key {
        true => f64::INFINITY,
        false => answer["probabilities"][key].as_f64().unwrap_or_default(),
    };
    let mut keys: Vec<&String> = criteria.keys().filter(|key| *key != NONE).collect();
    keys.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
    keys.into_iter().take(LEADERS).cloned().collect()
}

/// All that is known of an element, which the first request had no room for.
fn tell_apart(screen: &Screen, key: &str) -> Option<Value> {
    let element = screen.element(index_of(key)?)?;
    let more = [&element.context.column, &element.hints.title, &element.hints.href];
    let more = more.into_iter().filter(|text| !text.is_empty()).map(|text| super::describe::quote(text, 160));
    Some([describe_in_full(screen, element)].into_iter().chain(more).collect::<Vec<_>>().join(" · ").into())
}
