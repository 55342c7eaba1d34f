//! Moves a slider that takes no text, with the keys.

use super::assign::Pair;
use crate::{
    language::number,
    progress::Expect,
    view::Control,
    work::{Next, Work, quoted, sure},
};

pub fn step(work: &mut Work, pair: &Pair, wanted: f64) -> Next {
    let slider = pair.field;
    let Some(value) = reading(work, slider) else {
        return Next::Stuck(format!("cannot read the slider's value for {}", work.cite_clause()));
    };
    if value == wanted {
        work.spend(&pair.words);
        (work.progress.here.slid, work.progress.here.stride) = (None, None);
        work.progress.here.tried.insert(slider.el.index);
        return Next::Again;
    }
    if work.view.screen.focus != Some(slider.el.index) {
        let is_first_try = work.progress.here.tried.insert(slider.key());
        return if is_first_try {
            work.click(slider, pair.confidence, Expect::Nothing)
        } else {
            Next::Stuck("could not give the slider the keyboard".into())
        };
    }
    let here = &mut work.progress.here;
    match here.slid {
        Some((before, true)) if before == value => here.stride = Some(0.0),
        Some((before, true)) => here.stride = Some((value - before).abs().max(here.stride.unwrap_or(0.0))),
        Some((before, false)) if before == value || (before < wanted) != (value < wanted) => {
            return Next::Stuck(format!(
                "could not bring the slider to {}: it stops at {value}",
                quoted(&pair.slot.text)
            ));
        }
        _ => {}
    }
    let distance = (wanted - value).abs();
    let is_far = here.stride.map_or(distance > 8.0, |stride| stride > 0.0 && distance > stride * 0.6);
    here.slid = Some((value, is_far));
    let key = match (wanted > value, is_far) {
        (true, true) => "PageUp",
        (false, true) => "PageDown",
        (true, false) => "ArrowRight",
        (false, false) => "ArrowLeft",
    };
    work.press(key, sure::CUSTOMARY, Expect::Nothing)
}

/// Its own value, or else the number that the screen shows for it.
fn reading(work: &Work, slider: &Control) -> Option<f64> {
    let own = slider.el.value.split_whitespace().next().and_then(|value| number(value.trim_end_matches('%')));
    own.or_else(|| {
        let sliders: Vec<u32> =
            work.view.controls.iter().filter(|control| control.is_slider()).map(|control| control.el.index).collect();
        let shown: Vec<f64> =
            work.view.lines.iter().filter_map(|line| number(line.rsplit(':').next()?.trim())).collect();
        let place = sliders.iter().position(|&index| index == slider.el.index)?;
        shown.get(place).copied().filter(|_| shown.len() == sliders.len())
    })
}
