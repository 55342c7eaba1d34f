//! One limit on model requests, for all jobs.

use std::{cell::Cell, time::Duration};

use tokio::{
    sync::Mutex,
    time::{Instant, sleep_until},
};

/// The job that was refused also waits as long as the service asked.
const PAUSE_AFTER_REFUSAL: Duration = Duration::from_secs(1);

pub struct RateLimit {
    gap: Duration,
    next_turn: Cell<Instant>,
    /// Jobs are served in the order that they came.
    queue: Mutex<()>,
}

impl RateLimit {
    pub fn per_minute(requests: u32) -> Self {
        let gap = Duration::from_secs(60) / requests.max(1);
        Self { gap, next_turn: Cell::new(Instant::now()), queue: Mutex::new(()) }
    }

    pub async fn take_turn(&self) {
        let _first_in_line = self.queue.lock().await;
        while Instant::now() < self.next_turn.get() {
            sleep_until(self.next_turn.get()).await;
        }
        self.next_turn.set(Instant::now() + self.gap);
    }

    /// Holds every job back, because the service has said that it is asked too much.
    pub fn back_off(&self) {
        self.next_turn.update(|turn| turn.max(Instant::now() + PAUSE_AFTER_REFUSAL));
    }
}

#[cfg(test)]
mod tests {
    use futures::future::join_all;

    use super::*;

    #[tokio::test]
    async fn jobs_take_turns_and_a_refusal_holds_back_those_already_waiting() {
        let (start, limit) = (Instant::now(), &RateLimit::per_minute(600));
        let job = async |number| {
            limit.take_turn().await;
            if number == 1 {
                limit.back_off();
            }
            start.elapsed().as_millis()
        };
        let served = join_all((0..4).map(job)).await;
        assert!(served.iter().zip([0, 100, 1100, 1200]).all(|(at, earliest)| *at >= earliest), "{served:?}");
    }
}
