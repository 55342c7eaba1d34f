//! `.env` files, as people write and save them.

use jev_cu_core::secrets::env_file::parse;

fn key_in(text: &str) -> Option<String> {
    parse(text, ".env").unwrap().remove("KEY")
}

#[test]
fn lines_are_read_as_people_write_them() {
    for (text, value) in [
        ("KEY=a$b#c", "a$b#c"),
        ("\u{feff}  export key = \"a # b\"  # note\r\nOTHER=1", "a # b"),
        ("KEY='it''s' ", "it''s"),
        ("KEY=“abc”", "abc"),
        (r"KEY=C:\Program Files\chrome.exe # mine", r"C:\Program Files\chrome.exe"),
        ("KEY=\"one\r\ntwo==\"\r\nOTHER=1", "one\ntwo=="),
        ("KEY=\"open\nOTHER=\"1\"", "\"open"),
        ("OTHER=\n\rKEY=old\rKEY=new", "new"),
        ("# cl\u{fffd}\nKEY=a # cl\u{fffd}", "a"),
    ] {
        assert_eq!(key_in(text).as_deref(), Some(value), "{text}");
    }
    for unset in ["# KEY=a", "KEY=", "KEY=\"\"", "KEY= # none yet", "KEY=\n\"a\"", "stray words", "=a"] {
        assert_eq!(key_in(unset), None, "{unset}");
    }
}

#[test]
fn a_value_that_lost_a_letter_is_refused_without_being_shown() {
    for text in ["A=1\r\nKEY=cr\u{fffd}me", "A=1\nK\0E\0Y\0=\0c\0"] {
        let message = parse(text, ".env").unwrap_err().0;
        assert_eq!(message, "Line 2 of .env is not UTF-8 text. Save the file with the encoding UTF-8.");
    }
}

#[test]
fn any_quoted_value_comes_back_whole_after_any_other_line() {
    let alphabet: Vec<char> = "aZ9 =#$\\'“é密\t".chars().collect();
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let mut noise = || (0..rng.usize(1..12)).map(|_| alphabet[rng.usize(..alphabet.len())]).collect::<String>();
        let (other, value) = (noise().replace(['\'', '“'], ""), noise());
        assert_eq!(key_in(&format!("{other}\nKEY=\"{value}\"\n")), Some(value), "{other}");
    }
}
