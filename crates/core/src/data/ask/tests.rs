use super::{
    Question,
    facts::Page,
    query::{Finding, Scene, ask},
};
use crate::{
    data::{Column, Document, Pair, Passage, Section, table::Origin, table::Table, words},
    screen::Screen,
};

const STAFF: &str = "\
ID|Name|Team|Manager|Salary|Hired|Remote|Skills|Email|Age
1|Ada Park|Sales||$52,000|March 3, 2015|Yes|Rust\tSQL|ada@example.com|51
2|Ben Cole|Sales|Ada Park|$41,500|2019-07-01|No|SQL||29
3|Cy Dunn|Support|Ada Park|$38,000|2019-11-20|Yes||cy@example.com|33
4|Di Park|Support|Cy Dunn|$38,000|2023-01-09|No|Go\tSQL\tRust|di@example.com|24
5|Ed Shaw|Sales|Ben Cole|$60,250|2021-05-05|No|Go|ed@example.com|40";

const TICKETS: &str = "\
Key|Subject|Status|Reporter|Assignee|Comments|Size
T-101|Printer jams on labels|Open|Ann|Bob|3|2 MB
T-102|Add dark mode|Closed|Bob|Ann|12|900 KB
T-103|Dark mode hides the logo|Open|Ann||0|1 MB
T-104|Export|On hold|Cat|Bob|5|3 MB";

const TEAS: &str = "商品名|価格|産地\n緑茶|800円|静岡\n紅茶|1,200円|鹿児島\n抹茶|2,400円|静岡";

fn table(text: &str) -> Table {
    let rows: Vec<Vec<&str>> = text.lines().map(|line| line.split('|').collect()).collect();
    let column = |(at, name): (usize, &&str)| Column {
        key: (*name).into(),
        name: (*name).into(),
        texts: rows[1..].iter().map(|row| row[at].into()).collect(),
        ..Column::default()
    };
    let mut table = Table::default();
    (table.language, table.columns) = ("en".into(), rows[0].iter().enumerate().map(column).collect());
    table.origins = rows[1..].iter().map(|_| Origin { place: String::new(), path: String::new(), turns: 0 }).collect();
    table
}

/// Each line is a question, ` = `, and its answer. A question alone must get none.
fn check(cases: &str, answer: impl Fn(&Question) -> Result<String, String>) {
    let wrong = cases.lines().map(str::trim).filter(|line| !line.is_empty()).filter_map(|line| {
        let (question, wanted) =
            line.split_once(" = ").map_or((line, None), |(question, wanted)| (question, Some(wanted)));
        let given = answer(&Question::new(question));
        (given.as_deref().ok() != wanted).then(|| format!("{line}\n    gave {given:?}"))
    });
    let wrong: Vec<String> = wrong.collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

fn check_table(text: &str, subject: &str, cases: &str) {
    let (table, subject) = (table(text), words::stems(subject));
    check(cases, |question| {
        match ask(question, &question.settled_at_start(), &Scene { table: &table, subject: &subject, aliases: &[] }) {
            Finding::Answer { answer, .. } => Ok(answer.text),
            other => Err(format!("{other:?}")),
        }
    });
}

#[test]
fn values_are_looked_up() {
    check_table(
        STAFF,
        "Employees",
        "
        What is the salary of Ben Cole? = $41,500
        What's Cy Dunn's email address? = cy@example.com
        How much does Ed earn? = $60,250
        Who is the manager of Cy Dunn? = Ada Park
        Who manages Di Park? = Cy Dunn
        Which team is Ada Park in? = Sales
        Tell me the name of employee 4 = Di Park
        When was Ada Park hired? = March 3, 2015 (2015-03-03)
        In what year was Ben Cole hired? = 2019
        How old is Ed Shaw? = 40
        Whose email is di@example.com? = Di Park
        Is Cy Dunn remote? = yes
        Is Ben Cole in the Support team? = no (Sales)
        Does Ada Park work remotely? = yes
        What is the current salary of Ben Cole? = $41,500
        Which team does Ed Shaw play in? = Sales
        When did Di Park join? = 2023-01-09
        Which employees work in Support? = Cy Dunn, Di Park
        What skills does Ada Park have? = Rust, SQL",
    );
    check_table(
        TICKETS,
        "Issues",
        "
        What is the status of ticket T-104? = On hold
        Who reported the ticket about the logo? = Ann
        Who is assigned to the printer ticket? = Bob
        How many comments does \"Add dark mode\" have? = 12",
    );
    check_table(TEAS, "商品", "緑茶の価格はいくらですか？ = 800円\n最も高い商品はどれですか？ = 抹茶");
}

#[test]
fn rows_are_counted_added_and_compared() {
    check_table(
        STAFF,
        "Employees",
        "
        How many employees are there? = 5
        How many employees are in Sales? = 3
        How many employees are not in the Sales team? = 2
        How many remote employees are in Support? = 1
        How many employees report to Ada Park? = 2
        How many employees have no email? = 1
        How many employees have no manager? = 1
        How many employees have an email? = 4
        How many employees have a salary over $40,000? = 3
        How many employees earn 52,000 or more? = 2
        How many employees were hired in 2019? = 2
        How many employees were hired before July 2019? = 1
        How many employees were hired between 2019 and 2021? = 3
        How many employees have the skill Rust? = 2
        How many different teams are there? = 2
        How many skills does Di Park have? = 3
        Count the employees in Sales or Support = 5
        What is the total salary of the Support team? = 76000
        What is the average age? = 35.4
        Who has the highest salary? = Ed Shaw
        What is the highest salary in Support? = $38,000
        Which employee earns the least? = Cy Dunn, Di Park
        Who is the oldest employee? = Ada Park
        Who was hired most recently? = Di Park
        Which employee was hired first? = Ada Park
        What is the email of the youngest employee? = di@example.com
        Who has the second highest salary? = Ada Park
        How many employees were hired in the 2010s? = 3
        How many employees have Park in their name? = 2
        How many employees sit in Support? = 2
        What is the total number of employees? = 5
        Which team has the most employees? = Sales",
    );
    check_table(
        TICKETS,
        "Issues",
        "
        Which ticket has the most comments? = Add dark mode
        How many tickets are assigned to Bob? = 2
        How many tickets mention dark mode? = 2
        How many comments are there in total? = 20",
    );
}

#[test]
fn a_question_that_the_table_does_not_settle_gets_no_answer() {
    check_table(
        STAFF,
        "Employees",
        "
        What is the salary of Ben Coleman?
        What is the salary of Ben Cole Junior?
        What is the salary of Park?
        What is the bonus of Ben Cole?
        What is the email of Ben Cole?
        What was the salary of Ben Cole last year?
        What is the first name of Ben Cole?
        Who has the second lowest salary?
        Who is the second employee?
        What is the address of Ada Park?
        How many employees take holidays in 2019?
        What is the rent of Ada Park?
        How many customers are there?
        How many employees are in Marketing?
        How many employees left in 2019?
        How many children does Ada Park have?
        How many teams are there?
        What is the salary?
        What is the salary of the manager of Cy Dunn?
        Which team has the highest average salary?
        Which team has the highest total salary?
        When was Ada Park born?
        Where does Ada Park live?",
    );
    check_table(
        TICKETS,
        "Issues",
        "
        What is the status of the ticket about dark mode?
        What is the status of Add dark?
        How many tickets are assigned to Cat?
        How many tickets does Ann have?
        Which ticket is the largest?
        What is the status of ticket T-105?",
    );
    let orders = "Number|Status|Date|Paid\nA-1|Shipped|2024-01-02|Yes\nA-2|New|2024-01-03|No\nA-3|New|2024-01-04|No";
    check_table(orders, "Orders", "When was A-1 shipped?\nWhen was A-1 paid?\nHow many orders are unpaid? = 2");
}

#[test]
fn verbs_and_roles_find_their_columns() {
    let posts = "Post|Name|Approved by|Date|Value|Message\nChair|Ada Park|Cy|2021-03-04|5|Hello\nTreasurer|Ben Cole|Di|2022-05-12|7|Thanks";
    let cases = "
        Who is the treasurer? = Ben Cole
        Who approved Ben Cole? = Di
        What is the value of Ada Park? = 5
        What did Ben Cole say? = Thanks
        When was Ada Park added? = 2021-03-04
        When was Ada Park born?
        How many posts were sent?
        How many posts are published?
        Who is the vice treasurer?";
    check_table(posts, "Committee posts", cases);
    let cases = "
        Who supplies Green tea? = Hill Farm
        How many units of Green tea are in stock? = 4
        When is Green tea due? = 2025-01-02
        When was Green tea placed?
        How many units of Green tea were sold?";
    check_table(
        "Name|Supplier|Stock|Due\nGreen tea|Hill Farm|4|2025-01-02\nJam|Elm Farm|9|2025-02-03",
        "Products",
        cases,
    );
}

#[test]
fn words_in_any_order_leave_their_leftovers_in_order() {
    let said: Vec<&str> = "how many who when the latest second not no of in Ada Park salary hired employee 4 2019 \
        over between and or total starting with name sit unremote zebra"
        .split_whitespace()
        .collect();
    let (table, subject, mut random) = (table(STAFF), words::stems("Employees"), fastrand::Rng::with_seed(17));
    for _ in 0..300 {
        let picked: Vec<&str> = (0..random.usize(1..8)).map(|_| said[random.usize(..said.len())]).collect();
        let question = Question::new(&picked.join(" "));
        let scene = Scene { table: &table, subject: &subject, aliases: &[] };
        if let Finding::Unknown(left) = ask(&question, &question.settled_at_start(), &scene) {
            assert!(left.is_sorted(), "{}", question.text);
        }
    }
}

#[test]
fn a_page_about_one_thing_answers_only_about_that() {
    let pair = |(label, text): (&str, &str)| Pair {
        label: label.into(),
        text: text.into(),
        declared: true,
        ..Pair::default()
    };
    let text = "Elm Bridge is a footbridge in Avonley. It was designed by Ruth Okafor and opened on 4 May 1931. \
        The bridge has 12 arches. Its café was rebuilt in 1988. It was not painted in 1990. \
        The gate opens at 7am and closes at dusk. Tom Lane sweeps it on Mondays.";
    let passages = vec![Passage { text: text.into(), ..Passage::default() }];
    let document = Document {
        pairs: [("Length (m)", "210"), ("Owner", "None"), ("Phone number", "555 0100"), ("Toll", "1"), ("Toll", "2")]
            .map(pair)
            .into(),
        sections: vec![Section { heading: "Elm Bridge".into(), level: 1, passages, ..Section::default() }],
        ..Document::default()
    };
    let page = Page { document: &document, screen: &Screen::default() };
    let cases = "
        How long is Elm Bridge? = 210
        What is the phone number of this bridge? = 555 0100
        Who designed Elm Bridge? = Ruth Okafor
        What year did Elm Bridge open? = 1931
        How many arches does Elm Bridge have? = 12
        When does the gate close? = at dusk
        Who sweeps on Mondays? = Tom Lane
        Who sweeps on Fridays?
        How long is Oak Bridge?
        How long is Elm?
        Who is the owner of Elm Bridge?
        What is the toll?
        When was Elm Bridge rebuilt?
        When was Elm Bridge painted?";
    check(cases, |question| {
        page.answer(question, &question.settled_at_start())
            .map(|answer| answer.text)
            .map_err(|doubt| format!("{doubt:?}"))
    });
}

#[test]
fn among_a_rows_actions_only_view_and_edit_open_its_record() {
    let opens = |label: &str, column: &str| {
        let link = crate::screen::Element { label: label.into(), table_row: Some(1), ..Default::default() };
        super::ways::may_open(&link, column)
    };
    assert_eq!([opens("View", ""), opens("Edit", "Actions"), opens("Ferry timetable", "Name")], [true; 3]);
    assert_eq!([opens("Recheck", ""), opens("Recheck", "Actions"), opens("UnPause checks", "State")], [false; 3]);
}
