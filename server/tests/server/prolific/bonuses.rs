//! Each bonus is paid once.

use std::{io::Write, net::TcpStream};

use sqlx::Executor;

use super::*;

const PAYMENTS: &str = "/admin/study/test/payments";

impl Lab {
    async fn owing() -> Self {
        let lab = Self::published("");
        lab.complete(["worker-a", "worker-b"]).await;
        lab
    }

    /// Each submission's bonuses, once all that Prolific has accepted have arrived.
    fn paid(&self) -> Value {
        self.prolific("deliver", json!([]));
        self.each("submissions", "bonus_payments")
    }

    /// Owed, on its way and paid, in cents.
    fn totals(&self) -> Vec<u32> {
        let page = self.researcher.get(PAYMENTS);
        page.tiles()
            .iter()
            .map(|tile| tile.replace(|c: char| !c.is_ascii_digit(), "").parse().unwrap())
            .collect()
    }

    async fn let_an_hour_pass(&self) {
        let sql = "UPDATE bonus_files SET made_at = made_at - 3600001";
        self.server.database().await.execute(sql).await.unwrap();
    }
}

#[tokio::test]
async fn racing_confirmations_pay_once_on_one_server_or_two() {
    let lab = Lab::owing().await;
    let second = on_postgres().then(|| lab.server.sibling(&lab.flags));
    let other = Researcher::signed_in(second.as_ref().unwrap_or(&lab.server));
    let (quote, another) = (lab.post("/bonuses", &[]), lab.post("/bonuses", &[]));
    assert_eq!(
        (&quote.tiles()[..3], lab.paid()),
        (&["0.20 USD", "0.07 USD", "0.27 USD"][..], json!([[], []]))
    );
    let browsers = [&lab.researcher, &other, &lab.researcher, &other];
    assert_eq!(Researcher::race(&browsers, &format!("{TAB}/bonuses"), &fields(&quote)), [303; 4]);
    assert_eq!(lab.post("/bonuses", &fields(&another)).status, 303);
    assert_eq!((lab.paid(), lab.totals()), (json!([[10], [10]]), vec![0, 0, 20]));
}

#[tokio::test]
async fn a_bonus_goes_by_file_or_by_api_and_never_by_both() {
    let lab = Lab::owing().await;
    let stale = lab.post("/bonuses", &[]);
    lab.researcher.post(PAYMENTS, &[]);
    lab.complete(["worker-c", "worker-d"]).await;
    play_through(&lab.server, "test", ["outsider-a", "outsider-b"], ["green", "blue"]).await;
    assert!(lab.post("/bonuses", &fields(&stale)).text.contains("nothing was spent"));
    assert!(lab.tab().contains("no submission or in another currency: 2 participants"));
    assert!(lab.researcher.get(PAYMENTS).text.contains("cannot be split"));

    lab.fail("/pay/", "lose-answer");
    let quote = lab.confirm("/bonuses", &[]);
    let by_hand = format!("{PAYMENTS}/{}", fields(&quote)[0].1);
    assert_eq!(lab.researcher.get(&by_hand).status, 409);
    for action in ["", "/unpaid", "/discard"] {
        assert_eq!(lab.researcher.post(&format!("{by_hand}{action}"), &[]).status, 409);
    }
    lab.researcher.post(PAYMENTS, &[]);
    let file = lab.researcher.link(PAYMENTS, &format!("{PAYMENTS}/"));
    assert_eq!(lab.researcher.get(&file).text, "outsider-a,0.10\noutsider-b,0.10\n");
    assert_eq!(lab.paid(), json!([[], [], [10], [10]]));
}

#[tokio::test]
async fn a_crash_while_paying_is_settled_from_the_submissions_and_then_a_withdrawn_id_goes() {
    let mut lab = Lab::owing().await;
    lab.researcher.post(&format!("{}/withdraw", lab.researcher.person("worker-a")), &[]);
    let quote = lab.post("/bonuses", &[]);
    lab.fail("/pay/", "hang");
    // By hand, since it is never answered.
    let form =
        url::form_urlencoded::Serializer::new(String::new()).extend_pairs(fields(&quote)).finish();
    let Researcher { address, origin, cookie } = &lab.researcher;
    let mut browser = TcpStream::connect(address).unwrap();
    write!(
        browser,
        "POST {TAB}/bonuses HTTP/1.1\r\nhost: {address}\r\norigin: {origin}\r\ncookie: {cookie}\r\n\
         content-type: application/x-www-form-urlencoded\r\ncontent-length: {}\r\n\r\n{form}",
        form.len()
    )
    .unwrap();
    lab.prolific("awaitCall", json!(["/pay/"]));
    lab.crash();

    assert_eq!(lab.post("/bonuses", &fields(&quote)).status, 303);
    lab.prolific("deliver", json!([1]));
    assert!(lab.tab().contains("show 1 of 2 as paid"));
    assert_eq!((lab.post("/bonuses/owed", &[]).status, lab.totals()), (409, vec![0, 20, 0]));
    assert_eq!(lab.server.column("SELECT value FROM platform_ids").await.len(), 2);
    assert_eq!(lab.paid(), json!([[10], [10]]));
    assert!(lab.tab().contains("Nothing is owed"));
    assert_eq!((lab.totals(), lab.calls_to("/pay/")), (vec![0, 0, 20], 1));
    assert_eq!(lab.server.column("SELECT value FROM platform_ids").await, ["worker-b"]);
}

#[tokio::test]
async fn a_refused_payment_is_owed_at_once_and_a_lost_one_only_on_the_researchers_word() {
    let lab = Lab::owing().await;
    // An earlier bonus of the same amount must not pass for this one.
    lab.prolific("change", json!(["worker-a", { "bonus_payments": [10] }]));
    let quote = lab.post("/bonuses", &[]);
    assert!(quote.text.contains("already paid 1 of them"));
    lab.fail("/pay/", 400);
    assert_eq!((lab.post("/bonuses", &fields(&quote)).status, lab.totals()), (502, vec![20, 0, 0]));

    for loss in [json!("lose-request"), json!(500)] {
        lab.fail("/pay/", loss);
        lab.confirm("/bonuses", &[]);
        lab.let_an_hour_pass().await;
        assert!(lab.tab().contains("show 0 of 2 as paid"));
        lab.fail("GET /api/v1/submissions/.+", 403);
        assert_eq!((lab.post("/bonuses/owed", &[]).status, lab.totals()), (502, vec![0, 20, 0]));
        assert_eq!((lab.post("/bonuses/owed", &[]).status, lab.totals()), (303, vec![20, 0, 0]));
    }

    lab.fail("/pay/", "lose-request");
    lab.confirm("/bonuses", &[]);
    lab.prolific("change", json!(["worker-b", { "bonus_payments": [10] }]));
    lab.let_an_hour_pass().await;
    assert_eq!((lab.post("/bonuses/owed", &[]).status, lab.totals()), (303, vec![10, 0, 10]));
    lab.confirm("/bonuses", &[]);
    assert_eq!((lab.paid(), lab.totals()), (json!([[10, 10], [10]]), vec![0, 0, 20]));
}
