//! The DevTools driver. It does no I/O of its own, so it runs natively, in an extension and over a Playwright page.

mod transport;

pub use transport::{Event, Listener, Reply, Transport};
