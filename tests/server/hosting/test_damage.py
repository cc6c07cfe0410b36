"""A data folder never opens with less than it held, unless the server says so."""

import logging
import os
import random
import shutil
import subprocess
import threading
from contextlib import contextmanager, suppress

import psutil
import pytest
import redis

from gamenight_server.hosting.own_redis import damage, ledger, logfiles
from gamenight_server.hosting.own_redis.remarks import warning_in
from gamenight_server.hosting.own_redis.running import local_redis
from gamenight_server.settings import CannotStart
from tests.harness.api import Api
from tests.harness.server import GAMENIGHT, Server
from tests.harness.waiting import PATIENCE, eventually

BASE, LOG = "appendonly.aof.2.base.rdb", "appendonly.aof.2.incr.aof"
MULTI = b"*1\r\n$5\r\nMULTI\r\n"
WRITE = "redis.call('set', 'last', ARGV[1]) return redis.call('incr', 'writes')"
IN_BASE, IN_ALL = 10, 50


@contextmanager
def opened(folder, salvage=False):
    with local_redis(folder, 64, salvage) as url, redis.Redis.from_url(url) as client:
        yield client


def write(client, times):
    for _ in range(times):
        client.eval(WRITE, 0, b"*1\r\n\0" * 100)


def writes_in(folder, salvage=False):
    with opened(folder, salvage) as client:
        return int(client.get("writes") or 0)


def rewrite(client):
    client.bgrewriteaof()
    eventually(lambda: not client.info("persistence")["aof_rewrite_in_progress"])


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("appendonlydir/*")}


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sound")
    with opened(folder) as client:
        write(client, IN_BASE)
        rewrite(client)
        write(client, IN_ALL - IN_BASE)
    return folder


@pytest.fixture
def folder(sound, tmp_path):
    return shutil.copytree(sound, tmp_path / "data")


def edit(name, change):
    def harm(folder):
        path = folder / logfiles.FOLDER / name
        path.write_bytes(change(path.read_bytes()))

    return harm


def remove(name):
    return lambda folder: (folder / logfiles.FOLDER / name).unlink()


def as_released(harm):
    """Version 0.1.0 kept no ledger."""
    return lambda folder: ((folder / ledger.NAME).unlink(), harm(folder))


def half(data):
    return data[: len(data) // 2]


def half_of_the_writes(data):
    return MULTI.join(data.split(MULTI)[:21])


def with_a_hole(data):
    start = len(half_of_the_writes(data))
    return data[:start] + bytes(512) + data[start + 512 :]


def without_files(folder):
    shutil.rmtree(folder / logfiles.FOLDER)


LOSSES = {
    "no log": (remove(LOG), "files are missing|is missing", IN_BASE),
    "no base": (remove(BASE), f"{BASE} is missing", 0),
    "no files": (without_files, "files are missing", 0),
    "an empty log": (edit(LOG, lambda _: b""), "only 0 of the", IN_BASE),
    "half a log": (edit(LOG, lambda data: half_of_the_writes(data) + b"*1\r"), "only", 30),
    "half a log, cut between writes": (edit(LOG, half_of_the_writes), "only", 30),
    "a hole": (edit(LOG, with_a_hole), "can't be read past", 30),
    "a changed byte": (edit(LOG, lambda data: data.replace(b"\0", b"1", 1)), "altered", IN_BASE),
    "half a base": (edit(BASE, half), "cut short", 0),
    "0.1.0, no log": (as_released(remove(LOG)), f"{LOG} is missing", IN_BASE),
    "0.1.0, an empty base": (as_released(edit(BASE, lambda _: b"")), "cut short", 0),
    "0.1.0, a hole": (as_released(edit(LOG, with_a_hole)), "can't be read past", 30),
}
REPAIRS = {
    "no manifest": remove(logfiles.MANIFEST),
    "an empty manifest": edit(logfiles.MANIFEST, lambda _: b""),
    "half a manifest": edit(logfiles.MANIFEST, lambda data: data.splitlines(True)[0]),
    "zeros after the log": edit(LOG, lambda data: data + bytes(8192)),
    "half a command": edit(LOG, lambda data: data + MULTI + b"*2\r\n$4\r\nin"),
    "half a transaction": edit(LOG, lambda data: data + MULTI + b"*2\r\n$3\r\ndel\r\n$1\r\na\r\n"),
    "half a ledger": lambda folder: (folder / ledger.NAME).write_text('{"app'),
    "0.1.0, no manifest": as_released(remove(logfiles.MANIFEST)),
    "0.1.0, zeros after the log": as_released(edit(LOG, lambda data: data + bytes(8192))),
}


@pytest.mark.parametrize(("harm", "words", "left"), LOSSES.values(), ids=LOSSES)
def test_a_loss_is_refused_until_it_is_accepted(folder, caplog, harm, words, left):
    harm(folder)
    found = contents(folder)
    with pytest.raises(CannotStart, match=f"({words}).*--salvage"):
        writes_in(folder)
    assert contents(folder) == found

    assert writes_in(folder, salvage=True) == left
    (said,) = caplog.records
    assert said.levelno == logging.ERROR
    assert [contents(copy) for copy in folder.glob("damaged-*")] == [found] * bool(found)
    damage.check(folder, salvage=False)
    assert caplog.records == [said]


@pytest.mark.parametrize("harm", REPAIRS.values(), ids=REPAIRS)
def test_what_can_be_repaired_without_loss_is_and_a_copy_is_kept(folder, caplog, harm):
    harm(folder)
    found = contents(folder)
    assert writes_in(folder) == IN_ALL
    damage.check(folder, salvage=False)
    (said,), (copy,) = caplog.records, folder.glob("damaged-*")
    assert (said.levelno, said.copy, contents(copy)) == (logging.WARNING, str(copy), found)


@pytest.mark.parametrize("tail", [b"", bytes(100)], ids=["cut", "zeroed"])
def test_a_last_block_that_the_disk_lost_is_dropped_and_called_a_loss(folder, caplog, tail):
    edit(LOG, lambda data: data[:-100] + tail)(folder)
    assert writes_in(folder) == IN_ALL - 1
    (said,) = caplog.records
    assert (said.levelno, "last moves are lost" in said.message) == (logging.ERROR, True)


def test_a_folder_without_a_ledger_opens_as_it_is_and_gets_one(folder, caplog):
    noted = ledger.read(folder)
    (folder / ledger.NAME).unlink()
    assert writes_in(folder) == IN_ALL
    assert (caplog.records, ledger.read(folder)) == ([], noted)


def test_a_folder_without_a_ledger_whose_files_are_gone_is_mentioned(folder, caplog):
    as_released(without_files)(folder)
    assert writes_in(folder) == 0
    assert "holds no matches" in caplog.text


def test_a_ledger_from_before_a_rewrite_raises_no_alarm(folder, caplog):
    stale = (folder / ledger.NAME).read_bytes()
    with opened(folder) as client:
        rewrite(client)
    (folder / ledger.NAME).write_bytes(stale)
    assert (writes_in(folder), caplog.records) == (IN_ALL, [])


def test_the_ledger_follows_a_running_redis(folder):
    with opened(folder) as client:
        write(client, 1)
        size = (folder / logfiles.FOLDER / LOG).stat().st_size
        eventually(lambda: ledger.read(folder)[LOG].length == size)


def test_files_that_redis_itself_refuses_are_reported_with_its_reason(folder):
    as_released(edit(BASE, lambda data: data.replace(b"writes", b"wrote!")))(folder)
    with pytest.raises(CannotStart, match=r"could not start.*(CRC|checksum).*backup") as refusal:
        writes_in(folder)
    assert "-check-" not in str(refusal.value)


def test_a_warning_of_a_running_redis_is_passed_on(folder, caplog):
    with opened(folder) as client:
        client.eval("redis.log(redis.LOG_NOTICE, 'fine') redis.log(redis.LOG_WARNING, 'ouch')", 0)
        assert eventually(lambda: caplog.messages) == ["Redis says: ouch"]


def test_a_warning_names_no_tool():
    line = (
        "7:M 01 Jan 2027 10:00:00.000 # Bad file format reading the append only file a.aof: make "
        "a backup of your AOF file, then use ./redis-check-aof --fix <filename.manifest>\n"
    )
    assert warning_in(line) == "Bad file format reading the append only file a.aof"


@pytest.mark.slow
def test_kills_amid_writes_and_rewrites_lose_nothing_and_raise_no_alarm(tmp_path, caplog):
    chance, acknowledged = random.Random(1), 0
    with local_redis(tmp_path, 64) as url:
        for _ in range(6):
            with redis.Redis.from_url(url, retry=None) as client:
                eventually(lambda: answers(client))
                assert int(client.get("writes") or 0) >= acknowledged
                process = psutil.Process(client.info()["process_id"])
                victims = [process, process.parent()][: chance.choice([1, 2])]
                kill = threading.Timer(chance.uniform(0.2, 1.5), kill_all, [victims])
                kill.start()
                with suppress(redis.ConnectionError):
                    while True:
                        acknowledged = client.eval(WRITE, 0, bytes(2000))
                        with suppress(redis.ResponseError):  # one is under way
                            client.bgrewriteaof()
                kill.join()
    assert writes_in(tmp_path) >= acknowledged > 0
    alarms = [each for each in caplog.messages if "data folder" in each]
    assert [each for each in alarms if "unfinished write" not in each] == []


def answers(client):
    with suppress(redis.ConnectionError):
        return client.ping()


def kill_all(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()


@pytest.mark.slow
def test_the_server_refuses_half_a_log_in_one_line_and_then_goes_on_as_it_says(tmp_path):
    with Server("--data-dir", tmp_path) as server, Api(server.url) as api:
        ada, _ = api.table()
        (log,) = tmp_path.glob("appendonlydir/*.incr.aof")
        size, state = log.stat().st_size, ada.get()
        api.create().play_out()
    os.truncate(log, size)
    command = [GAMENIGHT, "serve", "--port", "0", "--data-dir", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert f"only {size:,} of the" in done.stderr
    with Server("--data-dir", tmp_path, "--salvage") as server, Api(server.url) as api:
        assert ada.via(api).get()["mark"] == state["mark"]
        assert [line["level"] for line in server.logs] == ["error"]
