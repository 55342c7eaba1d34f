//! The scores of an evaluation, as JSON and as a table.

use std::{collections::BTreeMap, fmt};

use jev_cu_core::{
    run::DeciderKind,
    systemone::Usage,
    text::{clip, tidy},
};
use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// It chose a right element, or chose none where none is right.
    Right,
    Wrong,
    Abstained,
    /// The decider could not be asked.
    Error,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Scored {
    pub name: String,
    pub goal: String,
    pub tags: Vec<String>,
    pub result: Verdict,
    pub expected: Vec<u32>,
    /// Whether a right element was among the candidates. `None` where nothing is right.
    pub offered: Option<bool>,
    pub target_index: Option<u32>,
    pub action: Option<String>,
    pub confidence: Option<f64>,
    pub message: String,
    pub latency_ms: f64,
    pub usage: Usage,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Tally {
    pub cases: usize,
    pub right: usize,
    pub wrong: usize,
    abstained: usize,
    pub errors: usize,
    /// The cases that have a right element, and those in which it was a candidate.
    answerable: usize,
    offered: usize,
    median_ms: f64,
    p95_ms: f64,
    usage: Usage,
}

impl Tally {
    /// `scores` is not empty.
    fn of(scores: &[&Scored]) -> Self {
        let count = |verdict| scores.iter().filter(|score| score.result == verdict).count();
        let mut latencies: Vec<f64> = scores.iter().map(|score| score.latency_ms).collect();
        latencies.sort_by(f64::total_cmp);
        let percentile = |rank: usize| latencies[(latencies.len() * rank).div_ceil(100) - 1];
        let mut usage = Usage::default();
        scores.iter().for_each(|score| usage += score.usage);
        Self {
            cases: scores.len(),
            right: count(Verdict::Right),
            wrong: count(Verdict::Wrong),
            abstained: count(Verdict::Abstained),
            errors: count(Verdict::Error),
            answerable: scores.iter().filter(|score| score.offered.is_some()).count(),
            offered: scores.iter().filter(|score| score.offered == Some(true)).count(),
            median_ms: percentile(50),
            p95_ms: percentile(95),
            usage,
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    decider: DeciderKind,
    /// Whether the embedded decider had the sentence model.
    sentence_model: bool,
    pub total: Tally,
    by_tag: BTreeMap<String, Tally>,
    cases: Vec<Scored>,
}

impl Report {
    pub fn new(decider: DeciderKind, has_model: bool, cases: Vec<Scored>) -> Self {
        let mut tagged: BTreeMap<&String, Vec<&Scored>> = BTreeMap::new();
        for case in &cases {
            case.tags.iter().for_each(|tag| tagged.entry(tag).or_default().push(case));
        }
        let by_tag = tagged.into_iter().map(|(tag, scores)| (tag.clone(), Tally::of(&scores))).collect();
        let total = Tally::of(&cases.iter().collect::<Vec<_>>());
        Self {
            decider,
            sentence_model: has_model && !matches!(decider, DeciderKind::Jev | DeciderKind::Chat),
            total,
            by_tag,
            cases,
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // Free text comes last in a row, since characters differ in width.
        writeln!(f, "result     chose  expected  offered  confidence       ms  case")?;
        for case in &self.cases {
            let or_dash = |text: Option<String>| text.unwrap_or_else(|| "-".into());
            let expected: Vec<String> = case.expected.iter().map(u32::to_string).collect();
            writeln!(
                f,
                "{:<9}  {:>5}  {:>8}  {:<7}  {:>10}  {:>7.1}  {}",
                format!("{:?}", case.result).to_lowercase(),
                or_dash(case.target_index.map(|index| index.to_string())),
                or_dash((!expected.is_empty()).then(|| clip(&expected.join(","), 8))),
                or_dash(case.offered.map(|offered| if offered { "yes" } else { "NO" }.into())),
                or_dash(case.confidence.map(|confidence| format!("{confidence:.2}"))),
                case.latency_ms,
                clip(&tidy(&format!("{}: {}", case.name, case.goal)), 80),
            )?;
            if matches!(case.result, Verdict::Wrong | Verdict::Error) {
                writeln!(f, "{:57}{}", "", tidy(&case.message))?;
            }
        }

        writeln!(f, "\ncases  right  wrong  abstained  errors  offered  median ms   p95 ms      cost")?;
        for (tag, tally) in
            self.by_tag.iter().map(|(tag, tally)| (tidy(tag), tally)).chain([("all".into(), &self.total)])
        {
            let Tally { cases, right, wrong, abstained, errors, median_ms, p95_ms, .. } = tally;
            let (offered, cost) =
                (format!("{}/{}", tally.offered, tally.answerable), format!("${:.5}", tally.usage.cost_usd));
            write!(f, "{cases:>5}  {right:>5}  {wrong:>5}  {abstained:>9}  {errors:>6}  {offered:>7}  ")?;
            writeln!(f, "{median_ms:>9.1}  {p95_ms:>7.1}  {cost:>8}  {tag}")?;
        }
        let means = match (self.decider, self.sentence_model) {
            (DeciderKind::Jev | DeciderKind::Chat, _) => "",
            (_, true) => ", with the sentence model",
            (_, false) => ", by words alone (see `jev-cu model pull`)",
        };
        write!(f, "\ndecider: {}{means}", format!("{:?}", self.decider).to_lowercase())
    }
}
