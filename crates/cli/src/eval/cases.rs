//! The cases file: Jev-cu's format, with page snapshots, several right answers or none, and tags.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use jev_cu_core::{Error, text::fold};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Case {
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub app: String,
    pub goal: String,
    /// Accessibility text, or what `observe --json` printed.
    #[serde(alias = "axFile")]
    pub screen_file: PathBuf,
    /// Empty when the case says that nothing on the screen is right.
    #[serde(default, deserialize_with = "indices")]
    expected_index: Option<Vec<u32>>,
    expected_label_includes: Option<String>,
    pub max: Option<usize>,
    #[serde(default)]
    pub constraints: String,
    #[serde(default)]
    pub tags: Vec<String>,
}

fn indices<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<u32>>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expectedIndex must be a whole number, a list of them, or null")]
    enum Given {
        One(Option<u32>),
        Several(Vec<u32>),
    }
    Ok(Some(match Given::deserialize(deserializer)? {
        Given::One(index) => Vec::from_iter(index),
        Given::Several(indices) => indices,
    }))
}

impl Case {
    /// Which of a screen's elements, given by index and label, are right answers. A case that names one which is
    /// not there is broken, and must not pass for one that has no answer.
    pub fn expected(&self, elements: &[(u32, &str)]) -> Result<Vec<u32>, Error> {
        match (&self.expected_index, &self.expected_label_includes) {
            (Some(indices), label) if !indices.is_empty() || label.is_none() => {
                match indices.iter().find(|index| elements.iter().all(|(found, _)| found != *index)) {
                    Some(index) => Err(Error(format!("Its screen has no element {index}. Mend expectedIndex."))),
                    None => Ok(indices.clone()),
                }
            }
            (_, Some(part)) => {
                let folded = fold(part);
                let matching = elements.iter().filter(|(_, label)| !folded.is_empty() && fold(label).contains(&folded));
                Some(Vec::from_iter(matching.map(|(index, _)| *index).collect::<BTreeSet<_>>()))
                    .filter(|found| !found.is_empty())
                    .ok_or_else(|| {
                        Error(format!("No label on its screen includes {part:?}. Mend expectedLabelIncludes."))
                    })
            }
            _ => Err(Error::new("Give it expectedIndex (null if nothing is right) or expectedLabelIncludes.")),
        }
    }
}

/// `text` is the content of the file at `path`.
pub fn parse(text: &str, path: &Path) -> Result<Vec<Case>, Error> {
    let name = path.display();
    let list: Vec<Value> = serde_json::from_str(text)
        .map_err(|cause| Error(format!("{name} is not a JSON list of cases: {cause}. See docs/eval.md.")))?;
    if list.is_empty() {
        return Err(Error(format!("{name} holds no cases. See docs/eval.md.")));
    }
    let read = |(number, value)| {
        let mut case: Case =
            serde_json::from_value(value).map_err(|cause| Error(format!("Case {number} of {name}: {cause}.")))?;
        if case.name.is_empty() {
            case.name = format!("case {number}");
        }
        case.screen_file = locate(&case.screen_file, path);
        Ok(case)
    };
    (1..).zip(list).map(read).collect()
}

/// Jev-cu's cases name their screens from the root of the repository, so the folders above are tried too.
fn locate(screen: &Path, cases: &Path) -> PathBuf {
    let cases = std::path::absolute(cases).unwrap_or_else(|_| cases.to_owned());
    let found = cases.ancestors().skip(1).map(|folder| folder.join(screen)).find(|path| path.is_file());
    found.unwrap_or_else(|| screen.to_owned())
}
