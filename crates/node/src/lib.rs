//! The engine's JSON interface for Node, with the native drivers and the command line.
//!
//! Every export catches panics: one that unwound into Node would end the process.

mod driver;

use std::ffi::OsString;

pub use driver::NativeDriver;
use napi::{Error, Result};
use napi_derive::napi;

fn thrown(error: impl ToString) -> Error {
    Error::from_reason(error.to_string())
}

#[napi(catch_unwind)]
pub fn call(request: String) -> Result<String> {
    jev_cu_engine::call(&request).map_err(thrown)
}

/// `None` once it is freed.
#[napi]
pub struct Job(Option<jev_cu_engine::Job>);

#[napi]
impl Job {
    #[napi(constructor, catch_unwind)]
    pub fn new(request: String, now: f64) -> Result<Self> {
        let job = jev_cu_engine::Job::new(&request, now, jev_cu_native::model::local_decider).map_err(thrown)?;
        Ok(Self(Some(job)))
    }

    #[napi(catch_unwind)]
    pub fn poll(&mut self) -> Option<String> {
        self.0.as_mut()?.poll()
    }

    #[napi(catch_unwind)]
    pub fn feed(&mut self, input: String, now: f64) -> Result<()> {
        self.0.as_mut().map_or(Ok(()), |job| job.feed(&input, now).map_err(thrown))
    }

    #[napi(catch_unwind)]
    pub fn free(&mut self) {
        self.0 = None;
    }
}

/// Runs the command line to its end, and gives the exit code.
#[napi(catch_unwind)]
pub fn cli(args: Vec<String>) -> u8 {
    jev_cu::main(["jev-cu".to_owned()].into_iter().chain(args).map(OsString::from).collect())
}
