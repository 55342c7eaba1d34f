//! Takes a rich text editor out of the form that its own frame makes.

use std::borrow::Cow;

use jev_cu_core::screen::{Element, Screen};

/// An editor that is alone in a frame is sent with the fields around that frame.
pub fn unframed(mut screen: Cow<'_, Screen>) -> Cow<'_, Screen> {
    let is_alone =
        |el: &Element| screen.elements.iter().all(|other| other.frame != el.frame || other.index == el.index);
    let is_editor = |el: &Element| el.frame.is_some() && el.form.is_some() && el.states.multiline && is_alone(el);
    let editors: Vec<usize> = (0..screen.elements.len()).filter(|&at| is_editor(&screen.elements[at])).collect();
    for at in editors {
        screen.to_mut().elements[at].form = None;
    }
    screen
}
