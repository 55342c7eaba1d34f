//! How the loop of a run is left.

use super::Status;

/// Every way out of the loop, success too.
pub(super) struct Ending {
    pub status: Status,
    pub message: String,
    pub resumable: bool,
}

impl Ending {
    pub fn new(status: Status, message: impl Into<String>) -> Self {
        Self {
            status,
            message: message.into(),
            resumable: matches!(status, Status::Confirm | Status::Escalate | Status::MaxSteps),
        }
    }

    pub fn error(message: impl Into<String>) -> Self {
        Self::new(Status::Error, message)
    }

    pub fn escalate(message: impl Into<String>) -> Self {
        Self::new(Status::Escalate, message)
    }

    pub fn out_of_time() -> Self {
        Self { resumable: true, ..Self::new(Status::Stop, "The time ran out. Resume the run, or allow it more time.") }
    }
}

pub(super) type Step<T = ()> = Result<T, Ending>;
