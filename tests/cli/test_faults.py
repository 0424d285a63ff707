"""Kills, full disks, damaged files, rival commands and read-only folders. See "Faults" in docs/workspace-format.md.

TOPICSMITH_FAULTS=full runs every case in place of a few, and TOPICSMITH_FAULTS_SEED draws other ones.
"""

import contextlib
import ctypes
import itertools
import os
import random
import re
import resource
import shutil
import signal
import sqlite3
import subprocess
import time
from collections import Counter
from pathlib import Path

import pytest
from fault_sample import READERS, WRITERS, Sample
from stored_files import files_in

FULL = os.environ.get("TOPICSMITH_FAULTS") == "full"
CATALOGUE = "ws/catalogue.sqlite"
PAGE = 4096


@pytest.fixture(scope="module")
def sample(tmp_path_factory, build_folder, posts):
    return Sample(build_folder / "bin" / "topicsmith", tmp_path_factory.mktemp("faults"), posts(90))


@pytest.fixture
def chance(request):
    return random.Random(request.node.name + os.environ.get("TOPICSMITH_FAULTS_SEED", ""))


@pytest.fixture
def tally():
    """Counts what came of the faults, for `pytest -rP` to show."""
    counts = Counter()
    yield counts
    print(dict(counts))


@pytest.fixture
def small_disk(sample, mount_disk):
    disk = mount_disk("8m")
    for path in filter(Path.is_file, sample.folder.iterdir()):
        shutil.copy(path, disk)
    (disk / "encoder").symlink_to(sample.folder / "encoder")
    return disk


def some(chance, cases, count):
    cases = list(cases)
    return cases if FULL else chance.sample(cases, count)


def check_recovery(sample, copy, writer):
    """The state is a whole one, and the next command finishes the job and leaves no stray file."""
    outcome = sample.outcome(writer)
    verdict = outcome.judge(copy.state())
    if verdict == "new":
        assert "there is no step" in copy.run("undo ws --to 99").stderr  # a writer that only tidies up
    else:
        copy.succeed(WRITERS[writer])
    found = copy.state()
    if verdict == "old, with trials":  # the experiment is resumed
        assert found.revisions == outcome.new.revisions
    else:
        assert found == outcome.new
    # A kill just after the commit leaves the checkpoint and the encoder's journal to the next such command, or a prune.
    left = {name for name in copy.names() if verdict == "new" and re.search("checkpoint|encoding", name)}
    if verdict == "new" and (journal := f"{CATALOGUE}-journal") in copy.names():
        # Killed in prune's VACUUM, before the journal had a header. SQLite leaves such a one until its next commit.
        assert not (copy.folder / journal).read_bytes()[:8].strip(b"\0")
        left.add(journal)
    assert copy.names() - left == outcome.names
    return verdict


def kill_at_random(sample, writer, chance):
    """The commit is too brief for many kills to hit by luck, so a third wait for it to begin."""
    seconds = sample.outcome(writer).seconds
    while True:
        copy = sample.copy(writer)
        process = copy.start(WRITERS[writer])
        if chance.random() < 1 / 3:
            sign = "out/*.partial" if "-o out" in WRITERS[writer] else CATALOGUE + "-journal"
            while process.poll() is None and not any(copy.folder.glob(sign)):
                pass
            time.sleep(chance.uniform(0, 0.003))
        else:
            time.sleep(chance.uniform(0, seconds))
        process.kill()
        done = copy.finish(process)
        if done.returncode == -signal.SIGKILL:
            return copy
        assert done.returncode == 0, done
        seconds *= 0.9  # it had ended already


def test_a_kill_leaves_the_old_state_or_the_new(sample, chance, tally):
    for writer in some(chance, itertools.islice(itertools.cycle(WRITERS), 500), 8):
        copy = kill_at_random(sample, writer, chance)
        tally["left a journal"] += (copy.folder / f"{CATALOGUE}-journal").exists()
        tally[check_recovery(sample, copy, writer)] += 1


def check_lack_of_room(sample, copy, writer, done, cause):
    if done.returncode != 0:
        assert done.returncode == 1, done
        assert re.search(rf"cannot \w+ \S*(ws|out)\S*: ({cause})", done.stderr), done
    verdict = check_recovery(sample, copy, writer)
    assert (verdict == "new") == (done.returncode == 0 and "this map is not stored" not in done.stderr), done
    return verdict


def test_a_limit_on_file_size_is_reported(sample, chance, tally):
    largest = 2 * (sample.original.folder / CATALOGUE).stat().st_size
    for writer in some(chance, 8 * list(WRITERS), 3):
        copy = sample.copy(writer)
        limit = int(100 * (largest / 100) ** chance.random())
        done = copy.run(WRITERS[writer], preexec_fn=lambda n=limit: resource.setrlimit(resource.RLIMIT_FSIZE, (n, n)))
        tally[check_lack_of_room(sample, copy, writer, done, "File too large|disk I/O error")] += 1
    assert tally["old"] > 0


def test_a_full_disk_is_reported(sample, small_disk, chance, tally):
    for writer in some(chance, 10 * list(WRITERS), 3):
        copy = sample.copy(writer, parent=small_disk)
        # A new file takes a page or more, and the catalogue and its journal some ten.
        pages = chance.randrange(len(sample.outcome(writer).names - copy.names()) * 5 // 4 + 12)
        with (small_disk / "ballast").open("wb") as ballast:
            os.posix_fallocate(ballast.fileno(), 0, shutil.disk_usage(small_disk).free - pages * PAGE)
        done = copy.run(WRITERS[writer])
        (small_disk / "ballast").unlink()
        tally[check_lack_of_room(sample, copy, writer, done, "No space left|database or disk is full")] += 1
    assert tally["old"] > 0


@pytest.mark.parametrize("fault", ["fails", "breaks", "tears"])
def test_any_write_sync_rename_or_removal_may_go_wrong(sample, preloaded, chance, tally, fault):
    def run(writer, call):
        copy = sample.copy(writer)
        return copy, copy.run(WRITERS[writer], env=preloaded("failing_disk") | {"FAULT": fault, "FAULT_AT": str(call)})

    for writer in some(chance, WRITERS, 3):
        calls = int(re.search(r"calls: (\d+)", run(writer, 10**9)[1].stderr)[1])
        for call in some(chance, range(1, calls + 1), 1):
            copy, done = run(writer, call)
            assert done.returncode in ((-signal.SIGKILL,) if fault == "tears" else (0, 1)), (writer, call, done)
            assert "injected" in done.stderr, (writer, call, done)
            assert done.returncode != 1 or re.search("Input/output error|disk I/O error", done.stderr), (
                writer,
                call,
                done,
            )
            verdict = check_recovery(sample, copy, writer)
            assert verdict == "new" or done.returncode != 0 or writer == "map", (writer, call, done)
            if done.returncode == 1 and writer in ("append", "merging append", "remove", "undo"):  # not to be repeated
                assert ("the change was made" in done.stderr) == (verdict == "new"), (writer, call, done)
            tally[verdict] += 1


def test_a_last_sync_that_fails_says_that_the_change_was_made(sample, preloaded):
    environment = preloaded("failing_disk") | {"FAULT": "fails", "FAULT_AT": str(10**9)}
    last = re.search(r"calls: (\d+)", sample.copy().run(WRITERS["mark"], env=environment).stderr)[1]
    for call in range(int(last), 0, -1):  # back past the tidying, which may fail unnoticed
        copy = sample.copy()
        if (done := copy.run(WRITERS["mark"], env=environment | {"FAULT_AT": str(call)})).returncode != 0:
            break
    assert copy.state() == sample.outcome("mark").new
    assert "the change was made" in done.stderr


def test_the_journal_of_a_failed_first_import_does_not_bar_the_next(sample):
    copy = sample.copy("first import")
    copy.workspace.mkdir()
    (copy.folder / f"{CATALOGUE}-journal").write_bytes(bytes(512))
    assert check_recovery(sample, copy, "first import") == "old"


def test_a_draft_left_under_the_same_process_id_is_replaced(sample):
    copy = sample.copy()
    done = copy.run(WRITERS["export"], preexec_fn=lambda: Path(f"out/phi.csv.{os.getpid()}.partial").touch())
    assert done.returncode == 0, done
    assert copy.names() == sample.outcome("export").names


def flip(data, place, chance):
    return data[:place] + bytes([data[place] ^ 1 << chance.randrange(8)]) + data[place + 1 :]


DAMAGES = {
    "cut": lambda data, chance: data[: chance.randrange(1, len(data))],
    "flipped": lambda data, chance: flip(data, chance.randrange(len(data)), chance),
    "emptied": lambda data, chance: b"",
    "removed": lambda data, chance: None,
}


def check_reader(sample, copy, reader, damaged):
    done = copy.run(reader)
    answer = copy.answer(done)
    if done.returncode == 0:
        assert answer == sample.answer(reader), (damaged, done)
        return "right answer"
    assert done.returncode == 1, (damaged, done)
    assert damaged in done.stderr, done
    return "named the file"


def test_a_damaged_file_gives_the_right_answer_or_is_named(sample, chance, tally):
    copy = sample.copy()
    stored = sorted(f"ws/{name}" for name in files_in(copy.workspace) if name.startswith("parts"))
    cases = some(chance, itertools.product(stored, DAMAGES), 8) + [(CATALOGUE, damage) for damage in DAMAGES]
    for name, damage in cases:
        path = copy.folder / name
        whole = path.read_bytes()
        path.unlink()
        if (damaged := DAMAGES[damage](whole, chance)) is not None:
            path.write_bytes(damaged)
        for reader in some(chance, READERS, 3):
            tally[check_reader(sample, copy, reader, name)] += 1
        if name != CATALOGUE:  # which has unused bytes
            assert check_reader(sample, copy, "verify ws", name) == "named the file"
        path.write_bytes(whole)
    tally["files"] = len({name for name, _ in cases})


def test_no_flip_in_the_catalogues_structure_changes_the_state(sample, chance, tally):
    """Checksums guard the rows' text. This is about the rest: headers, pointers, keys and the schema."""
    copy = sample.copy()
    whole = (copy.folder / CATALOGUE).read_bytes()
    plain = {place for run in re.finditer(rb"\0{40,}|[ -~]{120,}", whole) for place in range(*run.span())[4:-4]}
    listed = copy.names()
    for place in some(chance, sorted(set(range(len(whole))) - plain), 8):
        (copy.folder / CATALOGUE).write_bytes(flip(whole, place, chance))
        tally[check_reader(sample, copy, "history ws", CATALOGUE)] += 1
        # A writer deletes the parts that are not listed, and its row must come out as the last.
        undone = copy.run(WRITERS["undo"])
        assert undone.returncode == 0 or (undone.returncode == 1 and CATALOGUE in undone.stderr), (place, undone)
        assert listed <= copy.names(), place
        if undone.returncode == 0:
            assert copy.answer(copy.run("history ws")) == sample.answer("history ws", "undo"), place


def test_a_file_cut_while_it_is_mapped_is_named(sample):
    copy = sample.copy()
    process = copy.start("infer ws -", stdin=subprocess.PIPE)
    process.stdin.write(" " * 200_000)  # more than a pipe holds, so it has opened the model and is reading
    process.stdin.flush()
    mapped = Path(f"/proc/{process.pid}/maps").read_text()
    phi = max(path for path in copy.workspace.resolve().glob("parts/*-phi/phi") if str(path) in mapped)
    os.truncate(phi, 0)
    process.stdin.write('{"text": "garlic soup"}\n')
    done = copy.finish(process)
    assert done.returncode == 1
    assert f"{phi} is damaged" in done.stderr


def test_of_two_writers_each_is_whole_or_is_turned_away(sample, chance, tally):
    rivals = itertools.permutations(["append", "train", "mark", "bank", "assess", "prune", "tune"], 2)
    for pair in some(chance, [*rivals, *10 * [("first build", "first import")]], 2):
        lead = chance.uniform(0, sample.outcome(pair[0]).seconds) * chance.randrange(2)
        copy = sample.copy(pair[0])
        first = copy.start(WRITERS[pair[0]])
        time.sleep(lead)
        results = copy.run(WRITERS[pair[1]]), copy.finish(first)
        winners = [writer for writer, done in zip(reversed(pair), results, strict=True) if done.returncode == 0]
        for done in results:
            assert done.returncode == 0 or re.search("another command is changing|--force", done.stderr), done

        def in_turn(writers):
            calm = sample.copy(writers[0], "in turn")
            for writer in writers:
                calm.succeed(WRITERS[writer])
            return calm.state()

        assert winners
        assert copy.state() in map(in_turn, itertools.permutations(winners))
        tally[f"{len(winners)} wrote"] += 1


def finish_past(stopped_reader, copy, writer):
    try:
        writer.wait(timeout=1)
    except subprocess.TimeoutExpired:  # the reader may hold SQLite's lock
        stopped_reader.send_signal(signal.SIGCONT)
    done = copy.finish(writer)
    assert done.returncode == 0, done


def test_a_reader_during_writes_sees_one_state(sample, chance, tally):
    writers = ["build", "append", "train", "merge", "restore", "tune"]
    for writer, reader in some(chance, 2 * list(itertools.product(writers, READERS)), 2):
        right = [sample.answer(reader, *done) for done in ([], [writer], [writer, "prune"])]
        copy = sample.copy()
        writing = copy.start(WRITERS[writer])
        time.sleep(chance.uniform(0, sample.outcome(writer).seconds))
        reading = copy.start(reader, start_new_session=True)  # a stopped member can get its group a SIGHUP
        # Held at a random moment, it is overtaken by the rest of the write and by a prune.
        time.sleep(chance.uniform(0, 0.02))
        reading.send_signal(signal.SIGSTOP)
        finish_past(reading, copy, writing)
        finish_past(reading, copy, copy.start(WRITERS["prune"]))
        reading.send_signal(signal.SIGCONT)
        done = copy.finish(reading)
        assert "damaged" not in done.stderr, done
        if done.returncode == 1 and "pruned" in done.stderr:
            tally["told of the prune"] += 1
        else:
            assert copy.answer(done) in right, (writer, done)
            tally["right answer"] += 1


def obey_permissions():
    """Root ignores them, unless it gives up that capability."""
    drop_capability, override_permissions = 24, 1  # PR_CAPBSET_DROP, CAP_DAC_OVERRIDE
    if os.geteuid() == 0 and ctypes.CDLL(None).prctl(drop_capability, override_permissions, 0, 0, 0) != 0:
        raise PermissionError


@pytest.fixture(params=["permissions", "mount"])
def read_only(request, sample):
    """A copy, and the function that makes its workspace read-only."""
    if request.param == "permissions":
        copy = sample.copy()
        yield copy, lambda: subprocess.run(["chmod", "-R", "a-w", copy.workspace], check=True)
        subprocess.run(["chmod", "-R", "u+w", copy.workspace], check=True)
    else:
        disk = request.getfixturevalue("small_disk")
        copy = sample.copy()
        copy.workspace.symlink_to(shutil.move(copy.workspace, disk))
        yield copy, lambda: subprocess.run(["mount", "-o", "remount,ro", disk], check=True)


def test_a_read_only_workspace_is_read_and_refuses_writers(sample, read_only, chance):
    copy, protect = read_only
    protect()
    for reader in some(chance, READERS, 4):
        assert copy.answer(copy.run(reader, preexec_fn=obey_permissions)) == sample.answer(reader)
    assert "this map is not stored" in copy.run(WRITERS["map"], preexec_fn=obey_permissions).stderr
    refused = [name for name, command in WRITERS.items() if "-o out" not in command and name != "map"]
    for writer in some(chance, refused, 4):
        done = copy.run(WRITERS[writer], preexec_fn=obey_permissions)
        assert done.returncode == 1
        assert re.search("cannot write ws: (Permission denied|Read-only file system)", done.stderr), done
    assert files_in(copy.workspace) == files_in(sample.original.workspace)


def test_half_a_commit_in_a_read_only_workspace_is_explained(sample, read_only):
    copy, protect = read_only
    source = sample.copy(name="in mid-commit")
    with contextlib.closing(sqlite3.connect(source.folder / CATALOGUE)) as catalogue:
        catalogue.execute("PRAGMA cache_size = 1")  # so that pages reach the file before the commit
        catalogue.execute("UPDATE parts SET body = body || zeroblob(9000)")
        for name in (CATALOGUE, CATALOGUE + "-journal"):
            subprocess.run(["cp", source.folder / name, copy.folder / name], check=True)
    protect()
    done = copy.run("topics ws", preexec_fn=obey_permissions)
    assert done.returncode == 1
    assert f"{CATALOGUE} holds half a change" in done.stderr

    shutil.rmtree(source.workspace)
    shutil.copytree(copy.workspace, source.workspace)
    subprocess.run(["chmod", "-R", "u+w", source.workspace], check=True)
    assert source.answer(source.run("topics ws")) == sample.answer("topics ws")
