//! The gate: it judges every action before a driver may carry it out.
