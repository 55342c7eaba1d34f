//! The embedded decider: it needs no key and no network.
