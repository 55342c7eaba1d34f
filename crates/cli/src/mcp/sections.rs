//! The answer of `read`: as many of a page's sections as fit, and a table of the rest.

use jev_cu_core::{data::Part, run::Status, text::clip};

use super::{
    calls::Read,
    report::{Answer, Report, refuse},
    sought::Sought,
};

const TEXT_CHARS: usize = 4_000;
/// A longer section is cut into several, so that each can be asked for.
const SECTION_CHARS: usize = 2_000;
const LISTED_SECTIONS: usize = 100;
const HEADING_CHARS: usize = 80;

struct Section<'a> {
    number: usize,
    heading: &'a str,
    text: String,
}

/// Cuts a text between lines, and within a line only if that line is too long by itself.
fn pieces(text: &str) -> Vec<String> {
    let mut pieces = vec![(String::new(), 0)];
    for line in text.split_inclusive('\n') {
        for chunk in line.chars().collect::<Vec<_>>().chunks(SECTION_CHARS) {
            match pieces.last_mut() {
                Some((piece, length)) if *length + chunk.len() <= SECTION_CHARS => {
                    piece.extend(chunk);
                    *length += chunk.len();
                }
                _ => pieces.push((chunk.iter().collect(), chunk.len())),
            }
        }
    }
    pieces.into_iter().map(|(piece, _)| piece).collect()
}

pub fn report(parts: &[Part], wanted: &Read) -> Answer {
    let cut = parts.iter().flat_map(|part| pieces(&part.text).into_iter().map(|text| (part.heading.as_str(), text)));
    let mut sections: Vec<Section> =
        cut.zip(1..).map(|((heading, text), number)| Section { number, heading, text }).collect();
    if let Some(first) = wanted.section {
        if !(1..=sections.len()).contains(&first) {
            return refuse(format!("There is no section {first}. The page has {}.", sections.len()));
        }
        sections.drain(..first - 1);
    }
    let sought = Sought::new(wanted.find.as_deref().unwrap_or_default());
    sections.retain(|section| sought.is_empty() || sought.is_in(&format!("{} {}", section.heading, section.text)));

    let most = wanted.max_text.unwrap_or(TEXT_CHARS);
    let (mut text, mut given) = (String::new(), 0);
    for Section { heading, text: body, .. } in &sections {
        let heading = if heading.is_empty() { String::new() } else { format!("# {heading}\n") };
        let longer = format!("{text}{heading}{}\n", body.trim_end());
        if longer.trim_end().chars().count() > most {
            // The caller gets at least the start of what it asked for.
            text = if given == 0 { clip(&longer, most) } else { text };
            break;
        }
        (text, given) = (longer, given + 1);
    }
    let entry = |section: &Section| {
        let name = if section.heading.is_empty() { section.text.lines().next().unwrap_or("") } else { section.heading };
        format!("{} {}", section.number, clip(name, HEADING_CHARS))
    };
    let rest = &sections[given..];
    let mut report = Report::new(Status::Done, "");
    report.text = Some(text.trim_end().to_owned());
    report.sections = rest.iter().take(LISTED_SECTIONS).map(entry).collect();
    if !rest.is_empty() {
        report.notes.push(format!("{} more sections did not fit. `read` with section gives them.", rest.len()));
    } else if sections.is_empty() && !sought.is_empty() {
        report.notes.push("Nothing fits `find`.".into());
    }
    Ok(report)
}
