import json

import pytest

from tests.processes import ROOT
from tests.trainer.school.rosters.importing import read_roster, refusal
from trainer.school.sheets.faults import SheetError
from trainer.school.sheets.limits import MAX_BYTES

CASES = ROOT / "tests/cases/rosters"
EXPECTED = json.loads((CASES / "expected.json").read_bytes())
WESTERN = "José|Müller|Zoë|Renée|Éric Léa|O’Brien|Šárka|Øyvind Ås|François|Çelik|Ångström|ANDRÉS|"
WESTERN += "ŠIMON|O’NEIL|MIŠA|D’Arcy|MUÑOZ|Žan|"
WESTERN += "João Conceição|Núñez|Él|Anne–Marie|Bob “Ace” Lee|Weiß|Ève|É. Roy|Seán Ó’Néill|Lê Anh"
JAPANESE = "山田 太郎|山田太郎|林|関|森 翼|髙橋 﨑|佐々木　花子|"
JAPANESE += "ﾔﾏﾀﾞ ﾀﾛｳ|ジョン・スミス|さくら|齋藤|原 誠|田中|"
JAPANESE += "鈴木 一郎|渡邊|金|李 明|伊藤|中村|小林|加藤|吉田|松本|井上|木村|清水|山本|山口|王"


def read(text, encoding="utf-8"):
    return [(p.name, p.username, p.email) for p in read_roster(text.encode(encoding))]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [(name, "cp1252") for name in WESTERN.split("|")]
    + [(name, "cp932") for name in JAPANESE.split("|")],
)
def test_no_real_name_is_taken_for_garbled(name, encoding):
    [person] = read_roster(f"Name,Email\r\n{name},\r\n".encode(encoding), encoding)
    assert person.name == " ".join(name.split())


@pytest.mark.parametrize(("names", "encoding"), [(WESTERN, "cp1252"), (JAPANESE, "cp932")])
def test_a_class_under_english_headings_tells_its_encoding(names, encoding):
    text = "Name,ID\r\n" + "".join(f"{n},{at}\r\n" for at, n in enumerate(names.split("|")))
    assert read(text, encoding) == read(text)


@pytest.mark.parametrize("name", JAPANESE.split("|"))
def test_one_japanese_name_is_read_or_refused_with_the_encoding_as_the_cause(name):
    text = f"Name,Email\r\n{name},\r\n"
    assert read(text.replace("Name", "氏名"), "cp932") == read(text)
    try:
        assert read(text, "cp932") == read(text)
    except SheetError as error:
        assert "garbled when the file is read as Windows-125" in error.lines()[0]


@pytest.mark.parametrize("file", EXPECTED)
def test_rosters_of_other_systems(file):
    people = read_roster((CASES / file).read_bytes())
    assert [{"name": p.name, "username": p.username, "email": p.email} for p in people] == (
        EXPECTED[file]
    )


def test_a_usual_heading_wins_over_another():
    text = "Badge #,Name,Legal First Name,Legal Last Name,Employee ID\n9,Ann Lee,Anna,Lee,007"
    assert read(text) == [("Ann Lee", "007", "")]


@pytest.mark.parametrize(
    "text",
    [
        "氏名,フリガナ,ふりがな\n山田 太郎,ﾔﾏﾀﾞ ﾀﾛｳ,x",
        "名,姓,メイ,セイ\n太郎,山田,タロウ,ヤマダ",
        "氏名,氏名（カナ）\n山田 太郎,ヤマダ　タロウ",
    ],
)
def test_a_reading(text):
    assert read_roster(text.encode())[0].reading == "ヤマダ タロウ"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp932", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("separator", ",;\t")
def test_encodings_and_separators(encoding, separator):
    text = "4月入社\r\n\r\n氏名,社員番号,メールアドレス\r\n山田　一郎,007,y@example.jp\r\n"
    people = read(text.replace(",", separator), encoding)
    assert people == [("山田 一郎", "007", "y@example.jp")]


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\nName;ID;Email\nAnn Lee;007;a@b.co",
        'E-mail,Notes,EMPLOYEE_ID,full name\ra@b.co,"x,\ny",007,Ann Lee\r',
        "Ｎａｍｅ,ＩＤ,Email Address\n\u3000Ann\xa0 Lee\u200b ,００７, a@b.co \n,,\n\n",
        "Name:,Spring intake\n\nLast name,First name,Username,Email\nLee,Ann,007,a@b.co\n",
        'Name, ID, Email\n"Ann Lee", "007", "a@b.co",,\nName,ID,Email\n\x1a',
        'Name,First name,Last name,ID,Email,Team\nAnn Lee,Ann,Lee,="007",a@b.co\n',
        "Staff, spring, 2026\n;Name;ID;Email\n;Ann Lee;'007;a@b.co\n",
    ],
)
def test_a_file_as_an_office_saves_it(text):
    assert read(text) == [("Ann Lee", "007", "a@b.co")]


def test_usernames_are_made_from_names():
    people = read('Name\nJosé O’Neil\n"Weiß, Søren"\n山田 太郎\nｶﾞﾄｳ ｼﾞｭﾝ\nMary-Jo  P. Lee')
    made = ["jose.oneil", "weiss.soren", "山田太郎", "ガトウジュン", "mary-jo.p.lee"]
    assert [username for _name, username, _email in people] == made


@pytest.mark.parametrize("header", ["名,姓", "First name,Last name"])
def test_a_japanese_name_has_the_family_name_first(header):
    assert [p[0] for p in read(f"{header}\n太郎,山田\nAnn,Lee")] == ["山田 太郎", "Ann Lee"]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("", "is empty"),
        ("Name,ID\n", "Row 1: There is nobody"),
        ("Title\nID,Email\n1,a@b.co", "Row 2: There is no name column"),
        ("Name,氏名\nA,B", "Row 1: The columns “Name” and “氏名” are ambiguous"),
        ("Name,ID,Username\nA,1,a", "Row 1: The columns “ID” and “Username”"),
        ("First name,ID\nA,1", "half of a name"),
        ("Name,First name,Last name\nAnn Lee,Bob,Lee", "Row 2: The name is ambiguous"),
        ("sep=,\nTitle\n\nName,ID\n,1", "Row 5: The name is missing"),
        ("Name,ID\nA,e1\nB,Ｅ１", "Row 3: The username “E1” is a duplicate of row 2"),
        ("Name\nJosé Ruiz\njose ruiz", "Row 3: The username “jose.ruiz” is a duplicate"),
        ("Name,Email\nA,a@b\nB,b", "Row 3: “b” is not an email"),
        ("Name,ID\nA,1.23457E+11", "Row 2: The ID “1.23457E+11” is in scientific"),
        ("Name,ID\nA,1 2", "Row 2: The ID “1 2” cannot"),
        ("Name,ID\nLee, Ann,1", "Row 2: The number of cells is 3"),
        ("Name,ID\nAnn;1", "Row 2: The number of cells is 1"),
        ("Name\nAnn;1", "Row 2: The number of cells is 2"),
        ("Name,ID,Email\nAnn,a@b.co", "Row 2: The number of cells is 2"),
        ('Name,ID\nA,1\n"B,2\nC,3\n', "Row 3: A quotation mark"),
        ('Name,ID\n"B,2\n"C,3\n', "Row 2: A cell runs over"),
        ("Name\nAnn\nTotal: 1", "Row 3: “Total: 1” is not"),
        ("Name\n?? ??", "Row 2: The name “?? ??” has lost"),
        ("Name\nJosÃ©", "garbled"),
        ("Name\nJosé\nA\x1b[2Jb", "“A?[2Jb” has lost"),
        ("Name\nJosé Ruiz".encode("mac-roman"), "garbled when the file is read as Windows"),
        (b"GIF89a" + bytes(range(9)), "not text in a known encoding"),
        (b"\xef\xbb\xbfName\nAnn\nJos\xe9", "line 3: This line is not UTF-8 text"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old .xls"),
        (b"PK\x03\x04junk", "not an XLSX"),
    ],
)
def test_refusals_name_the_row_and_the_cause(content, expected):
    assert expected in refusal(content)


def test_the_limits():
    full = "Title\nName,ID\n" + "".join(f"Ann,{number}\n\n" for number in range(10_000))
    assert len(read(full)) == 10_000
    assert "10,000" in refusal(full + "Bob,x")
    assert "5 MB" in refusal(b"Name\nAnn".ljust(MAX_BYTES + 1))


def test_a_row_with_only_its_number_is_empty():
    head = "No.,氏名,フリガナ,社員番号\n"
    assert read(head + "1,山田 太郎,ヤマダ,007\n2,,,\n３, ,,\n4.\n") == [("山田 太郎", "007", "")]
    assert "nobody below" in refusal(head + "1,,,\n")
    for row in ("2,,サトウ,", "2,,,008", ",,,8", ",,サトウ,"):
        assert refusal(head + row) == "Row 2: The name is missing."
