//! Memory: runs that are kept under their start and their goal, to be replayed with new values.
//!
//! An entry is one JSON file, named by its key. The hosts only read and write the files.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{
    decision::{Known, KnownKind},
    replay::{Replay, Swaps, stands_in},
    text::{fold, tidy, words},
};

const FORMAT: u32 = 1;
/// A larger entry is neither written nor read.
pub const ENTRY_BYTES: usize = 256 * 1024;
/// Past this many entries in a folder, those that were written longest ago go.
pub(crate) const MOST_ENTRIES: usize = 1_000;

/// A goal with one of these words means something else on another day.
const DAY_WORDS: [&str; 22] = [
    "today",
    "tomorrow",
    "yesterday",
    "tonight",
    "week",
    "month",
    "year",
    "days",
    "monday",
    "tuesday",
    "wednesday",
    "thursday",
    "friday",
    "saturday",
    "sunday",
    "heute",
    "morgen",
    "hoy",
    "manana",
    "demain",
    "hui",
    "明日",
];
/// A goal with one of these words picks a record by its place in a list.
const PLACE_WORDS: [&str; 14] = [
    "first", "second", "third", "last", "top", "next", "most", "least", "best", "erste", "letzte", "primer", "premier",
    "最初",
];
/// A goal with one of these words does something else when the data is different.
const CONDITION_WORDS: [&str; 7] = ["if", "unless", "each", "every", "all", "wenn", "alle"];

/// What `jev-cu memory` shows of an entry.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub format: u32,
    /// The first address or the app, and the goal, each with `{name}` in place of a value.
    pub start: String,
    pub goal: String,
    /// Milliseconds since 1970.
    pub kept_at: f64,
}

impl Summary {
    /// `None` for a damaged entry, or one of a later release.
    pub fn read(stored: &str) -> Option<Self> {
        serde_json::from_str(stored.trim_start_matches('\u{feff}')).ok().filter(|it: &Self| it.format == FORMAT)
    }
}

#[derive(Serialize, Deserialize)]
struct Entry {
    #[serde(flatten)]
    summary: Summary,
    /// The values that the recording was made with. A secret is only a name.
    known: Vec<Known>,
    recording: Replay,
}

/// What a run is about, with its values taken out.
pub(crate) struct Subject {
    start: String,
    goal: String,
    known: Vec<Known>,
    /// Set if the goal speaks of a day relative to this one.
    day: Option<i64>,
}

impl Subject {
    pub fn new(start: &str, goal: &str, known: &[Known], today: i64) -> Self {
        let mut blanks = Swaps::default();
        known.iter().for_each(|known| blanks.add(&known.text, &format!("{{{}}}", known.name)));
        let goal = tidy(&blanks.apply(goal));
        let day = has_word(&goal, |word| DAY_WORDS.iter().any(|day| word.starts_with(day))).then_some(today);
        // The whole address counts: the same words on another record's page are another job.
        Self { start: start.to_owned(), goal, known: known.to_vec(), day }
    }

    pub fn key(&self) -> String {
        let names: Vec<_> = self.known.iter().map(|known| (known.kind, &known.name)).collect();
        let all = serde_json::json!([self.start, self.goal, names, self.day]);
        Sha256::digest(all.to_string()).iter().take(8).map(|byte| format!("{byte:02x}")).collect()
    }

    /// The text to store. `None` if repeating the run could do something else than the goal asks.
    pub fn entry(&self, recording: Replay, now: f64) -> Option<String> {
        let is_conditional = has_word(&self.goal, |word| CONDITION_WORDS.contains(&word));
        if is_conditional || !recording.types_only_what_was_given(&self.goal, &self.known, self.day.is_some()) {
            return None;
        }
        let summary =
            Summary { format: FORMAT, start: self.start.clone(), goal: self.goal.clone(), kept_at: now.round() };
        let entry = serde_json::to_string(&Entry { summary, known: self.known.clone(), recording }).ok()?;
        (entry.len() <= ENTRY_BYTES).then_some(entry)
    }

    /// The replay of a stored entry with this run's values. A damaged entry is a miss, and so is one that does not
    /// show where each value belongs.
    pub fn recall(&self, stored: &str) -> Option<Replay> {
        let Entry { summary, known, recording: mut replay } =
            serde_json::from_str(Some(stored.trim_start_matches('\u{feff}')).filter(|it| it.len() <= ENTRY_BYTES)?)
                .ok()?;
        if (summary.format, &summary.start, &summary.goal) != (FORMAT, &self.start, &self.goal) {
            return None;
        }
        let texts = self.known.iter().filter(|now| matches!(now.kind, KnownKind::Value | KnownKind::Quote));
        let pairs = texts.map(|now| Some((known.iter().find(|then| then.name == now.name)?, now.text.as_str())));
        let pairs: Vec<(&Known, &str)> = pairs.collect::<Option<_>>()?;
        if pairs.iter().any(|(then, now)| then.text != *now) && !self.places_every_value(&replay, &pairs) {
            return None;
        }
        for (then, now) in pairs.iter().filter(|(then, now)| then.text != *now) {
            replay.change(then, now);
        }
        known.iter().for_each(|then| replay.protect(&then.text));
        let is_superlative = |word: &str| word.len() > 5 && word.ends_with("est") && !word.ends_with("quest");
        let by_place =
            has_word(&self.goal, |word| is_superlative(word) || PLACE_WORDS.iter().any(|it| word.starts_with(it)));
        Some(replay.recalled(by_place))
    }

    /// Whether a recording can be trusted with new values. `pairs` has each recorded value and its text now.
    fn places_every_value(&self, recording: &Replay, pairs: &[(&Known, &str)]) -> bool {
        pairs.iter().all(|&(then, now)| {
            // If the goal names a value that no move used, the recorded record may simply have had it already.
            let matters = then.text != now || stands_in(&self.goal, &format!("{{{}}}", then.name));
            // Of two values that were equal, the recording does not tell which went where.
            let was_mixed_up = |(other, other_now): &(&Known, &str)| {
                fold(&other.text) == fold(&then.text) && fold(other_now) != fold(now)
            };
            (!matters || recording.uses(&then.name, &then.text)) && !pairs.iter().any(was_mixed_up)
        })
    }
}

fn has_word(goal: &str, test: impl Fn(&str) -> bool) -> bool {
    words(&fold(goal)).any(test)
}
