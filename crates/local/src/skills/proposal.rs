//! Lets several skills propose a move, and takes the one that the scorer rates highest.

use crate::{
    records::Features,
    work::{Next, Work, sure},
};

/// A way to go on with the clause, under the name of its weight in data/weights-literal.txt.
pub type Skill<'s, 'a> = (&'static str, &'s dyn Fn(&mut Work<'a>) -> Option<Next>);

/// `confidence` is the skill's own, and `share` is how much of what is left of the clause the move accounts for.
fn score(skill: &'static str, confidence: f32, share: f32) -> f32 {
    Features::of(skill).with("step.confidence", confidence).with("step.share", share).score()
}

/// The best proposal. Each skill works on its own copy of the progress, and only the winner's is kept.
pub fn best<'a>(work: &mut Work<'a>, skills: &[Skill<'_, 'a>]) -> Option<Next> {
    let before = work.progress.clone();
    let open = work.open(&work.clause().span.clone().collect::<Vec<_>>());
    let mut skills: Vec<_> = skills.iter().map(|&(name, skill)| (score(name, 1.0, 1.0), name, skill)).collect();
    skills.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (mut best, mut best_score) = (None, f32::MIN);
    for (ceiling, name, skill) in skills {
        // A skill that cannot win is not asked, which spares the sentence model most decisions.
        if ceiling <= best_score {
            break;
        }
        let next = skill(work);
        let after = std::mem::replace(&mut work.progress, before.clone());
        let Some(next) = next else { continue };
        let confidence = match &next {
            Next::Act(decision) => decision.confidence.unwrap_or_default() as f32,
            _ => sure::NAMED,
        };
        let is_used =
            |id: &&usize| after.spent.contains(*id) || after.fills.iter().any(|fill| fill.words.contains(*id));
        let rating = score(name, confidence, open.iter().filter(is_used).count() as f32 / open.len().max(1) as f32);
        if rating > best_score {
            (best, best_score) = (Some((next, after)), rating);
        }
    }
    let (next, after) = best?;
    work.progress = after;
    Some(next)
}
