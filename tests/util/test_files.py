import os

import pytest

from fishcore import NotationError
from fishcore._util.files import atomic_writer, decode, printable, write_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_text_is_decoded_however_it_was_saved(encoding):
    assert decode("Größe – 1 2 3\r\n".encode(encoding)) == "Größe – 1 2 3\r\n"


@pytest.mark.parametrize("data", [bytes(9), b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "123".encode("utf-16")[:-1]])
def test_other_bytes_are_refused(data):
    with pytest.raises(NotationError, match=r"binary|cut short"):
        decode(data)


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


def test_a_link_and_the_permissions_are_kept(tmp_path):
    path, link = tmp_path / "game", tmp_path / "link"
    path.touch(mode=0o600)
    link.symlink_to(path)
    write_text(link, "new")
    assert (link.is_symlink(), path.read_text(), path.stat().st_mode & 0o777) == (True, "new", 0o600)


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
