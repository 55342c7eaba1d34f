//! The engine's JSON interface for WebAssembly hosts. wasm2js turns the same code into plain JavaScript.
#![cfg(target_arch = "wasm32")]

#[cfg(feature = "web")]
mod http;
#[cfg(feature = "web")]
mod page;
#[cfg(all(test, feature = "web"))]
mod tests;

use jev_cu_local::Local;
use wasm_bindgen::prelude::*;

/// Makes a panic an `Error` with its message, instead of a bare trap. Call it once, first.
#[wasm_bindgen(js_name = reportPanics)]
pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        wasm_bindgen::throw_val(js_sys::Error::new(&jev_cu_engine::panic_message(&panic.to_string())).into())
    }));
}

#[wasm_bindgen]
pub fn call(request: &str) -> Result<String, JsError> {
    Ok(jev_cu_engine::call(request)?)
}

#[wasm_bindgen]
pub struct Job(jev_cu_engine::Job);

#[wasm_bindgen]
impl Job {
    #[wasm_bindgen(constructor)]
    pub fn new(request: &str, now: f64) -> Result<Self, JsError> {
        Ok(Self(jev_cu_engine::Job::new(request, now, Local::new)?))
    }

    pub fn poll(&mut self) -> Option<String> {
        self.0.poll()
    }

    pub fn feed(&mut self, input: &str, now: f64) -> Result<(), JsError> {
        Ok(self.0.feed(input, now)?)
    }
}
