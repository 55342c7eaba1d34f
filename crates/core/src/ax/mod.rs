//! Accessibility text, as Codex prints it.
