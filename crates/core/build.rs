//! Turns the gate's word lists into sorted tables, so that no host has to build an index when it starts.

use std::{collections::BTreeSet, env, error::Error, fmt::Write, fs, path::Path};

#[expect(dead_code, reason = "only folding is needed here")]
#[path = "src/text.rs"]
mod text;
#[path = "src/gate/words/tokens.rs"]
mod tokens;

struct Listed {
    phrase: String,
    language: String,
    concept: String,
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=words");
    let mut listed = Vec::new();
    for file in fs::read_dir("words")? {
        let path = file?.path();
        if path.extension().is_some_and(|extension| extension == "txt") {
            read_list(&path, &mut listed)?;
        }
    }
    let (fillers, listed): (Vec<_>, Vec<_>) = listed.into_iter().partition(|entry| entry.concept == "Filler");
    let fillers: BTreeSet<String> =
        fillers.iter().map(|entry| tokens::key(&entry.phrase, |_| false).trim_end().to_owned()).collect();

    let (mut phrases, mut endings) = (BTreeSet::new(), BTreeSet::new());
    for Listed { phrase, language, concept } in &listed {
        let key = tokens::key(phrase, |word| fillers.contains(word));
        if key.is_empty() {
            return Err(format!("{language}: nothing is left of \"{phrase}\" without its fillers").into());
        }
        if phrase.starts_with('*') {
            endings.insert((key.clone(), language, concept));
        }
        phrases.insert((key, language, concept));
    }

    let mut tables = format!("static FILLERS: &[&str] = &{:?};\n", Vec::from_iter(&fillers));
    for (name, entries) in [("PHRASES", phrases), ("ENDINGS", endings)] {
        writeln!(tables, "static {name}: &[Entry] = &[")?;
        for (key, language, concept) in entries {
            writeln!(tables, "Entry({key:?}, Language::{language}, Concept::{concept}),")?;
        }
        tables.push_str("];\n");
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("words.rs"), tables)?)
}

fn read_list(path: &Path, listed: &mut Vec<Listed>) -> Result<(), Box<dyn Error>> {
    let language = capitalized(&path.file_name().unwrap_or_default().to_string_lossy()[..2]);
    let mut concept = String::new();
    for line in fs::read_to_string(path)?.lines().filter(|line| !line.starts_with('#')) {
        let mut phrases = line;
        if !line.is_empty() && !line.starts_with(' ') {
            let (name, rest) = line.split_once(':').ok_or(format!("{}: no colon in \"{line}\"", path.display()))?;
            concept = match name.split_once('.') {
                Some((form, class)) => format!("{}(Class::{})", capitalized(form), capitalized(class)),
                None => name.split('_').map(capitalized).collect(),
            };
            phrases = rest;
        }
        for phrase in phrases.split(',').map(str::trim).filter(|phrase| !phrase.is_empty()).flat_map(spelled_out) {
            listed.push(Listed { phrase, language: language.clone(), concept: concept.clone() });
        }
    }
    Ok(())
}

/// `log (in|out)` gives `log in` and `log out`.
fn spelled_out(pattern: &str) -> Vec<String> {
    let Some((head, (choices, tail))) = pattern.split_once('(').and_then(|(h, rest)| Some((h, rest.split_once(')')?)))
    else {
        return vec![pattern.to_owned()];
    };
    choices.split('|').flat_map(|choice| spelled_out(&format!("{head}{choice}{tail}"))).collect()
}

fn capitalized(name: &str) -> String {
    name[..1].to_uppercase() + &name[1..]
}
