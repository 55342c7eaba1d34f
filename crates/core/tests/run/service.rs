//! The System One client: retries, error shapes, settings and cost.

use jev_cu_core::{
    effect::Reply,
    http::HttpResponse,
    run::{Outcome, Status},
    systemone::Service,
};
use serde_json::json;

use crate::world::*;

/// The outcome, and the pauses between attempts.
fn against(reply: impl Fn() -> Reply + 'static) -> (Outcome, Vec<f64>) {
    let mut world = World { server: Box::new(move |_, _| reply()), ..World::new(page(vec![button(1, "Go")]), vec![]) };
    let outcome = world.run(task("go"));
    assert!(!world.trace().contains(KEY));
    (outcome, world.requests.windows(2).map(|pair| (pair[1].0 - pair[0].0 - LATENCY_MS).round()).collect())
}

#[test]
fn passing_faults_are_tried_twice_more_with_backoff() {
    let dropped = || Reply::Failed("connection reset".into());
    for (outcome, pauses) in
        [against(|| http(408, "")), against(|| http(429, "")), against(|| http(529, "")), against(dropped)]
    {
        assert_eq!((outcome.status, pauses.len()), (Status::Error, 2));
        assert!((375.0..=500.0).contains(&pauses[0]) && (750.0..=1000.0).contains(&pauses[1]), "{pauses:?}");
    }
}

#[test]
fn the_server_may_name_the_pause_up_to_a_minute() {
    let first_pause = |headers: &'static [(&str, &str)]| {
        let headers = || headers.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        against(move || Reply::Http(HttpResponse { status: 429, headers: headers(), body: String::new() })).1[0]
    };
    assert_eq!(first_pause(&[("retry-after", "3")]), 3_000.0);
    assert_eq!(first_pause(&[("retry-after", "3"), ("retry-after-ms", "20")]), 20.0);
    // The run starts at 08:00:00, and its first reply comes 110 ms later.
    assert_eq!(first_pause(&[("retry-after", "Fri, 15 Jan 2027 08:00:05 GMT")]), 4_890.0);
    assert!(first_pause(&[("retry-after", "3600")]) <= 500.0);
}

#[test]
fn every_error_shape_is_told_at_once_without_what_it_echoes() {
    let invalid =
        json!({ "detail": [{ "loc": ["body", "model"], "msg": "Field required", "input": { "text": "ECHO" } }] });
    for (status, body, said) in [
        (400, json!({ "detail": "Too many choices." }).to_string(), "Too many choices."),
        (400, json!({ "detail": { "error_type": "max_tokens_exceeded" } }).to_string(), "max_tokens_exceeded"),
        (401, json!({ "detail": { "message": format!("Bad key {KEY}") } }).to_string(), "Bad key"),
        (402, json!({ "error": { "message": "No credit" } }).to_string(), "No credit"),
        (404, json!({ "message": "Nothing here" }).to_string(), "Nothing here"),
        (413, "too large".into(), "too large"),
        (422, invalid.to_string(), "body.model: Field required"),
        (200, json!({ "error": "Upstream failed" }).to_string(), "Upstream failed"),
        (200, "<html>ECHO</html>".into(), "no answer"),
        (200, " ".repeat(4 * 1024 * 1024 + 1), "4 MB"),
    ] {
        let (outcome, pauses) = against(move || http(status, &body));
        assert_eq!((outcome.status, pauses.len()), (Status::Error, 0));
        assert!(
            outcome.message.contains(said) && !outcome.message.contains("ECHO") && !outcome.message.contains(KEY),
            "{}",
            outcome.message
        );
    }
}

#[test]
fn tokens_and_cost_add_up() {
    let usage = World::new(page(vec![button(1, "Go")]), vec![click(1), done()]).run(task("go")).usage;
    assert_eq!((usage.requests, usage.input_tokens, usage.output_tokens), (2, 2_000, 14));
    assert!((usage.cost_usd - 0.000_084).abs() < 1e-12);
}

#[test]
fn each_key_goes_only_to_its_own_service() {
    let service = |settings: &[(&str, &str)]| {
        let setting = |name: &str| settings.iter().find(|(set, _)| *set == name).map(|(_, value)| (*value).to_owned());
        let Service { endpoint, api_key, model, .. } = Service::from_settings(setting).unwrap();
        format!("{endpoint} [{api_key}] {model}")
    };
    let (own, routed) = (("TYPESAFE_API_KEY", "own"), ("OPENROUTER_API_KEY", "routed"));
    assert_eq!(service(&[own, routed]), "https://api.typesafe.ai/v1/systemone [own] jev-latest");
    assert_eq!(service(&[routed]), "https://openrouter.ai/api/v1/systemone [routed] ~typesafe/jev-latest");
    assert_eq!(
        service(&[routed, ("TYPESAFE_BASE_URL", "http://localhost:11434//")]),
        "http://localhost:11434/v1/systemone [] jev-latest"
    );
}
