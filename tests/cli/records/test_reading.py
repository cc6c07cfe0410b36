"""`gamenight verify` reads a record as people save it, and says what else a file is."""

import gzip
import json

import msgpack
import pytest

from gamenight_cli.records import sources
from gamenight_cli.records.errors import Unreadable
from gamenight_cli.records.reading import read_record
from tests.cli.records.records import heckmeck_record, verify, verify_data


def pretty(record):
    return json.dumps(record, indent=4, ensure_ascii=False).replace("\n", "\r\n") + "\r\n"


SAVED = {
    "compact": lambda record: json.dumps(record, separators=(",", ":")).encode(),
    "pretty with CRLF": lambda record: pretty(record).encode(),
    "sorted": lambda record: json.dumps(record, sort_keys=True).encode(),
    "byte-order mark": lambda record: pretty(record).encode("utf-8-sig"),
    "PowerShell's >": lambda record: pretty(record).encode("utf-16"),
    "UTF-16 with no mark": lambda record: pretty(record).encode("utf-16-be"),
    "ANSI": lambda record: pretty(record).encode("cp1252"),
    "padded": lambda record: f"\n\n {json.dumps(record)}\n\x1a".encode(),
    "with a newer field": lambda record: json.dumps(record | {"venue": "pub"}).encode(),
    "msgpack": msgpack.packb,
}


def complaint_about(data):
    run = verify_data(data)
    assert (run.exit_code, run.stdout) == (2, "")
    [line] = run.stderr.splitlines()
    return line


@pytest.mark.parametrize("form", SAVED)
def test_a_record_gives_one_verdict_however_it_was_saved(form, tmp_path):
    path = tmp_path / "my record.txt"
    path.write_bytes(SAVED[form](heckmeck_record()))
    expected = verify_data(heckmeck_record()).stdout
    for run in (verify(path), verify_data(path.read_bytes())):
        assert (run.exit_code, run.stdout) == (0, expected)


@pytest.mark.parametrize("form", ["compact", "byte-order mark", "PowerShell's >", "msgpack"])
def test_a_record_is_cut_short_wherever_it_is_cut(form):
    record = heckmeck_record() | {"match": "🎲", "finished": True, "time": -1.5e30}
    del record["moves"][2:]
    data = SAVED[form](record)
    for length in range(4, len(data) - len("\r\n".encode("utf-16-le"))):
        with pytest.raises(Unreadable, match="cut short"):
            read_record(data[:length])


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"", "it is empty"),
        ("\r\n".encode("utf-16"), "it is empty"),
        (b"<!doctype html><title>502</title>", 'starts with "<!doctype html>'),
        (b"HTTP/1.1 200 OK\r\n\r\n{}", 'starts with "HTTP/1.1 200 OK'),
        (b"\x89PNG\r\n\x1a\n" + bytes(20), "it isn't a record"),
        (gzip.compress(b"{}", mtime=0), "it isn't a record"),
        (b"[1, 2]", "it isn't a record"),
        (b'{"name": "gamenight"}', "it has no seed"),
        (b'{"type": "state", "version": 3}', "a match's state, not its record"),
        (b'{"type": "error", "message": "no such match"}', "the server said: no such match"),
        (b'{"seed": "a",, "game": 1}', "it is damaged: this is not valid JSON"),
        (b'{"seed": "a", "seed": "b"}', '"seed" is given twice'),
        (b'{"seed": ' + b"[" * 100_000, "nested too deeply"),
        (b"\x81\xa4seed\xc1", "it is damaged: this is not valid msgpack"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_something_else_is_called_what_it_is(data, complaint):
    assert complaint in complaint_about(data)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"format": 2, "moves": "packed"}, "its format is 2, and this version"),
        ({"game": "chess"}, "doesn't know its rules: game must be one of"),
        ({"options": {"bust": "never"}}, "options.bust must be"),
        ({"moves": None}, "moves is missing"),
        ({"moves": [{"seat": 0, "move": "@{type=roll}"}]}, "moves.0.move must be an object"),
    ],
)
def test_a_record_that_cant_be_judged_is_not_called_wrong(change, complaint):
    assert complaint in complaint_about(heckmeck_record() | change)


def test_a_missing_file_a_folder_and_a_url_with_no_scheme_are_explained(tmp_path):
    assert "No such file" in verify(tmp_path / "record.json").stderr
    assert "Is a directory" in verify(tmp_path).stderr
    assert "must start with http://" in verify("localhost:8000/v1/matches/abc/record").stderr


def test_reading_stops_at_the_size_limit(monkeypatch):
    monkeypatch.setattr(sources, "MOST_MIB", 1)
    assert "over 1 MiB" in complaint_about(b" " * (2**20 + 1))
