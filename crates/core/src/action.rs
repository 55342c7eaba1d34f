//! The commands that drivers carry out. A run emits one only inside an `Approved`.

use std::fmt;

use serde::{Deserialize, Serialize};

/// `target` is an element's index on the newest screen.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Action {
    Click {
        target: u32,
        /// `left`, `right` or `middle`, from the caller's resources.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        button: Option<String>,
    },
    /// Replaces what the field holds.
    TypeText {
        target: u32,
        text: Typed,
    },
    /// `option` is a position in the element's `options`. Where several may be chosen, it is toggled.
    Select {
        target: u32,
        option: u32,
    },
    /// Pressed on the focused element. Keys have their DOM names, joined by `+`: `Enter`, `Shift+Tab`.
    /// On accessibility text a key from the caller's resources keeps the host's name, such as `super+c`.
    PressKey {
        key: String,
    },
    Hover {
        target: u32,
    },
    Drag {
        target: u32,
        drop: u32,
    },
    Upload {
        target: u32,
        path: String,
    },
    /// Scrolls an element, or the page when there is no target.
    Scroll {
        target: Option<u32>,
        direction: Direction,
    },
    GoBack,
    /// Waits for the screen to change, up to the driver's cap.
    Wait,
    /// Accessibility text only. The point comes from the caller's resources, never from a model.
    ClickAt {
        at: Point,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        button: Option<String>,
    },
    /// Accessibility text only. The points come from the caller's resources.
    DragAt {
        from: Point,
        to: Point,
    },
    /// Accessibility text only. Types at the caret of whatever has the focus.
    TypeAtFocus {
        text: Typed,
    },
}

impl Action {
    pub fn target(&self) -> Option<u32> {
        match *self {
            Self::Click { target, .. }
            | Self::TypeText { target, .. }
            | Self::Select { target, .. }
            | Self::Hover { target }
            | Self::Drag { target, .. }
            | Self::Upload { target, .. } => Some(target),
            Self::Scroll { target, .. } => target,
            _ => None,
        }
    }

    /// Whether it could change anything beyond what is in view.
    pub fn can_commit(&self) -> bool {
        !matches!(self, Self::Scroll { .. } | Self::Hover { .. } | Self::Wait)
    }
}

pub type Point = [f64; 2];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

/// Text to type.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Typed {
    pub value: String,
    /// A driver must keep a secret out of every message and later screen.
    #[serde(default)]
    pub secret: bool,
}

impl fmt::Debug for Typed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.secret { f.write_str("(a secret)") } else { self.value.fmt(f) }
    }
}
