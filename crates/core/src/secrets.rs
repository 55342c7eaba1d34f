//! Keeps the secrets of a run out of everything that is sent, shown or stored.
