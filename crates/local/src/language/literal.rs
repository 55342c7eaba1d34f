//! Numbers, dates and times as people write them.

use super::text::{Shape, Text, Word};

pub fn number(text: &str) -> Option<f64> {
    let grouped = text.split(',').skip(1).all(|group| group.split('.').next().is_some_and(|digits| digits.len() == 3));
    let plain = text.trim().replace(',', if grouped { "" } else { "." });
    plain.ends_with(|c: char| c.is_ascii_digit()).then(|| plain.parse().ok())?
}

/// "3rd" is 3.
pub(super) fn ordinal(word: &str) -> Option<i32> {
    ["st", "nd", "rd", "th"].iter().find_map(|ending| word.strip_suffix(ending)?.parse().ok())
}

fn whole(word: &Word) -> Option<i32> {
    if word.shape == Shape::Number { word.text.parse().ok() } else { ordinal(&word.text) }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date {
    pub year: Option<i32>,
    pub month: i32,
    pub day: i32,
    /// Written like 03/04/2027, and read with the month first.
    pub ambiguous: bool,
}

impl Date {
    /// The first date in `text`.
    pub fn within(text: &Text) -> Option<Self> {
        (0..text.words.len()).find_map(|at| Self::at(&text.words[at..])).map(|(date, _)| date)
    }

    /// The date that `words` begin with, and the number of its words.
    pub fn at(words: &[Word]) -> Option<(Self, usize)> {
        if let Some(day) = words.first().and_then(Word::day) {
            return Some((day, words.iter().take_while(|word| word.day() == Some(day)).count()));
        }
        let (date, length) = Self::in_figures(words).or_else(|| Self::in_words(words))?;
        ((1..=12).contains(&date.month) && (1..=31).contains(&date.day)).then_some((date, length))
    }

    fn in_figures(words: &[Word]) -> Option<(Self, usize)> {
        let [a, first, b, second, c, ..] = words else { return None };
        if !["/", "-"].contains(&first.text.as_str()) || first.text != second.text {
            return None;
        }
        let (year, month, day) = match (whole(a)?, whole(b)?, whole(c)?) {
            (year @ 1000.., month, day) => return Some((Self { year: Some(year), month, day, ambiguous: false }, 5)),
            (day @ 13.., month, year @ 1000..) | (month, day, year @ 1000..) => (year, month, day),
            _ => return None,
        };
        Some((Self { year: Some(year), month, day, ambiguous: day <= 12 && day != month }, 5))
    }

    /// A month's name with a day on either side, and perhaps a year.
    fn in_words(words: &[Word]) -> Option<(Self, usize)> {
        let (mut year, mut month, mut day, mut length) = (None, None, None, 0);
        for (at, word) in words.iter().enumerate().take(9) {
            match (word.month(), whole(word)) {
                (Some(named), _) if month.is_none_or(|month| month == named) => month = Some(named),
                (None, Some(number @ 1000..)) if year.is_none() => year = Some(number),
                (None, Some(number @ 1..=31)) if day.is_none() => day = Some(number),
                _ if at > 0 && word.shape == Shape::Cjk && word.means("datepart") => {}
                // "Feb. 14"
                _ if word.text == "."
                    && at > 0
                    && words[at - 1].month().is_some()
                    && words[at - 1].text.len() <= 4
                    && day.is_none() =>
                {
                    continue;
                }
                _ if at > 0 && (word.shape == Shape::Pause || word.means("datepart")) => continue,
                _ => break,
            }
            length = at + 1;
        }
        Some((Self { year, month: month?, day: day?, ambiguous: false }, length))
    }

    /// The date that all of the goal's `words` say, if it is counted from today.
    pub fn from_today(words: &[Word]) -> Option<Self> {
        let day = words.iter().find_map(Word::day)?;
        words.iter().all(|word| word.day() == Some(day) || word.weight() == 0.0).then_some(day)
    }

    /// The date so many days after 1 January 1970.
    pub fn of_day(mut days: i64) -> Self {
        // The calendar repeats every 400 years.
        let (mut year, mut month) = (1970 + 400 * days.div_euclid(146_097) as i32, 1);
        days = days.rem_euclid(146_097);
        loop {
            let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
            let length =
                if month == 2 { 28 + i64::from(is_leap) } else { 31 - i64::from([4, 6, 9, 11].contains(&month)) };
            if days < length {
                return Self { year: Some(year), month, day: days as i32 + 1, ambiguous: false };
            }
            days -= length;
            (year, month) = if month == 12 { (year + 1, 1) } else { (year, month + 1) };
        }
    }

    pub fn agrees_with(self, other: Self) -> bool {
        (self.month, self.day) == (other.month, other.day) && self.year.zip(other.year).is_none_or(|(a, b)| a == b)
    }

    /// Written after a pattern such as `DD/MM/YYYY`.
    pub fn written_as(self, pattern: &str) -> Option<String> {
        let pattern = pattern.trim().to_ascii_lowercase();
        let written = pattern
            .replace("yyyy", &format!("{:04}", self.year?))
            .replace("mm", &format!("{:02}", self.month))
            .replace("dd", &format!("{:02}", self.day));
        (written.len() == 10 && !written.contains(char::is_alphabetic) && written != pattern).then_some(written)
    }
}

/// The time that `words` begin with as `HH:MM`, and the number of its words.
pub fn clock_time(words: &[Word]) -> Option<(String, usize)> {
    let (mut written, mut length) = (String::new(), 0);
    for word in words.iter().take(4) {
        let fits = word.text.starts_with(|c: char| c.is_ascii_digit()) && (length == 0 || written.ends_with(':'));
        if !(fits || (length == 1 && word.text == ":") || (length > 0 && ["am", "pm"].contains(&word.text.as_str()))) {
            break;
        }
        written.push_str(&word.text);
        length += 1;
    }
    let digits = written.trim_end_matches(['a', 'p', 'm']);
    let (hour, minute) = digits.split_once(':').or((digits != written).then_some((digits, "0")))?;
    let (hour, minute): (u8, u8) = (hour.parse().ok()?, minute.parse().ok()?);
    let hour = match &written[digits.len()..] {
        "am" => hour % 12,
        "pm" => hour % 12 + 12,
        "" => hour,
        _ => return None,
    };
    (hour < 24 && minute < 60).then(|| (format!("{hour:02}:{minute:02}"), length))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_are_read_in_the_usual_orders() {
        for written in ["2027-03-14", "03/14/2027", "14/3/2027", "March 14th, 2027", "14 Mar 2027", "2027年3月14日"]
        {
            let date = Date::within(&Text::new(written)).expect(written);
            assert_eq!(date.written_as("DD.MM.YYYY").as_deref(), Some("14.03.2027"), "{written}");
        }
        assert_eq!(Date::within(&Text::new("503-555-0142")), None);
    }

    #[test]
    fn times_are_read_on_both_clocks() {
        for (written, time) in [("3:05 PM", "15:05"), ("12am", "00:00"), ("18:30", "18:30")] {
            assert_eq!(clock_time(&Text::new(written).words).expect(written).0, time);
        }
        assert_eq!(clock_time(&Text::new("18 people").words), None);
    }
}
