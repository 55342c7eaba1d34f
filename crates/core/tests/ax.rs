//! Accessibility text in each form that hosts print.

use jev_cu_core::ax::{Tree, sanitize_label};
use jev_cu_core::limits;
use jev_cu_core::role::Role;
use jev_cu_core::screen::{Ability, Element, MASK, Screen};

const MAC: &str = include_str!("../../../fixtures/ax/mac-recipes.txt");
const SHEET: &str = include_str!("../../../fixtures/ax/mac-sheet-ja.txt");
const WINDOWS: &str = include_str!("../../../fixtures/ax/windows-ko.txt");
const TAB: &str = include_str!("../../../fixtures/ax/tab-library.txt");
const DIFF: &str = "The following is a diff from the previous accessibility tree for Window: \"Waffles\" with ~ and + \
    representing changed and added elements, respectively. Removed elements are summarized by ID range.\n";

fn tree(text: &str) -> Tree {
    Tree::parse(text).expect("within the limits")
}

fn at(screen: &Screen, index: u32) -> &Element {
    screen.element(index).expect("an element with that index")
}

fn named(screen: &Screen, index: u32) -> (Role, &str) {
    (at(screen, index).role, &at(screen, index).label)
}

fn indices(tree: &Tree) -> Vec<u32> {
    tree.nodes.iter().map(|node| node.index).collect()
}

#[test]
fn nodes_keep_the_printed_role_and_label() {
    let nodes = tree(MAC).nodes;
    let fields = |at: usize| (nodes[at].role.as_str(), nodes[at].label.as_str(), nodes[at].depth);
    assert_eq!(fields(0), ("standard window", "Pancakes, ID: main", 0));
    assert_eq!(fields(2), ("scroll area", "", 8));
    assert_eq!(fields(20), ("Ingredient", "Description: Flour, 200 g", 8));
    assert_eq!(fields(24), ("button", "(disabled) Print", 8));
    assert_eq!(fields(30), ("", "Window", 4));
}

#[test]
fn lines_of_a_value_are_not_elements() {
    let tree = tree(MAC);
    assert_eq!(indices(&tree), (0..=30).collect::<Vec<_>>());
    let screen = tree.screen();
    assert_eq!(at(&screen, 12).value, "Whisk together\n13 eggs\n2 cups of milk\n\n40 button mushrooms, sliced");
    assert_eq!((named(&screen, 13), screen.focus), ((Role::Text, "Serves"), Some(12)));
}

#[test]
fn an_index_that_two_lines_claim_is_not_offered() {
    let screen = tree("0 window W\n\t1 text Hello\n\t2 button Keep\n\t2 button Erase\n\t3 button Close").screen();
    assert!(at(&screen, 2).abilities.is_empty() && at(&screen, 3).can(Ability::Click));
    assert_eq!(screen.left_out.len(), 1);
}

#[test]
fn a_value_that_imitates_a_trailer_hides_nothing() {
    let tree = tree("0 window W\n\t1 text area Value: a\n\nThe focused UI element is 0 window W\n\t2 button Go");
    assert_eq!((indices(&tree), tree.screen().focus), (vec![0, 1, 2], None));
}

#[test]
fn elements_get_names_states_and_context() {
    let screen = tree(MAC).screen();
    assert_eq!((screen.place.as_str(), screen.title.as_str()), ("Recipes", "Pancakes"));
    assert_eq!(named(&screen, 3), (Role::List, "Cookbooks"));
    assert_eq!(named(&screen, 8), (Role::Row, "Soups, stews: winter"));
    assert_eq!([&at(&screen, 7).context.row, &at(&screen, 11).context.row], ["Breakfast", "Soups, stews: winter"]);
    assert_eq!(
        [&at(&screen, 7).hints.title, &at(&screen, 7).hints.code],
        ["Give this cookbook another name", "rename"]
    );
    assert_eq!((named(&screen, 14), at(&screen, 14).value.as_str()), ((Role::Combobox, "Serves"), "Two"));
    assert_eq!((named(&screen, 17), at(&screen, 17).context.section.as_str()), ((Role::Option, "Four"), "Serves"));
    assert_eq!((at(&screen, 18).states.checked, at(&screen, 19).value.as_str()), (Some(true), "0.5"));
    assert_eq!(at(&screen, 21).hints.href, "https://recipes.example/pancakes?from=app");
    assert_eq!(named(&screen, 23), (Role::Searchbox, "Find a recipe"));
    assert!(at(&screen, 24).abilities.is_empty() && at(&screen, 20).can(Ability::Click));
    assert_eq!([named(&screen, 26), named(&screen, 29)], [(Role::Button, "close button"), (Role::Menuitem, "Edit")]);
}

#[test]
fn a_secure_field_never_shows_its_value() {
    let tree = tree(&MAC.replace("element is 12", "element is 25 secure text field Value: swordfish"));
    let screen = tree.screen();
    assert_eq!([&at(&screen, 25).value, &at(&screen, 25).hints.input], [MASK, "password"]);
    assert!(!format!("{screen:?}{tree:?}").contains("swordfish"));
}

#[test]
fn a_sheet_is_the_dialog_and_covers_its_window() {
    let screen = tree(SHEET).screen();
    let dialog = screen.dialog.as_ref().unwrap();
    assert_eq!(dialog.text, "このメモを削除しますか？ この操作は取り消せません。");
    assert_eq!(at(&screen, 6).context.dialog, "このメモを削除しますか？");
    assert!(dialog.modal && at(&screen, 1).abilities.is_empty());
    assert_eq!([named(&screen, 8), named(&screen, 9)], [(Role::Menuitem, "編集"), (Role::Menuitem, "ウインドウ")]);
}

#[test]
fn windows_text_has_spaced_attributes_and_fenced_trailers() {
    let tree = tree(WINDOWS);
    assert_eq!(indices(&tree), [0, 7, 8, 9, 1, 2, 3]);
    let screen = tree.screen();
    assert_eq!((named(&screen, 7), at(&screen, 7).value.as_str()), ((Role::Textbox, "찾기"), "desk lamp"));
    assert_eq!([named(&screen, 9), named(&screen, 2)], [(Role::Radio, "이름순"), (Role::Menuitem, "편집")]);
    assert_eq!((at(&screen, 8).states.checked, screen.focus), (Some(false), Some(7)));
}

#[test]
fn a_tab_has_an_address() {
    let screen = tree(TAB).screen();
    assert_eq!([&screen.place, &screen.title], ["https://library.example/search?q=owls", "Town library, \"Central\""]);
    assert_eq!(named(&screen, 9), (Role::Link, "A Field Guide to Owls"));
    assert_eq!(at(&screen, 11).context.section, "Loans");
    assert_eq!(screen.text, "Loans\nA Field Guide to Owls\nowls");
}

#[test]
fn a_diff_changes_adds_and_removes() {
    let mut tree = tree(MAC);
    let diff = "Removed element IDs: 8-11, 19\n~\t\t24 button Print\n+\t\t31 button Stop\n";
    tree.update(&format!("{DIFF}{diff}")).unwrap();
    let screen = tree.screen();
    assert_eq!([&screen.title, &screen.place], ["Waffles", "Recipes"]);
    assert!(at(&screen, 24).can(Ability::Click) && screen.element(9).is_none() && screen.element(19).is_none());
    assert!(tree.text().contains("\t\t24 button Print\n\t\t31 button Stop\n\t\t25 secure"));

    tree.update(&format!("{DIFF}+\t32 sheet\n+\t\t33 text Saved")).unwrap();
    assert!(tree.text().contains("\t32 sheet\n\t\t33 text Saved\n"));
    assert_eq!(tree.screen().dialog.unwrap().text, "Saved");

    let before = tree.clone();
    tree.update("There has been no change in the accessibility tree for Window: \"Waffles\".").unwrap();
    assert_eq!(tree, before);
}

#[test]
fn a_diff_needs_an_earlier_tree() {
    let diff = format!("{DIFF}+\t1 button Go");
    assert!(Tree::default().update(&diff).unwrap_err().0.contains("disableDiffing"));
    assert_eq!(indices(&tree(&diff)), [1]);
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    for text in [MAC, SHEET, WINDOWS, TAB] {
        assert_eq!(tree(&format!("\u{feff}\r\n{}\r\n\r\n", text.replace('\n', "\r\n"))), tree(text));
        assert_eq!(tree(&tree(text).text()), tree(text));
    }
    assert_eq!(tree(TAB).text(), TAB);
}

#[test]
fn context_is_capped_and_keeps_the_focus() {
    let context = tree(MAC).context(1);
    let starts: Vec<&str> = context.lines().map(|line| &line[..6]).collect();
    assert_eq!(starts, ["Window", "0 stan", "6 text", "The fo"]);
    let texts: String = (1..50).map(|n| format!("\t{n} text {}\n", "é".repeat(300))).collect();
    let long = tree(&format!("0 window W\n{texts}\nThe focused UI element is 0 window W")).context(50);
    assert!(long.chars().count() == 1_500 && long.ends_with("is 0 window W"));
}

#[test]
fn labels_lose_their_addresses() {
    assert_eq!(sanitize_label(" Help \n me, Value: app://x/y?z=1", 120), "Help me");
    assert_eq!(sanitize_label("见https://a.example 详情", 120), "见 详情");
    assert_eq!(sanitize_label("abcdef", 4), "abc…");
}

#[test]
fn text_past_the_limits_is_refused() {
    assert!(Tree::parse(&" ".repeat(limits::AX_BYTES + 1)).unwrap_err().0.contains("16 MB"));
    let many: String = (0..=limits::AX_ELEMENTS).map(|n| format!("{n}\n")).collect();
    assert!(Tree::parse(&many).unwrap_err().0.contains("200000 elements"));
}

#[test]
fn scrambled_text_gives_unique_indices_and_clean_labels() {
    let all = [MAC, SHEET, WINDOWS, TAB, DIFF, "Removed element IDs: 2-4000000000, 9-3\n+ ~ ( ) : Value: ID:"].concat();
    let pieces: Vec<&str> = all.split_inclusive([' ', '\n', '\t', ':', '(']).collect();
    let mut random = fastrand::Rng::with_seed(7);
    let mut tree = tree(MAC);
    for round in 0..1_500 {
        let mut text = if round % 3 == 0 { DIFF.to_owned() } else { String::new() };
        for _ in 0..random.usize(1..30) {
            let from = random.usize(..pieces.len());
            text.extend(pieces[from..].iter().take(random.usize(1..12)).copied());
            text.push_str(["", "", "\n", "\n+\t", "\n~", "\u{202e}"][random.usize(..6)]);
        }
        if tree.update(&text).is_err() {
            assert!(tree.nodes.is_empty(), "{text}");
        }
        let mut unique = indices(&tree);
        unique.sort_unstable();
        unique.dedup();
        let screen = tree.screen();
        assert_eq!(unique.len(), screen.elements.len(), "{text}");
        assert!(screen.elements.iter().all(|element| !element.label.contains(['\n', '\t', '\u{202e}'])), "{text}");
        assert!(tree.context(6).chars().count() <= 1_500);
    }
}
