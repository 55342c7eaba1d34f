//! Reads what each row asks for.

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
};

use jev_cu_core::text::{clip, fold, tidy};
use ring::digest::{SHA256, digest};

use super::input::{BadRow, Input, Needs, Row};

/// What every row has unless it says otherwise. `{column}` in these stands for the row's cell.
#[derive(Default)]
pub struct Defaults {
    pub work: Option<Work>,
    pub url: Option<String>,
    pub expect: Vec<String>,
    /// The batch file's folder. The paths in its rows start there.
    pub folder: PathBuf,
}

impl Defaults {
    /// The columns that these name, with the `recorded` values and fields of a replay.
    pub fn needs(&self, recorded: Vec<String>) -> Needs {
        let goal = if let Some(Work::Goal(goal)) = &self.work { goal.clone() } else { String::new() };
        let templates = [&goal].into_iter().chain(&self.url).chain(&self.expect);
        let columns =
            templates.flat_map(|template| template.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0)));
        let lacking = [("goal", self.work.is_none()), ("replay", self.work.is_none()), ("url", self.url.is_none())];
        let lacking = lacking.into_iter().filter_map(|(name, lacks)| lacks.then_some(name));
        let names = columns.chain(lacking).chain(recorded.iter().map(String::as_str)).map(fold).collect();
        Needs { names, goal }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Work {
    Goal(String),
    Replay(PathBuf),
}

#[derive(Debug, PartialEq)]
pub struct Entry {
    /// The row's `id`, or else its number among the tasks.
    pub id: String,
    pub has_own_id: bool,
    /// What `--resume` knows it by: a digest of its `id`, or else of its cells, so rows may move or be added.
    pub key: String,
    pub line: usize,
    pub work: Work,
    pub url: Option<String>,
    pub expect: Vec<String>,
    /// Empty cells too.
    pub values: Vec<(String, String)>,
    pub files: Vec<(String, PathBuf)>,
}

impl Entry {
    pub fn trace_in(&self, folder: &Path) -> String {
        folder.join("traces").join(self.file_stem() + ".jsonl").display().to_string()
    }

    pub fn screenshot_in(&self, folder: &Path) -> PathBuf {
        folder.join("screenshots").join(self.file_stem() + ".jpg")
    }

    /// A name that every file system takes.
    fn file_stem(&self) -> String {
        let safe: String = self.id.chars().take(40).map(|c| if c.is_alphanumeric() { c } else { '_' }).collect();
        format!("{safe}-{}", &self.key[..8])
    }
}

pub fn entries<'a>(input: &'a Input, defaults: &'a Defaults) -> impl Iterator<Item = Result<Entry, BadRow>> + 'a {
    let mut seen = HashMap::new();
    (1..).zip(input.rows()).map(move |(number, row)| {
        let row = row?;
        entry(number, &row, defaults, &mut seen).map_err(|cause| BadRow { line: row.line, cause })
    })
}

fn entry(number: usize, row: &Row, defaults: &Defaults, seen: &mut HashMap<u64, u32>) -> Result<Entry, String> {
    let (mut id, mut goal, mut replay, mut url) = (None, None, None, None);
    let (mut expect, mut values, mut files) = (Vec::new(), Vec::new(), Vec::new());
    let mut names = HashSet::new();
    for (name, text) in &row.cells {
        let filled = Some(text.as_str()).filter(|text| !text.trim().is_empty());
        let (kind, given_name) =
            name.split_once(':').map_or((fold(name), None), |(kind, rest)| (fold(kind), Some(rest)));
        match (kind.as_str(), given_name.map(str::trim)) {
            ("expect", None) => {
                expect.extend(filled);
                continue;
            }
            ("id", None) => id = filled.map(tidy),
            ("goal", None) => goal = filled,
            ("replay", None) => replay = filled,
            ("url", None) => url = filled,
            ("file", Some(name)) => files.extend(filled.map(|path| (name.to_owned(), defaults.folder.join(path)))),
            ("value", Some(name)) => values.push((name.to_owned(), text.clone())),
            ("secret", Some(_)) | ("secrets", None) => {
                return Err("a batch file cannot hold secrets. Give them with --secret NAME".into());
            }
            _ => values.push((name.clone(), text.clone())),
        }
        if !names.insert(fold(name)) {
            return Err(format!("two columns are named \"{}\". Rename one", clip(&tidy(name), 60)));
        }
    }

    let work = match (goal, replay, &defaults.work) {
        (Some(_), Some(_), _) => return Err("it has both a goal and a replay. Keep one".into()),
        (Some(goal), None, _) => Work::Goal(goal.to_owned()),
        (None, Some(trace), _) => Work::Replay(defaults.folder.join(trace)),
        (None, None, Some(Work::Goal(goal))) => Work::Goal(fill(goal, row, str::to_owned)?),
        (None, None, Some(replay)) => replay.clone(),
        (None, None, None) => return Err("it has no goal. Fill a goal or replay column, or give --goal".into()),
    };
    let url = match url {
        Some(url) => Some(url.to_owned()),
        None => defaults.url.as_deref().map(|url| fill(url, row, url_encoded)).transpose()?,
    };
    if url.is_none() && matches!(work, Work::Goal(_)) {
        return Err("it has no address. Fill a url column, or give --url".into());
    }
    let shared = defaults.expect.iter().map(|text| fill(text, row, str::to_owned));
    let expect = shared.chain(expect.into_iter().map(|text| Ok(text.to_owned()))).collect::<Result<_, _>>()?;

    let fingerprint = fingerprint(id.as_deref(), row);
    let twins = seen.entry(fingerprint).and_modify(|twins| *twins += 1).or_default();
    if let (Some(id), 1..) = (&id, *twins) {
        return Err(format!("an earlier row has the id \"{id}\" too. Give each its own"));
    }
    let key = format!("{:016x}", fingerprint.wrapping_add(u64::from(*twins)));
    Ok(Entry {
        has_own_id: id.is_some(),
        id: id.unwrap_or_else(|| number.to_string()),
        key,
        line: row.line,
        work,
        url,
        expect,
        values,
        files,
    })
}

fn fingerprint(id: Option<&str>, row: &Row) -> u64 {
    let filled = row.cells.iter().filter(|(_, text)| !text.is_empty());
    let mut cells: Vec<_> = filled.map(|(name, text)| format!("{}\0{text}\0", fold(name))).collect();
    cells.sort();
    let sum = digest(&SHA256, id.map_or_else(|| cells.concat(), str::to_owned).as_bytes());
    sum.as_ref().first_chunk().map_or(0, |bytes| u64::from_be_bytes(*bytes))
}

/// Puts the row's cells in place of `{column}`. `{{` is a brace.
fn fill(template: &str, row: &Row, encode: fn(&str) -> String) -> Result<String, String> {
    let (mut filled, mut rest) = (String::new(), template);
    while let Some((before, after)) = rest.split_once('{') {
        filled.push_str(before);
        let Some((column, after)) = after.split_once('}').filter(|_| !after.starts_with('{')) else {
            filled.push('{');
            rest = after.strip_prefix('{').unwrap_or(after);
            continue;
        };
        let is_column = |name: &str| [name, name.strip_prefix("value:").unwrap_or(name)].contains(&&*fold(column));
        let cell = row.cells.iter().find(|(name, text)| is_column(&fold(name)) && !text.is_empty());
        let (_, text) = cell.ok_or_else(|| format!("it has nothing for {{{column}}}. Fill a column of that name"))?;
        filled.push_str(&encode(text));
        rest = after;
    }
    Ok(filled + rest)
}

fn url_encoded(text: &str) -> String {
    url::form_urlencoded::byte_serialize(text.as_bytes()).collect::<String>().replace('+', "%20")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Vec<Entry>, BadRow> {
        let defaults = Defaults {
            work: Some(Work::Goal("Greet {Name} {{now}".into())),
            url: Some("https://example.com/{name}".into()),
            ..Defaults::default()
        };
        entries(&Input::of(text), &defaults).collect()
    }

    fn keys(text: &str) -> Vec<String> {
        read(text).unwrap().into_iter().map(|entry| entry.key).collect()
    }

    #[test]
    fn cells_fill_the_defaults_once_and_cannot_leave_their_part_of_an_address() {
        let entry = read("NAME,Expect,value:url,file:cv\na/{name} b,Hello,x,cv.txt").unwrap().remove(0);
        assert_eq!(entry.work, Work::Goal("Greet a/{name} b {now}".into()));
        assert_eq!(entry.url.unwrap(), "https://example.com/a%2F%7Bname%7D%20b");
        assert_eq!(entry.values, [("NAME".into(), "a/{name} b".into()), ("url".into(), "x".into())]);
        assert_eq!((entry.expect, entry.files), (vec!["Hello".into()], vec![("cv".into(), "cv.txt".into())]));
    }

    #[test]
    fn a_key_follows_its_row_when_the_file_is_sorted_or_saved_another_way() {
        let (before, after) =
            (keys("name,age\nAda,3\nBo,4\nAda,3"), keys("Age;Name;Note\n5;Cy;\n4;Bo;\n3;Ada;\n3;Ada;"));
        assert_eq!([&before[1], &before[0], &before[2]], [&after[1], &after[2], &after[3]]);
        assert_eq!(after.iter().collect::<HashSet<_>>().len(), 4);
        assert_eq!(keys("id,name\n7,Ada"), keys("id,name\n7,Ada L."));
    }

    #[test]
    fn rows_that_cannot_be_run_say_why() {
        for (text, cause) in [
            ("id,name\n7,Ada\n7,Bo", "has the id"),
            ("name,age\n,3", "nothing for {Name}"),
            ("name,Name\nAda,Bo", "two columns"),
            ("goal,replay\nGo,a.jsonl", "both"),
            ("name,secret:pin\nAda,1", "--secret"),
        ] {
            assert!(read(text).unwrap_err().cause.contains(cause), "{text}");
        }
    }
}
