import gzip
from pathlib import Path

import pytest

from casino import cli
from casino.backups import file_format
from casino.backups.drafts import draft_of, publish
from casino.backups.file_format import Header, TableStart
from casino.errors import CannotRun

HEADER = Header("0.1.0", "2026-01-01T00:00:00+00:00", ["tables.0001_initial"], "key")
ITEMS = [TableStart("t", ["id", "name"], 9), [1, "山田\n\0"], [2, None], TableStart("u", [], None)]


def written(path, header=HEADER):
    with path.open("wb") as file:
        assert file_format.write(file, header, ITEMS) == 2
    return path


@pytest.fixture
def backup(tmp_path):
    return written(tmp_path / "backup")


def refusal(capsys, *arguments):
    assert cli.main(list(map(str, arguments))) == 1
    return capsys.readouterr().err


def test_it_reads_back_packed_or_not(backup):
    for content in (backup.read_bytes(), gzip.decompress(backup.read_bytes())):
        backup.write_bytes(content)
        assert file_format.check(backup) == HEADER
        assert list(file_format.items(backup)) == ITEMS


def test_every_truncation_changed_byte_and_addition_is_refused(backup):
    packed = backup.read_bytes()
    plain = gzip.decompress(packed)
    spoilt = [whole[:end] for whole in (packed, plain) for end in range(len(whole))]
    spoilt += [plain[:at] + bytes([plain[at] ^ 1]) + plain[at + 1 :] for at in range(len(plain))]
    spoilt += [packed + packed, packed + b"more", plain + b"[3,null]\n"]
    for content in spoilt:
        backup.write_bytes(content)
        with pytest.raises(CannotRun):
            file_format.check(backup)


def test_a_later_format_or_release_is_refused_before_anything_is_made(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.setenv("CUTCARD_DATA", str(tmp_path / "data"))
    later = written(tmp_path / "later", Header("99.0", "", [], "key"))
    assert "from a later release" in refusal(capsys, "restore", later)
    assert cli.main(["restore", "--check", str(later)]) == 0
    assert "Restoring it takes that release" in capsys.readouterr().out
    with monkeypatch.context() as patch:
        patch.setattr(file_format, "VERSION", 2)
        written(later)
    assert "format of a later release" in refusal(capsys, "restore", later)
    assert not (tmp_path / "data").exists()


def test_a_backup_of_no_casino_makes_none(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("CUTCARD_DATA", str(tmp_path / "data"))
    monkeypatch.delenv("DATABASE_URL", raising=False)
    assert "There is no casino in" in refusal(capsys, "backup", tmp_path / "backup")
    assert list(tmp_path.iterdir()) == []


def test_a_backup_replaces_only_a_backup_and_only_when_told(backup, tmp_path, capsys):
    assert "--overwrite" in refusal(capsys, "backup", backup)
    (tmp_path / "notes").write_text("Mine")
    assert "not a backup" in refusal(capsys, "backup", "--overwrite", tmp_path / "notes")
    assert "is a folder" in refusal(capsys, "backup", tmp_path)


@pytest.mark.parametrize("has_hard_links", [True, False])
def test_a_name_taken_while_a_draft_is_written_is_not_replaced(
    tmp_path, monkeypatch, has_hard_links
):
    def unsupported(*_):
        raise PermissionError

    if not has_hard_links:
        monkeypatch.setattr(Path, "hardlink_to", unsupported)
    path = tmp_path / "backup"
    with draft_of(path) as slower, draft_of(path) as faster:
        faster.write_text("first")
        publish(faster, path)
        with pytest.raises(FileExistsError):
            publish(slower, path)
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("first", 0o600)
    assert list(tmp_path.iterdir()) == [path]
