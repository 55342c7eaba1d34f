//! The one interface that JavaScript sees, whichever build of the core it loads: JSON text in, JSON text out.
//!
//! `call` serves the functions that answer at once. A `Job` is work that needs its host: a run, or a request to Jev.

mod driving;
mod functions;
mod job;
mod options;

use serde::de::DeserializeOwned;
use serde_json::Value;

pub use driving::DriverCall;
pub use functions::call;
pub use jev_cu_core::Error;
pub use job::Job;

/// What JavaScript is told of a panic.
pub fn panic_message(cause: &str) -> String {
    format!("jev-cu met a bug of its own; please report it. {cause}")
}

fn parse(json: &str) -> Result<Value, Error> {
    serde_json::from_str(json).map_err(|error| Error(format!("The input cannot be read: {error}.")))
}

/// Reads a value that a caller passed, and names it if it is wrong.
fn read<T: DeserializeOwned>(name: &str, value: Value) -> Result<T, Error> {
    let explain = |error: String| Error(format!("`{name}` is not valid: {}.", error.trim_end_matches('.')));
    serde_json::from_value(value).map_err(|error| explain(error.to_string()))
}

/// An object of named arguments. One that is null counts as left out.
struct Arguments(Value);

impl Arguments {
    fn raw(&mut self, name: &str) -> Value {
        self.0.as_object_mut().and_then(|all| all.swap_remove(name)).unwrap_or_default()
    }

    fn optional<T: DeserializeOwned>(&mut self, name: &str) -> Result<Option<T>, Error> {
        Some(self.raw(name)).filter(|value| !value.is_null()).map(|value| read(name, value)).transpose()
    }

    fn or_default<T: DeserializeOwned + Default>(&mut self, name: &str) -> Result<T, Error> {
        Ok(self.optional(name)?.unwrap_or_default())
    }

    /// Replaces `setting` if the argument was given.
    fn set<T: DeserializeOwned>(&mut self, name: &str, setting: &mut T) -> Result<(), Error> {
        if let Some(value) = self.optional(name)? {
            *setting = value;
        }
        Ok(())
    }

    /// A misspelt option must not pass for one that was obeyed.
    fn refuse_the_rest(&self, owner: &str) -> Result<(), Error> {
        match self.0.as_object().and_then(|rest| rest.keys().next()) {
            Some(name) => Err(Error(format!("{owner} has no option `{name}`. Check its spelling."))),
            None => Ok(()),
        }
    }
}
