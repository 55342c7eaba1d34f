//! Comparing, splitting and shortening the text that people and screens write.

use unicode_normalization::UnicodeNormalization;

/// Characters that take no room on screen: they must not hide a word from a comparison.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{180e}' | '\u{200b}'..='\u{200f}'
        | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{3164}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}'
        | '\u{fffc}' | '\u{e0000}'..='\u{e01ef}')
        || (c.is_control() && !c.is_whitespace())
}

/// Han, kana and Hangul: scripts whose words are not set apart by spaces, or not reliably.
pub fn is_cjk(c: char) -> bool {
    matches!(c, '\u{3005}' | '\u{3041}'..='\u{30fa}' | '\u{30fc}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}'
        | '\u{ac00}'..='\u{d7a3}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{323af}')
}

/// One line, single spaces, nothing invisible. Safe to print to a terminal.
pub fn tidy(text: &str) -> String {
    let mut tidied = String::with_capacity(text.len());
    let mut gap = false;
    for c in text.chars() {
        if c.is_whitespace() {
            gap = !tidied.is_empty();
        } else if c.is_ascii_graphic() || !is_invisible(c) {
            if std::mem::take(&mut gap) {
                tidied.push(' ');
            }
            tidied.push(c);
        }
    }
    tidied
}

/// The form in which texts are compared: tidy, lower case, normal width, without accents.
pub fn fold(text: &str) -> String {
    let mut tidied = tidy(text);
    // Han characters have no case, width or accents either, and normalizing is the slow part.
    if tidied.is_ascii() || tidied.chars().all(|c| c.is_ascii() || ('\u{4e00}'..='\u{9fff}').contains(&c)) {
        tidied.make_ascii_lowercase();
        return tidied;
    }
    let is_accent = |c: &char| ('\u{300}'..='\u{36f}').contains(c);
    let plain_apostrophe = |c| if matches!(c, '’' | '‘' | 'ʼ') { '\'' } else { c };
    tidied.nfkd().filter(|c| !is_accent(c)).nfc().flat_map(char::to_lowercase).map(plain_apostrophe).collect()
}

/// Splits folded text into words. A run of CJK characters is one word.
pub fn words(folded: &str) -> impl Iterator<Item = &str> {
    let mut rest = folded;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| !c.is_alphanumeric());
        let cjk = is_cjk(rest.chars().next()?);
        let end = rest.find(|c: char| !c.is_alphanumeric() || is_cjk(c) != cjk).unwrap_or(rest.len());
        let (word, tail) = rest.split_at(end);
        rest = tail;
        Some(word)
    })
}

/// The units by which folded text is searched: words, and overlapping pairs of CJK characters.
pub fn terms(folded: &str) -> Vec<&str> {
    let mut terms = Vec::new();
    for word in words(folded) {
        if word.starts_with(is_cjk) && word.chars().nth(2).is_some() {
            let bounds: Vec<usize> = word.char_indices().map(|(at, _)| at).chain([word.len()]).collect();
            terms.extend(bounds.windows(3).map(|pair| &word[pair[0]..pair[2]]));
        } else {
            terms.push(word);
        }
    }
    terms
}

/// At most `max` characters, the last of them `…` where something was cut.
pub fn clip(text: &str, max: usize) -> String {
    if text.chars().nth(max).is_none() {
        return text.to_owned();
    }
    text.chars().take(max.saturating_sub(1)).chain(['…']).take(max).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folding_hides_case_width_accents_and_invisible_characters() {
        assert_eq!(fold(" Ｄｅ\u{200b}lète \n NOW "), "delete now");
        assert_eq!(fold("ﾛｸﾞｱｳﾄ"), "ログアウト");
        assert_eq!(fold("삭제"), "삭제");
    }

    #[test]
    fn tidy_text_cannot_steer_a_terminal() {
        assert_eq!(tidy("a\u{1b}[2J\u{9b}b\r\nc\u{202e}"), "a[2Jb c");
    }

    #[test]
    fn cjk_runs_are_searched_in_pairs() {
        assert_eq!(terms("open 调理时间, 30分"), ["open", "调理", "理时", "时间", "30", "分"]);
    }

    #[test]
    fn clipping_counts_characters() {
        assert_eq!([clip("かぼちゃ", 4), clip("かぼちゃ", 3), clip("ab", 0)], ["かぼちゃ", "かぼ…", ""]);
    }
}
