"""`gamenight verify` reads a record as people save it, and says what else a file is."""

import gzip
import json
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import msgpack
import pytest

from gamenight_cli.records import sources
from gamenight_cli.records.errors import Unreadable
from gamenight_cli.records.reading import read_record
from gamenight_protocol.codec import Encoding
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
    "padded": lambda record: f"\n\n {json.dumps(record)}\n".encode(),
    "with a newer field": lambda record: json.dumps(record | {"venue": "pub"}).encode(),
}


def complaint_about(data, *flags):
    run = verify_data(data, *flags)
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


@pytest.mark.parametrize(
    ("name", "flags"), [("a.msgpack", []), ("A.MPK", []), ("a.bin", ["--msgpack"])]
)
def test_msgpack_is_chosen_by_suffix_or_flag(name, flags, tmp_path):
    (tmp_path / name).write_bytes(msgpack.packb(heckmeck_record()))
    run = verify(tmp_path / name, *flags)
    assert (run.exit_code, run.stdout) == (0, verify_data(heckmeck_record()).stdout)


@pytest.mark.parametrize("code", ["utf-8", "utf-8-sig", "utf-16"])
def test_every_record_of_an_export_is_checked(code):
    def export(*records):
        return "".join(json.dumps(each, ensure_ascii=False) + "\r\n" for each in records)

    good = heckmeck_record() | {"match": "line\u2028break"}
    assert "All 2 records hold" in verify_data(export(good, good).encode(code)).stdout
    wrong = verify_data(export(good, good | {"seed": "another"}, good).encode(code))
    assert (wrong.exit_code, "WRONG: line 2: " in wrong.stdout) == (1, True)
    assert "line 2: this is not valid JSON" in complaint_about(export(good, good)[:-9].encode(code))


def test_msgpack_is_chosen_by_content_type():
    class Packed(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "application/msgpack")
            self.end_headers()
            self.wfile.write(msgpack.packb(heckmeck_record()))

    with HTTPServer(("127.0.0.1", 0), Packed) as server:
        Thread(target=server.handle_request, daemon=True).start()
        assert verify(f"http://127.0.0.1:{server.server_port}/saved").exit_code == 0


def test_msgpack_is_never_guessed_at():
    assert "give --msgpack" in complaint_about(msgpack.packb(heckmeck_record()))
    assert "not valid msgpack" in complaint_about(b"\x81\xa4seed\xc1", "--msgpack")


@pytest.mark.parametrize("code_page", ["cp1252", "cp850", "mac-roman"])
def test_a_record_in_a_code_page_is_unreadable_and_never_wrong(code_page):
    assert "can't decode byte" in complaint_about(pretty(heckmeck_record()).encode(code_page))


@pytest.mark.parametrize("form", ["compact", "byte-order mark", "PowerShell's >", "msgpack"])
def test_a_record_is_unreadable_wherever_it_is_cut(form):
    record = heckmeck_record() | {"match": "🎲", "finished": True, "time": -1.5e30}
    del record["moves"][2:]
    data = SAVED.get(form, msgpack.packb)(record)
    encoding = Encoding.JSON if form in SAVED else Encoding.MSGPACK
    for length in range(1, len(data) - len("\r\n".encode("utf-16-le"))):
        with pytest.raises(Unreadable, match=r"not valid .* save the whole record"):
            read_record(data[:length], encoding)


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"", "it is empty"),
        ("\r\n".encode("utf-16"), "not valid JSON: Expecting value"),
        (b"<!doctype html><title>502</title>", "not valid JSON: Expecting value: line 1 column 1"),
        (b"\x89PNG\r\n\x1a\n" + bytes(20), "can't decode byte 0x89 in position 0"),
        (gzip.compress(b"{}", mtime=0), "can't decode byte 0x8b in position 1"),
        (b"null", "it isn't a record"),
        (b"[1, 2]", "it isn't a record"),
        (b'{"name": "gamenight"}', "it has no seed"),
        (b'{"type": "state", "version": 3}', "a match's state, not its record"),
        (b'{"type": "error", "message": "no such match"}', "the server said: no such match"),
        (b'{"seed": "a",, "game": 1}', "not valid JSON: Expecting property name"),
        (b'{"seed": "a", "seed": "b"}', '"seed" is given twice'),
        (b'{"seed": ' + b"[" * 100_000, "nested too deeply"),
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
        ({"result": {"winners": [], "scores": [], "reason": "rain"}}, 'result.reason, "rain"'),
        ({"seats": [{"kind": "bot"}, {"kind": "ghost"}]}, 'seats.1.kind, "ghost"'),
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


@pytest.mark.parametrize("seed", ["", "s" * 1000], ids=["empty", "long"])
def test_a_record_holds_with_a_seed_that_a_new_match_could_not_have(seed):
    run = verify_data(heckmeck_record(seed))
    assert run.exit_code == 0, run.output
