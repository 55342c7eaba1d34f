//! The embedded decider on simulated screens.

mod care;
mod columns;
mod conditions;
mod controls;
mod detours;
mod fields;
mod forms;
mod intents;
mod languages;
mod limits;
mod own_pages;
mod panes;
mod proofs;
mod records;
mod rows;
mod shelves;
mod sites;
mod stage;
mod tables;
mod widgets;
mod wordings;
