use jev_cu_core::{decision::KnownKind, role::Role};

use crate::stage::*;

fn rooms() -> Stage {
    let form = [
        field("Destination"),
        select("Guests", &["1 adult", "2 adults", "3 adults"]),
        checkbox("Breakfast included", false),
        checkbox("Pets allowed", true),
        submit("Search rooms"),
        link("Help"),
    ];
    Stage::new("Where to?", form).on("click Search rooms", |screen| {
        let rows = [("Quay House", "€140 a night"), ("Inn on the Green", "€95 a night"), ("Old Mill", "€120 a night")];
        add(screen, rows.map(|(name, price)| in_row(price, link(name))));
    })
}

#[test]
fn spelled_out_steps_are_carried_out_in_order() {
    expect(
        rooms,
        &[
            (
                r#"Type "Bergen" into Destination, select "2 adults" in Guests, tick Breakfast included, click Search rooms, then open Inn on the Green"#,
                "type Destination=Bergen; select Guests=2 adults; click Breakfast included; click Search rooms; click Inn on the Green (€95 a night); done",
            ),
            ("type Bergen into the destination field and press Enter", "type Destination=Bergen; press=Enter; done"),
            ("Click Search rooms after typing Oslo in Destination", "type Destination=Oslo; click Search rooms; done"),
            ("1. Untick Pets allowed\n2. Click Help", "click Pets allowed; click Help; done"),
        ],
    );
}

#[test]
fn a_search_is_filled_in_and_submitted() {
    expect(
        rooms,
        &[
            (
                "Search for rooms in Bergen for 3 adults with breakfast and open the cheapest one",
                "select Guests=3 adults; click Breakfast included; type Destination=Bergen; click Search rooms; click Inn on the Green (€95 a night); done",
            ),
            (
                r#"Find rooms in "Oslo" without pets, then open the last result"#,
                "type Destination=Oslo; click Pets allowed; click Search rooms; click Old Mill (€120 a night); done",
            ),
        ],
    );
}

#[test]
fn a_wish_that_the_form_cannot_meet_stops_the_run_before_it_submits() {
    expect(
        rooms,
        &[
            (r#"Search for rooms in "Oslo" with a sauna"#, "type Destination=Oslo; abstain"),
            (r#"Search for rooms in "Oslo" for 7 adults"#, "type Destination=Oslo; abstain"),
            (r#"Type "Oslo" into Nickname"#, "abstain"),
            (r#"Search for rooms in "Oslo" tomorrow"#, "type Destination=Oslo; abstain"),
            ("Select 2 adults and 3 adults", "select Guests=2 adults; abstain"),
        ],
    );
}

#[test]
fn a_box_that_is_already_right_is_left_alone() {
    expect(rooms, &[("Tick Pets allowed", "done"), ("Untick Breakfast included and select 1 adult", "done")]);
}

#[test]
fn named_values_fill_a_form_in_one_step() {
    let mut stage =
        Stage::new("Delivery address", [field("Given name"), field("Surname"), field("Postcode"), submit("Save")])
            .knowing(KnownKind::Value, "last_name", "Okoro")
            .knowing(KnownKind::Value, "zip", "4410")
            .knowing(KnownKind::Value, "firstName", "Ada");
    let goal = "Fill in my new address and save it";
    assert_eq!(stage.decide(goal).also_fill.len(), 2);
    assert_eq!(stage.run(goal), "type Given name=Ada; type Surname=Okoro; type Postcode=4410; click Save; done");
}

#[test]
fn a_secret_goes_only_into_the_field_of_its_name() {
    let password = || with(field("Passphrase"), |el| el.hints.input = "password".into());
    let login = || {
        Stage::new("", [field("Username"), password(), submit("Sign in")])
            .knowing(KnownKind::Secret, "PASSWORD", "")
            .on("click Sign in", |screen| screen.elements.clear())
    };
    expect(login, &[(r#"Log in as "ada""#, "type Username=ada; type Passphrase=<PASSWORD>; click Sign in; done")]);
    let comment = || Stage::new("", [field("Comment"), submit("Post")]).knowing(KnownKind::Secret, "PASSWORD", "");
    expect(comment, &[("Enter my password", "abstain")]);
}

#[test]
fn a_state_that_is_asked_for_is_saved_unless_the_goal_forbids_it() {
    let settings = || {
        Stage::new(
            "Settings",
            [
                field("Display name"),
                checkbox("Dark mode", false),
                checkbox("Weekly digest", true),
                submit("Save changes"),
            ],
        )
    };
    expect(
        settings,
        &[
            ("Turn on dark mode", "click Dark mode; click Save changes; done"),
            ("Turn the weekly digest off, but don't save", "click Weekly digest; done"),
            ("Tick Dark mode", "click Dark mode; done"),
            (
                "Change my display name to Ada of Leeds and save",
                "type Display name=Ada of Leeds; click Save changes; done",
            ),
            ("表示を変えないで", "abstain"),
        ],
    );
}

#[test]
fn all_none_and_only_apply_to_a_set_of_boxes() {
    let toppings =
        || Stage::new("Toppings", [checkbox("Ham", true), checkbox("Olives", false), checkbox("Basil", false)]);
    expect(
        toppings,
        &[
            ("Tick all the boxes", "click Olives; click Basil; done"),
            ("Select all toppings except ham and basil", "click Ham; click Olives; done"),
            ("Select nothing", "click Ham; done"),
            ("Select only Basil", "click Basil; click Ham; done"),
            ("Tick olives, basil and anchovies", "click Olives; click Basil; abstain"),
        ],
    );
}

#[test]
fn a_suggestion_is_picked_by_the_words_around_the_text() {
    let trip = || {
        let from = with(field("From"), |el| el.role = Role::Combobox);
        Stage::new("", [from, submit("Search")]).on("type From=Paris", |screen| {
            add(screen, ["Paris Orly", "Paris Nord"].map(|name| control(Role::Option, name)))
        })
    };
    expect(
        trip,
        &[
            (r#"Search from "Paris" Nord"#, "type From=Paris; click Paris Nord; click Search; done"),
            (r#"Search from "Paris""#, "type From=Paris; abstain"),
            (r#"Enter a station that starts with "Paris""#, "abstain"),
        ],
    );
}

#[test]
fn dates_take_the_form_that_their_field_asks_for() {
    let dates = || {
        Stage::new(
            "",
            [
                with(field("Start"), |el| el.hints.input = "date".into()),
                with(field("Due"), |el| el.hints.placeholder = "DD/MM/YYYY".into()),
            ],
        )
    };
    expect(
        dates,
        &[("Set Start to March 4, 2027 and Due to 2027-04-30", "type Start=2027-03-04; type Due=30/04/2027; done")],
    );
}

#[test]
fn dates_are_counted_from_today() {
    // The stage's today is Thursday, 1 January 1970.
    let trip = || {
        let day = with(field("Leaving"), |el| el.hints.input = "date".into());
        Stage::new("Trains", [field("To"), day, field("Note"), submit("Search")])
    };
    let typed = |day: &str| format!("type Leaving={day}; done");
    expect(
        trip,
        &[
            ("Type tomorrow into Leaving", &typed("1970-01-02")),
            ("Type the day after tomorrow into Leaving", &typed("1970-01-03")),
            ("Type yesterday into Leaving", &typed("1969-12-31")),
            ("Type this Thursday into Leaving", &typed("1970-01-01")),
            ("Type next Thursday into Leaving", &typed("1970-01-08")),
            ("Type 2 weeks from now into Leaving", &typed("1970-01-15")),
            ("Type tomorrow into Note", "type Note=tomorrow; done"),
            ("Type 3 days into Leaving", "abstain"),
            ("Type last Friday into Leaving", "abstain"),
            ("Find trains to York tomorrow", "type To=York; type Leaving=1970-01-02; click Search; done"),
            ("Find trains to York on Monday", "type To=York; type Leaving=1970-01-05; click Search; done"),
            ("Find trains to York in 60 days", "type To=York; type Leaving=1970-03-02; click Search; done"),
            ("Find trains to York on Friday next week", "type To=York; abstain"),
        ],
    );
    expect(
        || Stage::new("", [field("Notice"), submit("Save")]),
        &[("Set the notice to 3 days", "type Notice=3 days; click Save; done")],
    );
    let born = || with(field("Date of birth"), |el| el.hints.input = "date".into());
    expect(
        || Stage::new("", [born(), checkbox("Monday", false), checkbox("Friday", false)]),
        &[("Select Monday and Friday", "click Monday; click Friday; done")],
    );
    expect(
        || Stage::new("", ["Fri 2 January", "Sat 3 January"].map(button)),
        &[("Pick tomorrow", "click Fri 2 January; done"), ("Pick today", "abstain")],
    );
}

#[test]
fn a_value_is_read_from_the_screen() {
    let invoice =
        || Stage::new("Order number: A-778\nItem\tPrice\tStock\nTea\t4.50\t12\nJam\t3.20\t7", [field("Answer")]);
    expect(
        invoice,
        &[
            ("Type the order number into Answer", "type Answer=A-778; done"),
            ("Type the price of Jam into the answer field", "type Answer=3.20; done"),
            ("Copy Tea's stock and paste it into Answer", "type Answer=12; done"),
            ("Type the price of Milk into Answer", "abstain"),
        ],
    );
}

#[test]
fn japanese_and_chinese_goals_fill_forms() {
    let japanese = || {
        Stage::new(
            "会員情報",
            [
                field("氏名"),
                select("都道府県", &["東京都", "京都府"]),
                checkbox("メールを受け取る", false),
                submit("保存する"),
            ],
        )
    };
    expect(
        japanese,
        &[
            (
                "氏名に「山田花子」と入力して、都道府県で京都府を選び、保存してください",
                "type 氏名=山田花子; select 都道府県=京都府; click 保存する; done",
            ),
            (
                "「メールを受け取る」にチェックを入れて保存するをクリック",
                "click メールを受け取る; click 保存する; done",
            ),
        ],
    );
    let chinese = || {
        Stage::new(
            "个人资料",
            [field("昵称"), select("城市", &["北京", "上海"]), checkbox("接收通知", false), submit("保存")],
        )
    };
    expect(
        chinese,
        &[
            ("在昵称中输入“小明”，选择上海，然后点击保存", "type 昵称=小明; select 城市=上海; click 保存; done"),
            ("把昵称改为小红并勾选接收通知", "type 昵称=小红; click 接收通知; click 保存; done"),
        ],
    );
}

#[test]
fn a_goal_with_no_verb_submits_nothing() {
    expect(
        || Stage::new("", [field("Email"), submit("Create account")]),
        &[("My email is ada@example.test", "type Email=ada@example.test; done")],
    );
}

#[test]
fn a_list_is_added_to_and_ticked_off() {
    let chores = || {
        Stage::new(
            "Chores",
            [
                field("What needs to be done?"),
                submit("Add"),
                checkbox("Buy milk", false),
                in_row("Buy milk", button("Edit")),
            ],
        )
    };
    expect(
        chores,
        &[
            (
                r#"Add "Sweep" and "Dust""#,
                "type What needs to be done?=Sweep; click Add; type What needs to be done?=Dust; click Add; done",
            ),
            ("Mark Buy milk as done", "click Buy milk; done"),
            ("Rename Buy milk to Buy tea", "click Edit (Buy milk); abstain"),
            ("Delete the completed chores", "abstain"),
        ],
    );
}
