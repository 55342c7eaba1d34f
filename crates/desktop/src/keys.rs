//! Key names as the DOM writes them, such as `Shift+Tab`.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Key {
    /// Never a capital letter: `Shift` is a key of its own.
    Char(char),
    Function(u8),
    Shift,
    Control,
    Alt,
    Meta,
    Enter,
    Escape,
    Tab,
    Backspace,
    Delete,
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    PageUp,
    PageDown,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Chord {
    pub held: Vec<Key>,
    pub key: Key,
}

impl Chord {
    pub fn parse(text: &str) -> Option<Self> {
        let (held, last) = match text.strip_suffix("++") {
            Some(held) => (held, "+"),
            None => text.rsplit_once('+').filter(|_| text != "+").unwrap_or(("", text)),
        };
        let modifier = |name| key(name).filter(|key| matches!(key, Key::Shift | Key::Control | Key::Alt | Key::Meta));
        let held = held.split_terminator('+').map(modifier).collect::<Option<_>>()?;
        Some(Self { held, key: key(last)? })
    }

    pub fn select_all() -> Self {
        Self { held: vec![if cfg!(target_os = "macos") { Key::Meta } else { Key::Control }], key: Key::Char('a') }
    }
}

fn key(name: &str) -> Option<Key> {
    Some(match name.to_ascii_lowercase().as_str() {
        "shift" => Key::Shift,
        "control" | "ctrl" => Key::Control,
        "alt" => Key::Alt,
        "meta" => Key::Meta,
        "enter" => Key::Enter,
        "escape" => Key::Escape,
        "tab" => Key::Tab,
        "space" => Key::Char(' '),
        "backspace" => Key::Backspace,
        "delete" => Key::Delete,
        "arrowup" => Key::Up,
        "arrowdown" => Key::Down,
        "arrowleft" => Key::Left,
        "arrowright" => Key::Right,
        "home" => Key::Home,
        "end" => Key::End,
        "pageup" => Key::PageUp,
        "pagedown" => Key::PageDown,
        other => match other.parse::<char>() {
            Ok(c) if !c.is_control() => Key::Char(c),
            _ => Key::Function(other.strip_prefix('f')?.parse().ok().filter(|n| (1..=12).contains(n))?),
        },
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chords_are_read_in_any_letter_case() {
        let chord = |held: &[Key], key| Some(Chord { held: held.to_vec(), key });
        assert_eq!(Chord::parse("Enter"), chord(&[], Key::Enter));
        assert_eq!(Chord::parse("control+SHIFT+S"), chord(&[Key::Control, Key::Shift], Key::Char('s')));
        assert_eq!(Chord::parse("Control++"), chord(&[Key::Control], Key::Char('+')));
        assert_eq!(Chord::parse("+"), chord(&[], Key::Char('+')));
        assert_eq!(Chord::parse("F5"), chord(&[], Key::Function(5)));
    }

    #[test]
    fn what_is_not_one_chord_is_refused() {
        for text in ["", "Enter+a", "Control+", "F13", "hello", "\n", "a+b"] {
            assert_eq!(Chord::parse(text), None, "{text:?}");
        }
    }
}
