//! Notices a test that only a person should answer.

use super::{
    Judgement, Kind, Verdict,
    words::{Concept, Words},
};
use crate::{
    role::Role,
    screen::{Element, Screen},
};

/// Parts of the addresses from which the common challenge widgets load.
const WIDGETS: [&str; 9] = [
    "/recaptcha/api2/",
    "/recaptcha/enterprise/",
    "hcaptcha.com/",
    "challenges.cloudflare.com/",
    "arkoselabs.com/",
    "funcaptcha.com/",
    "captcha-delivery.com/",
    "geetest.com/",
    "/captcha",
];

/// A challenge's own page has fewer words than this. A longer page may just write about CAPTCHAs.
const CHALLENGE_PAGE_BYTES: usize = 600;
const CHALLENGE_PAGE_CONTROLS: usize = 4;

pub(super) fn find(screen: &Screen) -> Option<Judgement> {
    // An invisible widget shows a badge and asks nothing.
    let is_widget = |url: &String| WIDGETS.iter().any(|part| url.contains(part)) && !url.contains("invisible");
    let is_bare = screen.elements.len() <= CHALLENGE_PAGE_CONTROLS;
    let is_interstitial = || {
        let asks_little = screen.text.len() <= CHALLENGE_PAGE_BYTES && is_bare;
        asks_little && Words::of(&screen.text).has(&[Concept::Captcha])
    };
    let found = screen.frames.iter().any(is_widget)
        || screen.elements.iter().any(|element| is_challenge(element, is_bare))
        || is_interstitial();
    let reason = "The screen shows a CAPTCHA, which needs a person. Solve it in a visible browser, then run again.";
    found.then(|| Judgement::new(Verdict::Escalate, Kind::Captcha, reason))
}

fn is_challenge(element: &Element, is_bare: bool) -> bool {
    let says = |text: &str| Words::of(text).has(&[Concept::Captcha]);
    match element.role {
        Role::Textbox => says(&element.label) || says(&element.hints.placeholder),
        Role::Button if !is_bare => false,
        // "Enable CAPTCHA" is a setting.
        Role::Checkbox | Role::Button | Role::Slider => {
            element.label.len() < 80 && Words::of(&element.label).is_just(&[Concept::Captcha])
        }
        _ => false,
    }
}
