import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from casino.cli import main
from tables.blackjack.errors import MalformedError
from tables.lib.file_readers import read_rules_file
from tables.lib.file_text import ENCODINGS, decode, telling_words
from tables.wording.problems import explain_in_file

# Too short to tell: the same byte is Ł in Windows-1250.
POUNDS = 'currency = "£"\n'.encode("cp1252")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_a_mark_and_carriage_returns_are_no_part_of_the_text(encoding, mark):
    data = f"{mark}name = '山田'\r\nb\rc\n".encode(encoding)
    assert decode(data).text == decode(data, encoding).text == "name = '山田'\nb\nc\n"


def test_utf_8_is_known_however_late_its_first_letter_comes():
    assert decode(b"a" * 300_000 + "é".encode()).text[-2:] == "aé"


def test_bad_bytes_are_refused_with_their_line_and_the_encoding():
    with pytest.raises(MalformedError) as caught:
        decode(b"a\rb\r\n\x81 ", "cp932")
    assert explain_in_file(caught.value).startswith("line 3: This line is not Shift_JIS text")


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", "Begoña Muñoz,Søren Åberg,Hélène Lefèvre,João Simões,Mary Peña"),
        ("cp1250", "Paweł Dąbrowski,Łukasz Wójcik,Anna Zielińska,Jiří Dvořák,Jan Nowak"),
        ("cp932", "山田 太郎,髙橋 花子,林 健,佐藤 さくら,Ann Lee"),
        ("gb18030", "王伟,李芳,张秀英,刘敏,陈静"),
        ("cp949", "김민준,이서연,박지훈,최하은,정도윤"),
    ],
)
@pytest.mark.parametrize("rows", [5, 200])
def test_a_list_of_names_is_read_as_it_was_saved(encoding, names, rows):
    listed = names.split(",")
    text = "Name,ID\n" + "".join(f"{listed[n % 5]},{1000 + n}\n" for n in range(rows))
    assert decode(text.encode(encoding)) == (text, encoding)


def test_chinese_names_among_many_latin_letters_are_not_taken_for_western():
    names = ["赵子涵", "赵浩然", "周丽", "张浩然", "赵静", "李子涵", "陈敏", "李芳", "周艳", "周伟"]
    text = "姓名,ID,Email\n"
    text += "".join(f"{names[n % 10]},zh-h{1000 + n},t{n}@example.com\n" for n in range(30))
    assert decode(text.encode("gb18030")).text == text


def test_a_western_rules_file_is_read():
    data = 'name = "Café Müller’s"\nnote = "Règles de la maison, à côté"'.encode("cp1252")
    assert read_rules_file(io.BytesIO(data)).name == "Café Müller’s"


@pytest.mark.parametrize("name", ["cp1252", "Windows-1252"])
def test_a_command_names_its_guess_and_takes_another(tmp_path, capsys, name):
    (tmp_path / "r.toml").write_bytes('name = "£5"\n'.encode("cp1252"))
    command = ["worksheet", "blackjack-payout", "--rules", str(tmp_path / "r.toml"), "--count", "1"]
    assert main(command) == 0
    assert "r.toml was read as Windows-1252" in capsys.readouterr().err
    assert main([*command, "--encoding", name]) == 0
    told = capsys.readouterr()
    assert ("£5" in told.out, told.err) == (True, "")


def test_the_other_commands_take_an_encoding(tmp_path, capsys):
    (tmp_path / "r.toml").write_bytes(POUNDS)
    options = [str(tmp_path / "r.toml"), "--json", "--encoding", "utf-8"]
    assert main(["odds", *options]) == 1
    assert "not UTF-8 text" in json.loads(capsys.readouterr().out)["error"]
    assert main(["simulate", *options, "--rounds", "10"]) == 2
    assert "not UTF-8 text" in capsys.readouterr().err


def test_an_upload_is_read_again_without_being_chosen_again(sign_in, admin):
    client, url = sign_in(admin), reverse("houserules:import")
    page = client.post(url, {"file": SimpleUploadedFile("r.toml", POUNDS)})
    assert "The file was read as Windows-1252" in page.text
    assert all(f'value="{encoding}"' in page.text for encoding in ENCODINGS)

    def again(encoding):
        held = page.context["reread"].initial
        return client.post(url, {**held, "rule_set": "", "encoding": encoding})

    page = again("utf-8")
    assert "line 1: This line is not UTF-8 text" in page.text
    assert again("cp1252").context["start"].house.currency == "£"
    assert "Check the letters in these words: Ł</p>" in again("cp1250").text


def test_a_few_words_show_every_letter_that_a_guess_decides():
    assert telling_words('a,"Zoë Noël";£5\nPeña\xa0\x80,René') == ["Zoë", "£", "Peña", "René"]
    assert len(telling_words(" ".join(map(chr, range(0x4E00, 0x5000))))) == 12
