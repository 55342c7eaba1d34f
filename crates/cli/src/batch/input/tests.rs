use super::*;

fn cells(text: &str) -> Vec<Vec<(String, String)>> {
    Input::of(text).rows().map(|row| row.unwrap().cells).collect()
}

fn first_bad(text: &str) -> BadRow {
    Input::of(text).rows().find_map(Result::err).unwrap()
}

fn read(bytes: &[u8], encoding: Option<&'static Encoding>) -> Result<String, Error> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    Input::read(file.path(), encoding).map(|input| input.text)
}

#[test]
fn every_way_of_saving_a_table_gives_the_same_cells() {
    let clean = cells("goal,note\n\"Say \"\"hi\"\", twice\",\"a;b\nc\"\nGo,\n");
    assert_eq!(clean[0], [("goal".into(), "Say \"hi\", twice".into()), ("note".into(), "a;b\nc".into())]);
    for saved in [
        "goal;note;\r\n;;\r\n\"Say \"\"hi\"\", twice\";\"a;b\r\nc\";\r\n\r\nGo;;\r\n;;\r\n",
        "sep=|\rgoal|note\rSay \"hi\", twice|\"a;b\rc\"\rGo",
        "\n\t\n goal \tnote\nSay \"hi\", twice\t\"a;b\nc\"\n Go \t",
        "{\"goal\": \"Say \\\"hi\\\", twice\", \"note\": \"a;b\\nc\"}\r\n\r\n{\"goal\": \"Go\", \"note\": null}",
    ] {
        assert_eq!(cells(saved), clean, "{saved:?}");
    }
}

#[test]
fn a_bad_row_is_named_by_the_line_that_it_starts_on() {
    for (text, line, cause) in [
        ("goal,a\n\"x\ny\",1\n\n\nz,1,2\n", 6, "column 3 has no name"),
        ("goal,a\nx,\"1\ny,\"2\"\n", 2, "never closed"),
        ("goal,a\nx,5\" disk\ny,\"cut o", 3, "never closed"),
        ("Orders,\nb,a\nx,1\n", 2, "header first"),
        ("Orders\nb;a\nx;1\n", 2, "header first"),
        ("goal,a\nx,1\ngoal,a\n", 3, "repeats the header"),
        ("{\"goal\": \"x\"}\n\n{\"goal\": \n", 3, "not a JSON object"),
        ("[{\"goal\": \"x\"}]", 1, "one whole object on each line"),
        ("{\"account\": 123456789012345678901234}", 1, "Put it in quotes"),
    ] {
        let bad = first_bad(text);
        assert!(bad.line == line && bad.cause.contains(cause), "{text:?}: {bad:?}");
    }
}

#[test]
fn other_encodings_are_read_when_marked_or_named_and_never_guessed() {
    assert_eq!(read(b"\xef\xbb\xbfgoal", None).unwrap(), "goal");
    assert_eq!(read(b"\xff\xfeg\0o\0", None).unwrap(), "go");
    assert_eq!(read(b"a\n\x8c\x9f\x8d\xf5", Some(encoding_rs::SHIFT_JIS)).unwrap(), "a\n検索");
    let Error(message) = read(b"a\n\x8c\x9f\x8d\xf5", None).unwrap_err();
    assert!(message.starts_with("Line 2") && message.contains("--encoding"), "{message}");
}

#[test]
fn random_tables_read_back_as_written_and_random_text_never_panics() {
    let mut random = fastrand::Rng::with_seed(8);
    let mut noise = || {
        (0..random.usize(..12))
            .filter_map(|_| random.choice(['a', '字', ',', ';', '\t', '"', '\n', '{', ' ']))
            .collect::<String>()
    };
    for separator in [b',', b';', b'\t'].into_iter().cycle().take(600) {
        let texts = [format!("x{}x", noise()), format!("y{}y", noise())];
        let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
        writer.write_record(["a", "b"]).and_then(|()| writer.write_record(&texts)).unwrap();
        let written = String::from_utf8(writer.into_inner().unwrap()).unwrap();
        assert_eq!(cells(&written), [[("a".into(), texts[0].clone()), ("b".into(), texts[1].clone())]]);

        let text = noise() + &noise();
        assert!(Input::of(&text).rows().count() <= text.lines().count());
    }
}

#[test]
fn a_title_above_the_header_is_never_a_record() {
    let rows = |text: &str, goal: &str, names: &[&str]| {
        let needs = Needs { goal: goal.into(), names: names.iter().map(|name| (*name).into()).collect() };
        Input::of(text).needing(needs).rows().map(|row| Ok(row?.cells[0].1.clone())).collect::<Result<Vec<_>, BadRow>>()
    };
    for (text, goal, names) in [
        ("New members,March\nwho,berth\nAda,4\n", "Greet {who}", &["who"][..]),
        ("New members,March\n\nboat,berth\nAda,4\n", "Fill in the boat and the berth", &[]),
        ("Members, March\nName;Town\nAda;Leeds\n", "Sign up", &[]),
        ("field,value\nAda,url\n", "Sign up", &[]),
    ] {
        assert_eq!(rows(text, goal, names), Ok(vec!["Ada".to_owned()]), "{text}");
    }
    assert!(rows("Guests,March\nwho,phone\nAda,555\nBo,556\n", "Sign up", &[]).unwrap_err().cause.contains("title"));
}
