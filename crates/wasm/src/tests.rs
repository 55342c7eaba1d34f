//! Run by `wasm-pack test --node`.
#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

use serde_json::{Value, json};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use wasm_bindgen_test::wasm_bindgen_test;
use web_sys::AbortSignal;

use crate::{Job, call, http::post, page::PageDriver};

const TAB: &str = include_str!("../../../fixtures/ax/tab-library.txt");

#[wasm_bindgen(inline_js = r#"
export async function echoOnce(status) {
  const server = process.getBuiltinModule("node:http").createServer(async (request, response) => {
    const { method, headers } = request;
    const body = Buffer.concat(await request.toArray()).toString();
    response.writeHead(status, { connection: "close", location: "/elsewhere" });
    response.end(JSON.stringify({ method, key: headers.authorization, body }));
    server.close();
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return `http://127.0.0.1:${server.address().port}/`;
}
export function thrownBy(work) { try { work(); } catch (error) { return error; } }
export const signal = () => new AbortController().signal;
"#)]
extern "C" {
    #[wasm_bindgen(js_name = echoOnce)]
    async fn echo_once(status: u16) -> JsValue;
    fn signal() -> AbortSignal;
    #[wasm_bindgen(js_name = thrownBy)]
    fn thrown_by(work: &dyn Fn()) -> js_sys::Error;
}

fn value(json: &str) -> Value {
    serde_json::from_str(json).unwrap()
}

async fn echoed(status: u16) -> web_sys::Response {
    let url = echo_once(status).await.as_string();
    let request = json!({ "url": url, "headers": { "Authorization": "Bearer k" }, "body": "计算器" });
    post(js_sys::JSON::parse(&request.to_string()).unwrap(), signal()).await.unwrap()
}

#[wasm_bindgen_test]
async fn a_request_carries_its_headers_and_body() {
    let text = JsFuture::from(echoed(200).await.text().unwrap()).await.unwrap();
    assert_eq!(value(&text.as_string().unwrap()), json!({ "method": "POST", "key": "Bearer k", "body": "计算器" }));
}

#[wasm_bindgen_test]
async fn a_redirect_is_not_followed() {
    assert_eq!(echoed(307).await.status(), 307);
}

#[wasm_bindgen_test]
fn functions_answer_or_fail_with_an_error() {
    let elements = value(&call(&json!({ "function": "parseAX", "text": TAB }).to_string()).unwrap());
    assert_eq!((&elements[6]["index"], &elements[6]["label"]), (&json!(11), &json!("Renew")));
    let error = JsValue::from(call(r#"{"function": "parseAX", "text": 7}"#).unwrap_err());
    assert!(error.dyn_into::<js_sys::Error>().unwrap().message().includes("`text`", 0));
}

#[wasm_bindgen_test]
fn a_run_previews_the_embedded_deciders_choice() {
    let mut job = Job::new(r#"{"run": {"goal": "click Search", "appName": "Google Chrome"}}"#, 0.0).unwrap();
    let outcome = loop {
        let Value::Object(command) = value(&job.poll().unwrap()) else { panic!("not a command") };
        let reply = match command["effect"]["type"].as_str().unwrap() {
            "finish" => break command["effect"]["outcome"].clone(),
            "observe" => json!({ "type": "text", "value": TAB }),
            _ => json!({ "type": "done" }),
        };
        job.feed(&json!({ "id": command["id"], "reply": reply }).to_string(), 1.0).unwrap();
    };
    assert_eq!((&outcome["status"], &outcome["planned"]["targetIndex"]), (&json!("dry_run"), &json!(13)));
}

#[wasm_bindgen_test]
fn the_page_driver_speaks_devtools_to_its_session() {
    let mut driver = PageDriver::new("tab".into(), 0.0);
    let open = json!({ "type": "start", "call": { "method": "open", "place": "current", "scope": {} } });
    let outputs = value(&driver.advance(&open.to_string(), 0.0).unwrap());
    assert!(outputs.as_array().unwrap().iter().any(|out| out["method"] == "Page.enable" && out["session"] == "tab"));
}

#[wasm_bindgen_test]
fn a_panic_is_thrown_as_an_error_and_the_engine_goes_on() {
    crate::report_panics();
    assert!(thrown_by(&|| panic!("on purpose")).message().includes("on purpose", 0));
    assert_eq!(call(r#"{"function": "sanitizeLabel", "text": " a "}"#).unwrap(), r#""a""#);
}
