//! Finding, launching and attaching to a Chromium.
