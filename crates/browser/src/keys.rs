//! Keys as a US keyboard reports them.

use serde_json::{Value, json};

const ALT: u8 = 1;
const CONTROL: u8 = 2;
const META: u8 = 4;
const SHIFT: u8 = 8;

const NAMED: [(&str, u8); 15] = [
    ("Backspace", 8),
    ("Tab", 9),
    ("Enter", 13),
    ("Escape", 27),
    ("PageUp", 33),
    ("PageDown", 34),
    ("End", 35),
    ("Home", 36),
    ("ArrowLeft", 37),
    ("ArrowUp", 38),
    ("ArrowRight", 39),
    ("ArrowDown", 40),
    ("Insert", 45),
    ("Delete", 46),
    ("ContextMenu", 93),
];

/// Each key's plain and shifted character, its `code` and its `keyCode`.
const PUNCTUATION: [(char, char, &str, u8); 12] = [
    (' ', ' ', "Space", 32),
    (';', ':', "Semicolon", 186),
    ('=', '+', "Equal", 187),
    (',', '<', "Comma", 188),
    ('-', '_', "Minus", 189),
    ('.', '>', "Period", 190),
    ('/', '?', "Slash", 191),
    ('`', '~', "Backquote", 192),
    ('[', '{', "BracketLeft", 219),
    ('\\', '|', "Backslash", 220),
    (']', '}', "BracketRight", 221),
    ('\'', '"', "Quote", 222),
];

const SHIFTED_DIGITS: &str = ")!@#$%^&*(";

/// On macOS the system's menus and key bindings turn these into editing commands, and DevTools input passes them by.
const MAC_COMMANDS: [(u8, &str, &str); 12] = [
    (META, "KeyA", "selectAll"),
    (META, "KeyC", "copy"),
    (META, "KeyX", "cut"),
    (META, "KeyV", "paste"),
    (META, "KeyZ", "undo"),
    (META | SHIFT, "KeyZ", "redo"),
    (META, "Backspace", "deleteToBeginningOfLine"),
    (ALT, "Backspace", "deleteWordBackward"),
    (ALT, "Delete", "deleteWordForward"),
    (CONTROL, "KeyK", "deleteToEndOfParagraph"),
    (CONTROL, "KeyA", "moveToBeginningOfParagraph"),
    (CONTROL, "KeyE", "moveToEndOfParagraph"),
];

/// With Shift, each of these extends the selection.
const MAC_MOVES: [(u8, &str, &str); 6] = [
    (META, "ArrowLeft", "moveToLeftEndOfLine"),
    (META, "ArrowRight", "moveToRightEndOfLine"),
    (META, "ArrowUp", "moveToBeginningOfDocument"),
    (META, "ArrowDown", "moveToEndOfDocument"),
    (ALT, "ArrowLeft", "moveWordLeft"),
    (ALT, "ArrowRight", "moveWordRight"),
];

/// A key with the modifiers that are held for it.
#[derive(Debug, PartialEq)]
pub struct Chord {
    key: String,
    code: String,
    key_code: u8,
    text: String,
    modifiers: u8,
}

impl Chord {
    /// The key that types a character. None does for a line break, a tab, or a part of an emoji.
    pub fn typing(c: char) -> Option<Self> {
        let digit =
            c.to_digit(10).map(|digit| (digit as u8, false)).or(SHIFTED_DIGITS.find(c).map(|at| (at as u8, true)));
        let (code, key_code, shifted) = if c.is_ascii_alphabetic() {
            (format!("Key{}", c.to_ascii_uppercase()), c.to_ascii_uppercase() as u8, c.is_ascii_uppercase())
        } else if let Some((digit, shifted)) = digit {
            (format!("Digit{digit}"), b'0' + digit, shifted)
        } else if let Some(&(plain, _, code, key_code)) = PUNCTUATION.iter().find(|key| key.0 == c || key.1 == c) {
            (code.to_owned(), key_code, c != plain)
        } else if c.is_alphanumeric() && c.len_utf16() == 1 {
            (String::new(), 0, false)
        } else {
            return None;
        };
        Some(Self { key: c.into(), code, key_code, text: c.into(), modifiers: if shifted { SHIFT } else { 0 } })
    }

    /// From DOM names joined by `+`, such as `Shift+Tab`.
    pub fn parse(name: &str) -> Option<Self> {
        let (held, key) = match name.strip_suffix('+').filter(|rest| rest.is_empty() || rest.ends_with('+')) {
            Some(held) => (held, "+"),
            None => name.rsplit_once('+').unwrap_or(("", name)),
        };
        let mut chord = Self::single(key)?;
        for modifier in held.split('+').filter(|modifier| !modifier.is_empty()) {
            chord.modifiers |= match modifier.to_ascii_lowercase().as_str() {
                "alt" => ALT,
                "control" | "ctrl" => CONTROL,
                "meta" => META,
                "shift" => SHIFT,
                _ => return None,
            };
        }
        if chord.modifiers & !SHIFT != 0 {
            chord.text.clear();
        }
        Some(chord)
    }

    fn single(name: &str) -> Option<Self> {
        let mut characters = name.chars();
        if let (Some(only), None) = (characters.next(), characters.next()) {
            return Self::typing(only);
        }
        if name.eq_ignore_ascii_case("Space") {
            return Self::typing(' ');
        }
        let function = name.strip_prefix('F').and_then(|n| n.parse::<u8>().ok()).filter(|n| (1..=12).contains(n));
        let named = NAMED.into_iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
        let (key, key_code) = named.or(function.map(|n| (name, 111 + n)))?;
        let text = if key == "Enter" { "\r" } else { "" };
        Some(Self { key: key.into(), code: key.into(), key_code, text: text.into(), modifiers: 0 })
    }

    /// Space, the page keys and the arrows.
    pub fn scrolls(&self) -> bool {
        (32..=40).contains(&self.key_code)
    }

    /// The parameters of `Input.dispatchKeyEvent` for the press and the release.
    pub fn events(&self) -> [Value; 2] {
        let event = |kind: &str| {
            let Self { key, code, key_code, modifiers, .. } = self;
            json!({ "type": kind, "key": key, "code": code, "windowsVirtualKeyCode": key_code, "modifiers": modifiers })
        };
        let mut down = event(if self.text.is_empty() { "rawKeyDown" } else { "keyDown" });
        down["text"] = self.text.as_str().into();
        [down, event("keyUp")]
    }

    /// As `events`, for a browser that runs on macOS.
    pub fn events_on_mac(&self) -> [Value; 2] {
        let find = |table: &[(u8, &str, &'static str)], held: u8| {
            table.iter().find(|(modifiers, code, _)| *modifiers == held && *code == self.code).map(|entry| entry.2)
        };
        let selects = if self.modifiers & SHIFT == 0 { "" } else { "AndModifySelection" };
        let moves = find(&MAC_MOVES, self.modifiers & !SHIFT).map(|command| format!("{command}{selects}"));
        let mut events = self.events();
        if let Some(command) = find(&MAC_COMMANDS, self.modifiers).map(str::to_owned).or(moves) {
            events[0]["commands"] = json!([command]);
        }
        events
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_printable_ascii_character_has_a_key_and_none_is_a_command() {
        for c in ' '..='~' {
            let chord = Chord::typing(c).unwrap();
            assert!(!chord.code.is_empty() && NAMED.iter().all(|(_, code)| *code != chord.key_code), "{c}");
        }
        assert_eq!(['\n', '\t', '😀', '\u{200d}'].map(Chord::typing), [None, None, None, None]);
    }

    #[test]
    fn editing_shortcuts_carry_their_command_on_macos_alone() {
        let commands = |name| Chord::parse(name).unwrap().events_on_mac()[0]["commands"].clone();
        assert_eq!(commands("Meta+a"), json!(["selectAll"]));
        assert_eq!(commands("Shift+Meta+z"), json!(["redo"]));
        assert_eq!(commands("Alt+Shift+ArrowLeft"), json!(["moveWordLeftAndModifySelection"]));
        assert_eq!(["a", "Enter", "Shift+ArrowLeft"].map(commands), [Value::Null, Value::Null, Value::Null]);
        assert!(Chord::parse("Meta+a").unwrap().events()[0].get("commands").is_none());
    }

    #[test]
    fn chords_are_parsed_and_unknown_names_refused() {
        let parts = |name| Chord::parse(name).map(|chord| (chord.key, chord.modifiers, chord.text));
        assert_eq!(parts("Shift+Tab"), Some(("Tab".into(), SHIFT, String::new())));
        assert_eq!(parts("Control+a"), Some(("a".into(), CONTROL, String::new())));
        assert_eq!(parts("Control++"), Some(("+".into(), CONTROL | SHIFT, String::new())));
        assert_eq!(parts("enter"), Some(("Enter".into(), 0, "\r".into())));
        assert_eq!(["", "Hyper+a", "F13", "Shift+"].map(parts), [None, None, None, None]);
    }
}
