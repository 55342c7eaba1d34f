//! Finds dates that are counted from today, such as "tomorrow", "next Friday" and "in 3 days".

use crate::language::{Cue, Date, Tag, Text, Word};

/// Tags the words of each such date with the day that they mean. `today` is in days since 1970.
pub fn mark(text: &mut Text, today: i64) {
    let mut at = 0;
    while at < text.words.len() {
        let (before, rest) = text.words.split_at(at);
        let rest = &rest[..rest.iter().take(8).take_while(|word| word.quote.is_none()).count()];
        let found = named(rest).or_else(|| weekday(before.last(), rest, today)).or_else(|| counted(rest));
        let Some((ahead, length)) = found else {
            at += 1;
            continue;
        };
        let day = Tag::Day(Date::of_day(today + ahead));
        text.words[at..at + length].iter_mut().for_each(|word| word.tags.push(day));
        at += length;
    }
}

/// How many days ahead a date lies, and how many words it takes.
type Found = Option<(i64, usize)>;

/// How many words at the start of `words` mean the concept.
fn run_of(words: &[Word], concept: &str) -> usize {
    words.iter().take_while(|word| word.means(concept)).count()
}

fn named(words: &[Word]) -> Found {
    let word = words.first()?;
    let ahead = word.find(|tag| if let Tag::Ahead(days) = tag { Some(days) } else { None })?;
    Some((ahead.into(), word.unit.len().min(words.len())))
}

/// "Friday" and "next Friday" are the first Friday after today. "This Friday" may be today.
fn weekday(before: Option<&Word>, words: &[Word], today: i64) -> Found {
    let is_this = words.first()?.means("this");
    let lead = usize::from(is_this || words[0].means("next"));
    let weekday = words.get(lead)?.weekday()?;
    let after = &words[lead + 1..];
    // A bare weekday is a date only after a preposition. "Friday 5 March" and "Friday next week" are other days.
    let is_qualified = lead == 0 && before.is_none_or(|word| word.link().is_none())
        || after.first().is_some_and(|word| word.ordinal().is_some())
        || after.iter().take(3).any(|word| word.means("week") || word.month().is_some());
    // 1 January 1970 was a Thursday, which is weekday 4.
    let ahead = (i64::from(weekday) - today - 4).rem_euclid(7);
    (!is_qualified).then(|| (if ahead == 0 && !is_this { 7 } else { ahead }, lead + 1 + run_of(after, "next")))
}

/// "In 3 days", "a week ago" and "2 weeks from now". A bare "3 days" is a duration, not a date.
fn counted(words: &[Word]) -> Found {
    let lead = run_of(words, "hence").max(run_of(words, "ago"));
    let [count, unit, after @ ..] = &words[lead..] else { return None };
    let count = if count.has(Cue::Any) { 1.0 } else { count.number().filter(|it| it.fract() == 0.0 && *it < 1e4)? };
    let (_, days) = [("day", 1), ("week", 7)].into_iter().find(|(name, _)| unit.means(name))?;
    let length = lead + 2 + if lead == 0 { run_of(after, "ago").max(run_of(after, "fromnow")) } else { 0 };
    let is_past = words[..length].iter().any(|word| word.means("ago"));
    (length > 2).then_some((count as i64 * if is_past { -days } else { days }, length))
}
