import csv
import errno
import gzip
import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from processes import run_python

from fishcore import ArgumentError
from fishcore._util import files
from fishcore._util.files import printable
from fishcore._util.writing import atomic_writer, check_output, check_writable, write_csv, write_text

unix_only = pytest.mark.skipif(os.name == "nt", reason="needs links, named pipes or locks")


def test_printable_keeps_scripts_and_disarms_controls():
    assert printable("企鹅\x1b[2J\n\u202e") == "企鹅\\x1b[2J\\n\\u202e"


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "game"
    write_text(path, "old")
    with pytest.raises(KeyboardInterrupt), atomic_writer(path) as stream:
        stream.write(b"new")
        stream.flush()
        assert path.read_text() == "old"
        raise KeyboardInterrupt
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


@unix_only
def test_a_link_and_the_permissions_are_kept(tmp_path):
    path, link = tmp_path / "game", tmp_path / "link"
    path.touch(mode=0o600)
    link.symlink_to(path)
    write_text(link, "new")
    assert (link.is_symlink(), path.read_text(), path.stat().st_mode & 0o777) == (True, "new", 0o600)


@unix_only
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    path = tmp_path / "pipe"
    os.mkfifo(path)
    with os.fdopen(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_text(path, "through")
        assert (reader.read(), path.is_fifo()) == (b"through", True)


def test_an_error_names_the_file_asked_for(tmp_path):
    with pytest.raises(FileNotFoundError) as caught:
        write_text(tmp_path / "missing" / "game", "")
    assert caught.value.filename == str(tmp_path / "missing" / "game")


def test_a_killed_save_leaves_the_old_file_whole(tmp_path):
    code = """
        import os, sys
        from fishcore._util.writing import atomic_writer
        with atomic_writer(sys.argv[1]) as stream:
            stream.write(bytes(100_000))
            os.kill(os.getpid(), 9)
    """
    write_text(tmp_path / "game", "old")
    assert run_python(code, str(tmp_path / "game")).returncode in (9, -9)
    assert (tmp_path / "game").read_text() == "old"


@pytest.mark.parametrize("write", [lambda path: write_text(path, "new"), lambda path: check_writable(path, "")])
def test_a_folder_that_cannot_be_written_is_tried_once(tmp_path, monkeypatch, write):
    """As on Windows, where os.access does not know of it and tempfile takes the refusal for a name that is taken."""
    tried = []

    def refuse(name, *_):
        tried.append(name)
        raise PermissionError(errno.EACCES, "Permission denied", name)

    monkeypatch.setattr(files.io, "FileIO", refuse)
    with pytest.raises(PermissionError) as caught:
        write(tmp_path / "game")
    assert (caught.value.filename, len(tried)) == (str(tmp_path / "game"), 1)


@unix_only
def test_saves_at_once_leave_one_of_them_whole(tmp_path):
    texts = [str(digit) * 50_000 for digit in range(8)] * 5
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(write_text, [tmp_path / "game"] * len(texts), texts))
    assert [file.read_text() in texts for file in tmp_path.iterdir()] == [True]


@pytest.mark.parametrize("write", [lambda path: write_text(path, "new"), lambda path: check_output(path, "", bool)])
def test_a_write_protected_file_a_folder_and_a_missing_folder_are_refused(tmp_path, write):
    path = tmp_path / "game"
    path.write_text("old")
    path.chmod(0o444)
    for name, cause in (path, "write-protected"), (tmp_path, "is a folder"), (tmp_path / "no" / "game", "not exist"):
        with pytest.raises(OSError, match=cause):
            write(name)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("name", ["out", "out.GZ"])
def test_only_what_would_be_made_again_may_be_replaced(tmp_path, name):
    def is_ours(text):
        return text.read() == "game,seat"

    path = tmp_path / name
    check_output(path, ".csv", is_ours)
    assert not path.exists()
    write_text(path, "game,seat")
    assert path.read_bytes() == b"game,seat" if name == "out" else gzip.decompress(path.read_bytes()) == b"game,seat"
    check_output(path, ".csv", is_ours)
    os.link(path, tmp_path / "twin")
    with pytest.raises(ArgumentError, match="in use"):
        check_output(path, ".csv", is_ours, inputs=[None, tmp_path / "twin"])
    for other in b"game,seat,note", b"\x89PNG\r\n\x1a\n\0\0":
        path.write_bytes(other)
        with pytest.raises(ArgumentError, match="would not make again"):
            check_output(path, ".csv", is_ours)


@pytest.mark.parametrize("name", ["a.xlsx", "a.JSON.gz", "a.parquet"])
def test_a_name_may_not_promise_another_format(tmp_path, name):
    with pytest.raises(ArgumentError, match=r"end the name in \.csv or \.tsv"):
        check_output(tmp_path / name, ".csv .tsv", bool)


def test_a_spreadsheet_gets_names_intact_and_runs_none(tmp_path):
    path = tmp_path / "out.csv"
    write_csv(path, [{"name": "plain", "margin": -1}])
    assert path.read_bytes() == b"name,margin\r\nplain,-1\r\n"
    write_csv(path, [{"name": name} for name in ("Jürgen, 企鹅", "=1+1", "-A1", "-1.5", "\udcff")])
    with path.open(encoding="utf-8", newline="") as file:
        assert list(csv.reader(file)) == [["\ufeffname"], ["Jürgen, 企鹅"], ["'=1+1"], ["'-A1"], ["-1.5"], ["\\udcff"]]


def test_a_table_has_tabs_if_its_name_says_so(tmp_path):
    write_csv(path := tmp_path / "out.TSV", [{"name": "Ann, Bo", "margin": -1}])
    assert path.read_bytes() == b"name\tmargin\r\nAnn, Bo\t-1\r\n"
