use deixis_tasks::{
    markdown::{html, is_plain},
    pictures::{address, figures},
};
use proptest::prelude::*;

#[test]
fn texts_of_the_first_release_are_plain() {
    for text in [
        "",
        "One line,\nand the next.  \nA third.\n\n你好。You earn $1.50 (5 * 30¢) & more_or_less.",
        "Indented\n    to suit\n\n    the file.\n\n\tAnd with a tab.",
        "<script>alert(1)</script>\n\nWrite <b>bold</b> [sic].",
    ] {
        assert!(is_plain(text), "{text}");
    }
    for text in ["**Bold**", "- one\n- two", "# Title", "a &amp; b", r"\*", "[a](https://a.test)"] {
        assert!(!is_plain(text), "{text}");
    }
}

#[test]
fn markdown_becomes_html_that_stays_on_this_host() {
    let own = address(&figures()["A"]);
    let opens = r#"target="_blank" rel="noopener noreferrer""#;
    for (text, expected) in [
        ("# Hi\n*a*\nb", "<h2>Hi</h2><p><em>a</em><br>b</p>".into()),
        ("    Do:\n\n    - **it**", "<p>Do:</p><ul><li><strong>it</strong></li></ul>".into()),
        ("<div>\n<b>", "<p>&lt;div&gt;<br>&lt;b&gt;</p>".into()),
        ("[a](JavaScript:alert(1)) [b](/admin) ![c](https://a.test/c.png)", "<p>a b c</p>".into()),
        (
            r#"[a](https://a.test/"b)"#,
            format!(r#"<p><a href="https://a.test/&quot;b" {opens}>a</a></p>"#),
        ),
        ("<pi@a.test>", format!(r#"<p><a href="mailto:pi@a.test" {opens}>pi@a.test</a></p>"#)),
        (&format!("![A]({own})"), format!(r#"<p><img src="{own}" alt="A" /></p>"#)),
    ] {
        assert_eq!(html(text).replace('\n', ""), expected);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn no_text_brings_markup_of_its_own(
        text in r#"(<script>|<img src=x onerror=y>|<!--|\[a\]|!\[|\]\(javascript:x\)|\]\(//a.test\)|\]: data:x|```|    |\t|\n|\n\n|> |- |\||"|é){0,14}"#
    ) {
        let page = html(&text);
        prop_assert!(["<script", "<img", "<a ", "<!"].iter().all(|tag| !page.contains(tag)), "{page}");
        _ = deixis_tasks::pictures::Pictures::default().text(&text, deixis_tasks::study_file::Folder::at("nowhere".as_ref()));
    }
}
