//! A thread for system calls that block, so that one that hangs cannot hang the run.

use std::{sync::mpsc, thread};

use tokio::{sync::oneshot, time::timeout};

use crate::platform::{Fault, PATIENCE};

type Job = Box<dyn FnOnce() + Send>;

/// It is not one of tokio's blocking threads, because a runtime waits for those when it ends.
pub struct Worker(mpsc::Sender<Job>);

impl Worker {
    pub fn start() -> Self {
        let (jobs, queue) = mpsc::channel::<Job>();
        thread::spawn(move || queue.into_iter().for_each(|job| job()));
        Self(jobs)
    }

    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Result<T, Fault> + Send + 'static,
    ) -> Result<T, Fault> {
        let (reply, result) = oneshot::channel();
        let job = move || {
            // Input that nobody waits for any more must not be sent late.
            if !reply.is_closed() {
                reply.send(job()).ok();
            }
        };
        self.0.send(Box::new(job)).ok();
        let stopped = |_| Fault::Unavailable("The system's accessibility library failed. Try again.".into());
        timeout(PATIENCE, result).await.map_err(|_| Fault::Hung)?.map_err(stopped)?
    }
}
