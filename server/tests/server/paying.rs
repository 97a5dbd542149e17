//! Bonus files, who is paid what, and the search by platform ids.

use std::fs;

use crate::support::*;

const STUDY: &str = "/admin/study/test";
const PAYMENTS: &str = "/admin/study/test/payments";
const PEOPLE: &str = "/admin/study/test/people";

async fn played() -> (Server, Researcher) {
    let server = serve_study("", "");
    play_through(&server, "test", ["ann", "bo"], ["green", "blue"]).await;
    let researcher = Researcher::signed_in(&server);
    (server, researcher)
}

#[tokio::test]
async fn a_file_is_paid_only_once_downloaded_and_discarded_only_until_then() {
    let (_server, researcher) = played().await;
    let make = || {
        assert_eq!(Researcher::race(&[&researcher; 6], PAYMENTS, &[]), [303; 6]);
        researcher.link(PAYMENTS, &format!("{PAYMENTS}/"))
    };
    let press = |file: &str, action: &str| researcher.post(&format!("{file}{action}"), &[]).status;
    let are_both = |state: &str| {
        let ledger = researcher.get(&format!("{STUDY}/ledger")).text;
        assert_eq!(
            ledger.matches(&format!(",completed,USD,2.00,0.10,2.10,{state},")).count(),
            2,
            "{ledger}"
        );
    };
    let first = make();
    assert_eq!(press(&first, ""), 409);
    are_both("in_a_file");
    assert_eq!(
        [press(&first, "/discard"), press(&first, "/discard"), researcher.get(&first).status],
        [303, 303, 409]
    );
    are_both("owed");

    let file = make();
    assert_eq!(researcher.get(&file).text, "ann,0.10\nbo,0.10\n");
    assert_eq!([press(&file, "/discard"), press(&file, "")], [409, 303]);
    are_both("paid_by_file");
    assert!(researcher.get(&researcher.person("ann")).text.contains("0.10 USD: paid 2"));
    assert_eq!(researcher.get(PAYMENTS).text.matches(", in file ").count(), 2);

    assert_eq!(
        [press(&file, "/unpaid"), press(&file, "/unpaid"), press(&file, "/discard")],
        [303, 303, 409]
    );
    are_both("in_a_file");
    assert_eq!(researcher.get(&file).text, "ann,0.10\nbo,0.10\n");
}

#[tokio::test]
async fn a_pasted_export_gives_each_ids_pseudonym_ending_and_pay_even_once_the_study_is_not_served()
{
    let (mut server, researcher) = played().await;
    let ann = researcher.person("ann");
    researcher.post(&format!("{}/withdraw", researcher.person("bo")), &[]);
    server.stop("TERM");
    let server = server.sibling(&format!("--admin-secret {SECRET}"));
    let researcher = Researcher::signed_in(&server);

    let export = "Submission id,Participant id,Status\r\ns1,ANN,APPROVED\r\ns2,=zed<b>,RETURNED\r\ns3,bo,APPROVED";
    let page = researcher.post(PEOPLE, &[("value", export)]).text;
    assert!(
        page.contains("Found 2 of 3 ids") && page.contains(&ann) && !page.contains("zed<b>"),
        "{page}"
    );
    let file = researcher.post(PEOPLE, &[("value", export), ("as_file", "true")]).text;
    let pseudonym = ann.rsplit('/').next().unwrap();
    assert_eq!(
        Vec::from_iter(file.lines().take(3)),
        [
            "platform_id,participant,ending,currency,base,bonus,total,bonus_state,bonus_file,bonus_paid_at",
            &format!("ANN,{pseudonym},completed,USD,2.00,0.10,2.10,owed,,"),
            "'=zed<b>,,not_found,,,,,,,",
        ]
    );

    let unknown = researcher.post(PEOPLE, &[("value", "stranger7")]);
    assert!(unknown.status == 200 && unknown.text.contains("stored only on consent"));
    let too_many: String = (0..=20_000).map(|number| format!("w{number}\n")).collect();
    assert!(researcher.post(PEOPLE, &[("value", &too_many)]).text.contains("more than 20,000"));
    let log = server.column("SELECT subject FROM log").await.concat();
    assert!(log.contains("found 2 of 3 ids") && !log.contains("stranger7"), "{log}");
}

#[tokio::test]
async fn hourly_pay_is_given_in_each_currency() {
    let (mut server, _) = played().await;
    let in_yen = study_file("").replace("base = '2.00'", "currency = 'JPY', base = 300");
    fs::write(server.folder.path().join("study.toml"), in_yen).unwrap();
    server.crash();
    let units = |server: &Server| {
        let page = Researcher::signed_in(server).get(STUDY);
        page.tiles()[3].replace(|c: char| c.is_ascii_digit() || ",. ".contains(c), "")
    };
    assert_eq!(units(&server), "USD", "nobody has been paid in yen yet");
    play_through(&server, "test", ["cy", "di"], ["green", "blue"]).await;
    assert_eq!(units(&server), "JPY;USD");
}
