import pytest

from trainer.course.manual.markdown import Shown, html_of


def shown(text):
    return html_of(text, {"ab": Shown("/ab/", 4, 3)}).replace("\n", "")


@pytest.mark.parametrize(
    ("text", "html"),
    [
        (
            "必ず**「ノー・モア・ベッツ」**と言う",
            "必ず<strong>「ノー・モア・ベッツ」</strong>と言う",
        ),
        ("**確認します。**次に", "<strong>確認します。</strong>次に"),
        ("は**「A」**と**「B」**だ", "は<strong>「A」</strong>と<strong>「B」</strong>だ"),
        ("配当は**150%**です", "配当は<strong>150%</strong>です"),
        ("は**※注意**と*（例）*を", "は<strong>※注意</strong>と<em>（例）</em>を"),
        ("**太字と*斜体*です**ね", "<strong>太字と<em>斜体</em>です</strong>ね"),
        ("旧~~「3対2」~~は", "旧<s>「3対2」</s>は"),
        ("一行目\n二行目", "一行目<br>二行目"),
        ("\u3000字下げ\n\u3000続き", "\u3000字下げ<br>\u3000続き"),
        ("・一つ\n・二つ", "・一つ<br>・二つ"),
        ("25 * 3 and a_b_c, 1～3", "25 * 3 and a_b_c, 1～3"),
        ("25*2 = 50, $10*$3 and 4枚*25, *so*", "25*2 = 50, $10*$3 and 4枚*25, <em>so</em>"),
        ("１．５倍", "１．５倍"),
        ("    Indented", "Indented"),
        ("#1 rule", "#1 rule"),
        ("<script>alert(1)</script>", "&lt;script&gt;alert(1)&lt;/script&gt;"),
        ("[x](javascript:alert(1))", "[x](javascript:alert(1))"),
        ("![Tray](picture:ab)", '<img src="/ab/" alt="Tray" width="4" height="3">'),
        ("![<Tray>](https://example.com/a.png)", "&lt;Tray&gt;"),
        ("![Tray](//example.com/a.png)", "Tray"),
        ("![Tray](picture:cd)", "Tray"),
        ("![Tray][a]\n\n[a]: https://example.com/a.png", "Tray"),
    ],
)
def test_a_paragraph_comes_out_as_its_writer_meant(text, html):
    assert shown(text) == f"<p>{html}</p>"


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("# Tips", "<h2>Tips</h2>"),
        ("＃＃\u3000見出し", "<h3>見出し</h3>"),
        ("#見出し", "<h2>見出し</h2>"),
        ("＃＃見出し", "<h3>見出し</h3>"),
        ("１．配る\n２．数える", "<ol><li>配る</li><li>数える</li></ol>"),
        ("-\u3000一つ\n-\u3000二つ", "<ul><li>一つ</li><li>二つ</li></ul>"),
        ("１．\u3000配る\n２．\u3000数える", "<ol><li>配る</li><li>数える</li></ol>"),
    ],
)
def test_marks_may_be_typed_with_an_input_method(text, html):
    assert shown(text) == html


def test_a_table_scrolls_by_itself_and_is_aligned_without_a_style():
    assert shown("|額|\n|--:|\n|25<br>緑|") == (
        '<div class="table-wrap" tabindex="0"><table><thead><tr><th class="right">額</th></tr>'
        '</thead><tbody><tr><td class="right">25<br>緑</td></tr></tbody></table></div>'
    )
