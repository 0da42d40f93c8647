"""Going on after every kind of interruption, and the files that are refused."""

import errno
import random
import shutil
import sqlite3
import sys
from contextlib import closing, suppress

import pytest
from processes import output_of, run_python
from samples import DATA, WAITING, rows

from fishcore import ArgumentError, FishcoreError, NotationError, Position, prove
from fishcore._long_proof import proving, verifying
from fishcore._long_proof.store import Row, Store, Totals

SAMPLE = DATA / "proof-v1.proof"
SAMPLE_ROW = rows("frontier", 26)[0]
SAMPLE_POSITION = Position.parse(SAMPLE_ROW["position"])
MIDDLE = rows("frontier", 34)[1]
POSITION, MARGIN = Position.parse(MIDDLE["position"]), (MIDDLE["fish"], MIDDLE["floes"])


@pytest.fixture
def store(tmp_path):
    return tmp_path / "a ?#% b.proof"


def changed(store, script):
    shutil.copy(SAMPLE, store)
    with closing(sqlite3.connect(store)) as db:
        db.executescript(script)


def check_refused(store, cause, position=SAMPLE_POSITION):
    before = {file: file.read_bytes() for file in store.parent.iterdir()}
    with pytest.raises(FishcoreError, match=cause) as caught:
        prove(position, store=store)
    assert str(store) in str(caught.value)
    assert {file: file.read_bytes() for file in store.parent.iterdir()} == before


def test_a_finished_store_of_format_1_answers_with_no_search_and_no_write(store):
    shutil.copy(SAMPLE, store)
    store.chmod(0o444)
    for goal in "margin", "outcome":
        found = prove(SAMPLE_POSITION, store=store, goal=goal)
        assert (found.exact, found.nodes, found.margin) == (True, 0, (SAMPLE_ROW["fish"], SAMPLE_ROW["floes"]))
    assert store.read_bytes() == SAMPLE.read_bytes()


def test_interrupted_runs_add_up(store, monkeypatch):
    monkeypatch.setattr(proving, "_REPORT_SECONDS", 0)
    starts = []

    def interrupt(progress):
        if not progress.nodes:
            starts.append(progress.leaves_done)
        if progress.nodes > 15000:
            raise KeyboardInterrupt

    for _ in range(200):
        with suppress(KeyboardInterrupt):
            assert prove(POSITION, store=store, threads=1, leaf_nodes=2000, progress=interrupt).margin == MARGIN
            break
    else:
        pytest.fail("the runs do not add up")
    assert starts == sorted(starts) and len(set(starts)) > 3
    assert list(store.parent.iterdir()) == [store]


def test_the_guess_at_the_work_left_outlasts_an_interruption(store, monkeypatch):
    def interrupt(progress):
        reports.append(progress)
        if progress.nodes > 400_000:
            raise KeyboardInterrupt

    monkeypatch.setattr(proving, "_REPORT_SECONDS", 0)
    position, reports = rows("frontier", 52)[0]["position"], []
    with pytest.raises(KeyboardInterrupt):
        prove(position, store=store, threads=1, progress=interrupt)
    before = reports[-1]
    prove(position, store=store, time=0, progress=interrupt)
    assert not reports[-1].nodes and 0.5 < reports[-1].nodes_left / before.nodes_left < 2


def test_an_interruption_in_the_middle_of_a_save_leaves_no_gap(store, monkeypatch):
    monkeypatch.setattr(proving, "_SAVE_SECONDS", 0)
    monkeypatch.setattr(proving, "_SAVING_SHARE", 1)
    write, calls = Store.write, iter(range(10**6))

    def write_or_not(self, *what):
        if next(calls) == 3:
            raise KeyboardInterrupt
        write(self, *what)

    monkeypatch.setattr(Store, "write", write_or_not)
    with pytest.raises(KeyboardInterrupt):
        prove(POSITION, store=store, threads=1, leaf_nodes=100)
    assert next(calls) == 4
    verifying.check_tree(verifying.read_proof(store))


KILLED = """
    import os, sqlite3, sys
    import fishcore
    from fishcore._long_proof import proving

    proving._SAVE_SECONDS, proving._SAVING_SHARE = 0, 1
    commits, connect = iter(range(int(sys.argv[3]), -1, -1)), sqlite3.connect

    def doomed(*arguments, **options):
        db = connect(*arguments, **options)
        db.execute("PRAGMA cache_size = 1")  # so that pages reach the file before the commit
        db.set_trace_callback(lambda sql: sql == "COMMIT" and not next(commits) and os._exit(9))
        return db

    sqlite3.connect = doomed
    fishcore.prove(fishcore.Position.parse(sys.argv[1]), store=sys.argv[2], threads=1, leaf_nodes=500)
"""


def test_runs_that_die_in_the_middle_of_a_write_add_up(store):
    leaves = []
    for commits in 0, 30, 7, 30:
        assert run_python(KILLED, str(POSITION), str(store), str(commits)).returncode == 9
        if commits:
            with closing(Store(store, create=False)) as file:
                leaves.append(file.read()[1].leaves)
    assert 0 < leaves[0] <= leaves[1] < leaves[2]
    assert prove(POSITION, store=store).margin == MARGIN
    verifying.check_tree(verifying.read_proof(store))


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on the size of files")
def test_a_run_that_filled_the_disk_goes_on(store):
    code = """
        import resource, sys
        from fishcore._cli import main

        resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv.pop()),) * 2)
        main()
    """
    for room in 150, 5000, 30000:
        done = run_python(code, "prove", str(POSITION), "--store", str(store), "--leaf-nodes", "300", str(room))
        assert done.returncode == 2 and done.stderr.count("\n") == 1
        assert done.stderr.startswith(f"Error: {store}: ") and "free space" in done.stderr
    assert prove(POSITION, store=store).margin == MARGIN


def test_a_store_in_use_is_refused_here_and_in_another_process(store):
    refusals = []

    def intrude(progress):
        store.read_bytes()  # which would end a lock of SQLite's
        with closing(sqlite3.connect(store, timeout=0)) as db, pytest.raises(sqlite3.OperationalError, match="locked"):
            db.execute("SELECT * FROM proof")
        with pytest.raises(ArgumentError, match="in use by another run"):
            prove(POSITION, store=store)
        refusals.append(run_python("from fishcore._cli import main; main()", "verify", str(store)).stderr)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        prove(POSITION, store=store, progress=intrude)
    assert refusals == [f"Error: {store} is in use by another run, and is left as it is\n"]
    assert prove(POSITION, store=store).margin == MARGIN


unix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows guards an open file itself")


def at_the_fifth_report(event, store, monkeypatch):
    monkeypatch.setattr(proving, "_REPORT_SECONDS", 0)
    reports = iter(range(10**6))
    return prove(
        POSITION, store=store, goal="outcome", leaf_nodes=2000, progress=lambda _: next(reports) == 5 and event()
    )


@unix_only
def test_a_store_that_is_deleted_during_a_run_is_written_again(store, monkeypatch, caplog):
    found = at_the_fifth_report(store.unlink, store, monkeypatch)
    assert "written again" in caplog.text and list(store.parent.iterdir()) == [store]
    assert verifying.check_tree(verifying.read_proof(store)).upper == found.upper < (0, 0)


@unix_only
@pytest.mark.parametrize("in_place", [False, True])
def test_a_file_that_takes_the_stores_place_during_a_run_is_left_alone(store, monkeypatch, in_place):
    def replace():
        if not in_place:
            store.unlink()
        shutil.copy(SAMPLE, store)

    with pytest.raises(ArgumentError, match="was replaced or changed during this run"):
        at_the_fifth_report(replace, store, monkeypatch)
    assert store.read_bytes() == SAMPLE.read_bytes()


@unix_only
def test_without_locks_a_proof_runs_and_gives_way_to_a_second_run(store, monkeypatch):
    def no_locks(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr("fcntl.fcntl", no_locks)
    monkeypatch.setattr("fcntl.flock", no_locks)
    with pytest.raises(ArgumentError, match="changed during this run"):
        at_the_fifth_report(lambda: prove(POSITION, store=store, goal="outcome"), store, monkeypatch)
    assert verifying.check_tree(verifying.read_proof(store)).upper < (0, 0)


@unix_only
def test_forked_workers_do_not_keep_the_store_locked(store):
    code = """
        import multiprocessing, sys
        from concurrent.futures import ProcessPoolExecutor
        import fishcore

        with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
            for goal in "outcome", "margin":
                fishcore.prove(fishcore.Position.parse(sys.argv[1]), store=sys.argv[2], goal=goal, executor=pool)
    """
    assert run_python(code, str(SAMPLE_POSITION), str(store)).returncode == 0


@pytest.mark.parametrize("ending", ["-journal", "-wal"])
@pytest.mark.parametrize("is_new", [False, True])
def test_a_file_with_the_name_of_a_journal_is_not_deleted(store, ending, is_new):
    if not is_new:
        shutil.copy(SAMPLE, store)
    store.with_name(store.name + ending).write_text("my notes")
    check_refused(store, f"{ending} would be lost")


@pytest.mark.parametrize(
    ("name", "size"), [(name, 2**40) for name in Row._fields] + [(name, 2**19) for name in Row._fields[2:6]]
)
def test_a_value_out_of_range_is_refused_though_its_checksum_is_right(store, name, size):
    position, stored, _ = verifying.read_proof(SAMPLE)
    key = max(key for key, row in stored.items() if not row.split)
    shutil.copy(SAMPLE, store)
    with closing(Store(store, create=True)) as file:
        totals, value = file.read()[1], size if "upper" in name else -size
        file.claim()
        file.write(position, totals, [(key, stored[key]._replace(**{name: value}))])
    check_refused(store, "damaged.*out of range")


def test_a_bound_on_the_root_is_not_believed_without_a_move(store):
    position, stored, _ = verifying.read_proof(SAMPLE)
    key = verifying.key_of(position._state)
    root = stored[key]._replace(own_lower=stored[key].lower, own_upper=stored[key].upper, split=0)
    with closing(Store(store, create=True)) as file:
        file.write(position, Totals(), [(key, root)])
    check_refused(store, "do not follow from its moves")


def test_reading_a_store_stops_when_the_time_is_up(store, monkeypatch, caplog):
    monkeypatch.setattr(proving, "_ALWAYS_READ", 1)
    shutil.copy(SAMPLE, store)
    keys, entries = [], Store.entries
    monkeypatch.setattr(Store, "entries", lambda self, table, *key: keys.extend(key) or entries(self, table, *key))
    found = prove(SAMPLE_POSITION, store=store, time=0)
    assert len(keys) == 1 + len(SAMPLE_POSITION.legal_moves()) and "time ran out" in caplog.text
    assert found.lower == found.upper == (SAMPLE_ROW["fish"], SAMPLE_ROW["floes"])
    assert found.move == prove(SAMPLE_POSITION, store=store).move and store.read_bytes() == SAMPLE.read_bytes()


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on the address space")
def test_running_out_of_memory_in_a_save_is_an_error_and_no_crash():
    code = """
        import os, resource, psutil
        from fishcore import _core, deal

        manager = _core.ProofManager(deal(seed=1)._state, True, None)
        for _ in range(4):
            for job, *_ in manager.assign(list(range(500)), 1):
                manager.finish(job, (None, True, 0, 60, 1))
        manager.is_finished()
        for room in range(0, 4 << 20, 1 << 18):
            if not os.fork():
                resource.setrlimit(resource.RLIMIT_AS, (psutil.Process().memory_info().vms + room,) * 2)
                try:
                    manager.unsaved()
                except MemoryError:
                    os._exit(3)
                os._exit(0)
            print(os.waitstatus_to_exitcode(os.wait()[1]))
    """
    assert {"3"} <= set(output_of(code).split()) <= {"0", "3"}


def test_the_store_of_another_position_is_refused(store):
    shutil.copy(SAMPLE, store)
    check_refused(store, "another position", Position.parse(WAITING))


@pytest.mark.parametrize("content", [b"\n", b"my notes\n" * 500, b"SQLite format 3\0" + bytes(200)], ids=len)
def test_a_file_that_is_no_store_is_refused(store, content):
    store.write_bytes(content)
    check_refused(store, "is not the store of a proof")


def test_a_file_is_not_overwritten_from_the_journal_of_a_killed_run(store):
    code = """
        import os, sqlite3, sys
        db = sqlite3.connect(sys.argv[1])
        db.executescript("PRAGMA synchronous = OFF; BEGIN; DELETE FROM tree")  # the journal is then valid at once
        os._exit(0)
    """
    shutil.copy(SAMPLE, store)
    run_python(code, str(store))
    assert len(list(store.parent.iterdir())) == 2
    store.write_text("my notes\n" * 500)
    check_refused(store, "is not the store of a proof")


def test_another_programs_database_that_was_cut_short_is_not_taken_for_a_store(store):
    changed(store, "PRAGMA application_id = 7")
    store.write_bytes(store.read_bytes()[:9000])
    store.with_name(f"{store.name}-journal").write_text("its journal")
    check_refused(store, "is not the store of a proof")


def test_another_programs_database_is_not_tidied_up(store):
    code = """
        import os, sqlite3, sys
        db = sqlite3.connect(sys.argv[1])
        db.executescript("PRAGMA journal_mode = WAL; CREATE TABLE tree (leaf)")
        os._exit(0)
    """
    run_python(code, str(store))
    check_refused(store, "is not the store of a proof")


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("PRAGMA user_version = 2", "format 2, and this fishcore reads format 1"),
        ("UPDATE tree SET own_lower = own_lower + 1 WHERE NOT split", "damaged.*checksum"),
        ("UPDATE tree SET lower = 'x'", "damaged.*whole numbers"),
        ("DELETE FROM tree WHERE position = (SELECT max(position) FROM tree WHERE NOT split)", "damaged.*missing"),
        ("UPDATE proof SET position = replace(position, 'turn=', 'x=')", "damaged.*cannot be read"),
        ("UPDATE proof SET position = replace(position, 'floes=1', 'floes=')", "damaged.*checksum"),
        ("DELETE FROM proof", "damaged.*one position"),
        ("DROP TABLE tree", "damaged.*no such table"),
    ],
)
def test_a_changed_store_is_refused(store, script, cause):
    changed(store, script)
    check_refused(store, cause)


@pytest.mark.parametrize("length", [100, 4096, 9000, -4096])
def test_a_store_that_was_cut_short_is_refused(store, length):
    store.write_bytes(SAMPLE.read_bytes()[:length])
    check_refused(store, "damaged")


def test_damaged_bytes_never_change_the_answer(store):
    rng, refused = random.Random(1), 0
    for _ in range(100):
        data = bytearray(SAMPLE.read_bytes())
        data[rng.randrange(rng.choice([100, 4096, len(data), len(data)]))] ^= 1 << rng.randrange(8)
        store.write_bytes(data)
        try:
            assert prove(SAMPLE_POSITION, store=store).margin == (SAMPLE_ROW["fish"], SAMPLE_ROW["floes"])
        except NotationError:
            refused += 1
        assert store.read_bytes() == data
    assert refused > 20


def test_a_name_that_promises_another_format_is_refused_only_for_a_new_store(store, tmp_path):
    with pytest.raises(ValueError, match=r"end the name in \.proof"):
        prove(POSITION, store=tmp_path / "run.xlsx")
    assert not list(tmp_path.iterdir())
    prove(POSITION, store=store, time=0)
    assert prove(POSITION, store=store.rename(tmp_path / "run.xlsx"), time=0).position == POSITION


def test_a_folder_and_a_missing_folder_are_named(tmp_path):
    with pytest.raises(IsADirectoryError):
        prove(POSITION, store=tmp_path)
    with pytest.raises(FileNotFoundError, match="its folder does not exist"):
        prove(POSITION, store=tmp_path / "missing" / "run.proof")
