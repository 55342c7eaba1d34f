//! Dates as pages write them: "March 14, 1960", "14.03.1960", "1960年3月14日".

use std::fmt;

use super::words;
use crate::text::fold;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date {
    pub year: u32,
    pub month: u32,
    pub day: u32,
    /// The time of day, or 0 if none is given.
    pub seconds: u32,
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:04}-{:02}-{:02}", self.year, self.month, self.day)
    }
}

impl Date {
    fn new(year: u32, month: u32, day: u32, seconds: u32) -> Option<Self> {
        let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
        let days = match month {
            2 => 28 + u32::from(is_leap),
            4 | 6 | 9 | 11 => 30,
            1..=12 => 31,
            _ => 0,
        };
        (1..=days).contains(&day).then_some(Self { year, month, day, seconds })
    }
}

/// Whether a language such as `en-GB` puts the day before the month. Plain `en` is written both ways.
pub fn day_first(language: &str) -> Option<bool> {
    match language.to_ascii_lowercase().replace('_', "-").as_str() {
        "" | "en" | "en-ca" => None,
        "en-us" => Some(false),
        other => (!["ja", "zh", "ko"].iter().any(|eastern| other.starts_with(eastern))).then_some(true),
    }
}

pub fn month_named(word: &String) -> Option<u32> {
    words::groups("month.").find(|group| words::is_word(group.name, word))?.name["month.".len()..].parse().ok()
}

/// The text without its times of day and their zones, and the first of those times in seconds.
fn without_time(folded: &str) -> (String, u32) {
    let is_digit = |c: char| c.is_ascii_digit();
    let colon = folded
        .match_indices(':')
        .map(|(at, _)| at)
        .find(|&at| folded[..at].ends_with(is_digit) && folded[at + 1..].starts_with(is_digit));
    let noon = [" a.m", " p.m", " am", " pm"]
        .iter()
        .filter_map(|half| folded.find(half))
        .find(|&at| folded[..at].ends_with(is_digit));
    let Some(at) = colon.or(noon) else { return (folded.to_owned(), 0) };
    let start = folded[..at].trim_end_matches(is_digit).len();
    let end = folded[start..]
        .find(|c: char| !is_digit(c) && !":.+-".contains(c))
        .map_or(folded.len(), |length| start + length);
    let mut parts = folded[start..end].split([':', '.', '+', '-']).map(|part| part.parse::<u32>().unwrap_or(0).min(99));
    let (mut hour, minute, second) = (parts.next().unwrap_or(0), parts.next().unwrap_or(0), parts.next().unwrap_or(0));
    let mut rest = folded[end..].trim_start();
    if let Some(half) = ["a.m", "p.m", "am", "pm"].iter().find(|half| rest.starts_with(**half)) {
        hour = hour % 12 + if half.starts_with('p') { 12 } else { 0 };
        rest = &rest[half.len()..];
    }
    let zone = rest.trim_start_matches(['.', ' ']).trim_start_matches("gmt").trim_start_matches("utc");
    if let Some(offset) = zone.strip_prefix(['+', '-']) {
        rest = offset.trim_start_matches(|c: char| is_digit(c) || c == ':');
    }
    (format!("{} {rest}", &folded[..start]), hour * 3_600 + minute * 60 + second)
}

/// The dates that the text could be: with the day before the month, and after it. Mostly they are the same.
fn readings(text: &str) -> Option<(Option<Date>, Option<Date>)> {
    let (text, seconds) = (text.len() <= 120).then(|| without_time(&fold(text)))?;
    let digits: Vec<&str> = text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty()).collect();
    let number = |run: &str, most: usize| run.parse::<u32>().ok().filter(|_| run.len() <= most);
    let date = |year: &str, month, day| {
        Date::new(number(year, 4).filter(|_| year.len() == 4)?, month?, number(day, 2)?, seconds)
    };
    let both = |date: Option<Date>| Some((date, date));
    match digits[..] {
        [first, second] => {
            let names = text.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 2);
            // "mar" is also Tuesday in several languages, and a weekday comes first.
            let month = names.filter_map(|word| month_named(&word.to_owned())).next_back();
            both(date(second, month, first).or_else(|| date(first, month, second)))
        }
        [year, month, day] if year.len() == 4 => {
            let is_joined = ["-", "/", ".", ". "].iter().any(|mark| text.contains(&[year, month, day].join(mark)));
            both(date(year, number(month, 2), day).filter(|_| is_joined || text.contains(['年', '년'])))
        }
        [first, second, year] => {
            let mark =
                ["-", "/", ".", ". "].into_iter().find(|mark| text.contains(&[first, second, year].join(mark)))?;
            let (day_first, month_first) = (date(year, number(second, 2), first), date(year, number(first, 2), second));
            Some((day_first, month_first.filter(|_| !mark.starts_with('.'))))
        }
        _ => None,
    }
}

/// Whether it is a date, even one that cannot be told from another.
pub fn looks_like(text: &str) -> bool {
    readings(text).is_some_and(|(first, second)| first.or(second).is_some())
}

/// Whether the day comes first, if the text can be read in only one way and so gives it away.
pub fn order_in(text: &str) -> Option<bool> {
    readings(text).filter(|(first, second)| first.is_some() != second.is_some()).map(|(first, _)| first.is_some())
}

/// `day_first` settles a text such as "03/04/2020". Without it, such a text is no date.
pub fn parse(text: &str, day_first: Option<bool>) -> Option<Date> {
    match readings(text)? {
        (Some(first), Some(second)) if first != second => Some(if day_first? { first } else { second }),
        (first, second) => first.or(second),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, language: &str) -> Option<String> {
        parse(text, day_first(language)).map(|date| date.to_string())
    }

    #[test]
    fn one_date_is_read_in_many_spellings() {
        for text in [
            "March 14, 1960",
            "Mar. 14th, 1960, 3 p.m.",
            "Monday, 14 March 1960 at 9:05 pm",
            "09:05, 14 March 1960",
            "14. März 1960",
            "14 de marzo de 1960",
            "14.03.1960",
            "3/14/1960",
            "1960-03-14T23:10:00.5+02:00",
            "1960-03-14 23:10:00 +0200 UTC",
            "1960/3/14",
            "1960年3月14日",
        ] {
            assert_eq!(read(text, "").as_deref(), Some("1960-03-14"), "{text}");
        }
    }

    #[test]
    fn the_language_settles_the_order_or_nothing_does() {
        let read = ["en-US", "en-GB", "fr", "en", ""].map(|language| read("03/04/2020", language).unwrap_or_default());
        assert_eq!(read, ["2020-03-04", "2020-04-03", "2020-04-03", "", ""]);
    }

    #[test]
    fn what_is_not_one_whole_date_is_none() {
        for text in
            ["March 1960", "March 14", "14/03/60", "2023-02-29", "2 days ago", "1 to 3 May 2020", "1.2.3", "4 of 2020"]
        {
            assert_eq!(read(text, "en-GB"), None, "{text}");
        }
    }
}
