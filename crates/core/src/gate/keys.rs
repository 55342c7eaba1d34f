//! Key presses, by their DOM names (`Control+Enter`) or a host's (`super+BackSpace`, `Control_L+a`).

use super::Class;

pub(super) struct Key {
    name: String,
    /// Control, Command or Alt is down.
    pub command: bool,
    pub shift: bool,
}

impl Key {
    pub fn parse(written: &str) -> Self {
        let written = if written == " " { "space".to_owned() } else { written.to_ascii_lowercase() };
        let mut parts: Vec<&str> = written.split('+').map(str::trim).collect();
        let name = parts.pop().unwrap_or_default().trim_start_matches("kp_").trim_start_matches("numpad").to_owned();
        let is_shift = |part: &&str| part.starts_with("shift");
        Self { name, command: !parts.iter().all(is_shift), shift: parts.iter().any(is_shift) }
    }

    pub fn is_enter(&self) -> bool {
        matches!(self.name.as_str(), "enter" | "return" | "iso_enter" | "linefeed")
    }

    pub fn is_space(&self) -> bool {
        matches!(self.name.as_str(), "space" | "spacebar")
    }

    /// What the key does as a shortcut. `editing`: the caret is in text, where erasing keys only edit.
    pub fn shortcut(&self, editing: bool) -> Option<Class> {
        match (self.name.as_str(), self.command, self.shift) {
            ("delete" | "del" | "backspace", true, true) => Some(Class::Delete),
            ("delete" | "del" | "backspace" | "#" | "numbersign", ..) if !editing => Some(Class::Delete),
            // Mail's Send on macOS, and Outlook's Delete.
            ("d", true, true) => Some(Class::Send),
            ("d", true, false) if !editing => Some(Class::Unknown),
            // Quitting and closing can lose unsaved work; with Shift, Q logs out.
            ("q", true, true) => Some(Class::Auth),
            ("q" | "w" | "f4", true, _) => Some(Class::Unknown),
            _ => None,
        }
    }
}
