"""What `fishcore batch` reads and writes besides plain lines, and how each is resumed."""

import csv
import gzip
import io
import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from samples import DATA, rows

import fishcore
from fishcore._cli import batch as command
from fishcore._cli import main
from fishcore._parallel import json_lines
from fishcore.arena import play_match

TEXTS = [row["position"] for row in rows("exact")[:5]]
NAMES = ["out.jsonl", "out.csv", "out.jsonl.gz", "OUT.CSV.GZ"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("os.fsync", lambda file: None)
    write(TEXTS)


def write(lines):
    Path("in").write_text("".join(f"{line}\n" for line in lines))


def batch(name, *options, status=0):
    result = CliRunner().invoke(main, ["batch", "in", name, "--depth", "1", *options], catch_exceptions=False)
    assert result.exit_code == status, result.stderr
    return result.stderr


def read(name):
    data = Path(name).read_bytes()
    text = (gzip.decompress(data) if name.lower().endswith(".gz") else data).decode()
    if "sv" in name.lower():
        return list(
            csv.DictReader(io.StringIO(text, newline=""), delimiter="\t" if "tsv" in name else ",", strict=True)
        )
    return [json.loads(line) for line in text.splitlines()]


def timeless(name):
    return [row | {"seconds": 0} for row in read(name)]


@pytest.mark.parametrize("name", ["out.csv", "out.tsv", "out.csv.gz"])
def test_a_table_has_the_flat_rows_of_solutions(name):
    batch(name)
    flat = [fishcore.solve(fishcore.Position.parse(text), depth=1).to_dict() for text in TEXTS]
    expected = [{key: "" if value is None else str(value) for key, value in row.items()} for row in flat]
    assert timeless(name) == [row | {"seconds": 0} for row in expected]


@pytest.mark.parametrize("name", ["out.xlsx", "out.parquet", "out.jsonl.xz", "missing/out.csv"])
def test_what_cannot_be_written_is_refused(name):
    assert name in batch(name, status=2) and list(Path().iterdir()) == [Path("in")]


@pytest.mark.parametrize("name", NAMES[1:])
def test_every_format_resumes_from_any_cut(name, monkeypatch):
    monkeypatch.setattr(json_lines, "_ZIP_SECONDS", -1)
    batch(name)
    whole, expected = Path(name).read_bytes(), timeless(name)
    for cut in [1, 2, *range(0, len(whole), 89), len(whole) - 1]:
        Path(name).write_bytes(whole[:cut])
        batch(name)
        assert timeless(name) == expected
    assert "5 kept" in batch(name)


@pytest.mark.parametrize("name", NAMES)
def test_mended_rows_are_put_in_their_places(name):
    write(["bad", TEXTS[1], "worse", "worst", TEXTS[4]])
    batch(name, status=1)
    before = read(name)
    write([*TEXTS, TEXTS[0]])
    assert batch(name).startswith("4 written")
    assert [row["position"] for row in read(name)] == [*TEXTS, TEXTS[0]] and read(name)[1::3] == before
    assert len(list(Path().iterdir())) == 3


def test_mended_rows_that_were_solved_outlast_ctrl_c(monkeypatch):
    def interrupted(positions, **options):
        yield fishcore.solve(next(positions), depth=1)
        raise KeyboardInterrupt

    write(TEXTS[3:])
    batch("out")
    write(TEXTS)
    monkeypatch.setattr(command, "solve_many", interrupted)
    batch("out", status=130)
    assert [row["position"] for row in read("out")] == [TEXTS[0], *TEXTS[3:]]


@pytest.mark.parametrize("name", NAMES)
def test_a_batch_that_0_1_0_began_is_finished_in_the_format_of_its_name(name):
    begun = (DATA / "batch-v1.jsonl").read_bytes()
    Path(name).write_bytes(begun + begun[:30])
    shutil.copy(DATA / "batch-v1.fishcore", f"{name}.fishcore")
    assert "2 kept" in batch(name)
    assert [row["position"] for row in read(name)] == TEXTS
    assert [str(row["seconds"]) for row in read(name)[:2]] == [
        str(json.loads(x)["seconds"]) for x in begun.splitlines()
    ]
    batch(f"fresh{name}")
    kept, fresh = read(name), read(f"fresh{name}")
    assert [row.keys() for row in kept[2:]] == [row.keys() for row in fresh[2:]]
    stored = [json.loads(line) for line in begun.splitlines()]
    if "json" in name:
        assert kept[:2] == stored
    else:
        flat = [(str(row["lower"]["fish"]), " ".join(row["line"])) for row in stored]
        assert [(row["lower_fish"], row["line"]) for row in kept[:2]] == flat


def test_a_table_that_0_1_0_began_gains_the_new_columns():
    shutil.copy(DATA / "batch-v1.csv", "out.csv")
    shutil.copy(DATA / "batch-v1.fishcore", "out.csv.fishcore")
    stored = read("out.csv")
    write(["id,position", *(f'{number},"{text}"' for number, text in enumerate(TEXTS))])
    assert "2 kept" in batch("out.csv")
    found = read("out.csv")
    assert all(old.items() <= new.items() for old, new in zip(stored, found[:2], strict=True))
    assert [row["id"] for row in found] == list("01234") and found[-1]["coalition"] == "True"


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv", "out.tsv"])
def test_the_other_columns_are_kept_also_when_it_resumes(name):
    notes = ['two\n\n# "lines",\n', "Jürgen", "", "-3", "a;b\tc"]
    table = [[number, note, text, "played"] for number, (note, text) in enumerate(zip(notes, TEXTS, strict=True))]
    with Path("in").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["", "my\nnote", "position", "move"], *table])
    batch(name)
    whole, expected = Path(name).read_bytes(), timeless(name)
    assert [[int(row["column 1"]), row["my\nnote"], row["position"], row["input_move"]] for row in expected] == table
    for cut in (index + 1 for index, byte in enumerate(whole) if byte == 10):
        Path(name).write_bytes(whole[:cut])
        batch(name)
        assert timeless(name) == expected


def test_a_line_break_in_a_cell_keeps_its_row():
    shutil.copy(DATA / "line-break.csv", "in")
    batch("out.csv")
    given = list(csv.DictReader(io.StringIO(Path("in").read_text())))
    assert [row["note"] for row in read("out.csv")] == [row["note"] for row in given] and "\n" in given[0]["note"]


def test_a_quote_that_is_never_closed_is_named():
    write(["position;note", f"{TEXTS[0]};fine", f'{TEXTS[1]};"open', f"{TEXTS[2]};lost"])
    assert "line 3: a quote is never closed" in batch("out", status=1) and len(read("out")) == 1


def test_a_column_added_to_the_output_is_kept_and_no_cell_becomes_a_formula():
    write(["position;note", f"{TEXTS[0]};=1+1"])
    batch("out.csv")
    Path("out.csv").write_text("{},mine\n{},yes\n".format(*Path("out.csv").read_text().splitlines()))
    write(["position;note", f"{TEXTS[0]};=1+1", f"{TEXTS[1]};b"])
    batch("out.csv")
    assert [(row["note"], row["mine"]) for row in read("out.csv")] == [("'=1+1", "yes"), ("b", "")]


def test_a_table_tells_which_question_was_answered():
    write([position := fishcore.deal(seed=1, players=3)])
    batch("out.csv", "--no-coalition")
    found = fishcore.Solution.from_dict(*read("out.csv"))
    assert (found.coalition, found.chances) == (False, fishcore.solve(position, depth=1, coalition=False).chances)
    assert "begun with --no-coalition" in batch("out.csv", status=2)


def test_a_gzipped_input_is_read_and_a_binary_one_refused_once():
    Path("in").write_bytes(gzip.compress(Path("in").read_bytes()))
    batch("out")
    assert [row["position"] for row in read("out")] == TEXTS
    shutil.copy(DATA / "pickles-0.1.0.pickle", "in")
    assert batch("other", status=2) == "Error: in: this is a binary file, not text\n" and not Path("other").exists()


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_a_column_saved_by_a_spreadsheet_is_read(delimiter):
    with Path("in").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows([["Position", ""], ["", ""], *([text, ""] for text in TEXTS)])
    batch("out")
    assert [row["position"] for row in read("out")] == TEXTS


@pytest.mark.parametrize(
    "top",
    [
        ["Endings of the club's cup,", ",", "Round 1,", "game,position"],
        ["sep=,", "game,position"],
        ["#,Position"],
        ['"Game, by number",position'],
    ],
)
def test_a_table_may_have_a_title_and_any_other_headings(top):
    write([*top, *(f'{number},"{text}"' for number, text in enumerate(TEXTS))])
    batch("out")
    assert [row["position"] for row in read("out")] == TEXTS


def test_bad_rows_at_the_top_of_a_list_are_no_title():
    write([*["junk"] * 12, *TEXTS])
    assert "12 bad" in batch("out", status=1)
    assert [row["position"] for row in read("out")] == TEXTS


def test_a_table_of_solutions_can_be_solved_again():
    batch("first.csv")
    shutil.copy("first.csv", "in")
    batch("second.csv")
    for first, second in zip(timeless("first.csv"), timeless("second.csv"), strict=True):
        assert first.items() <= second.items() and second["input_line"] == first["line"]
    write(["id,position", f"1,{TEXTS[0]}"])
    assert "line 2: the row has 5 cells under 2 headings" in batch("third.csv", status=1)


def test_a_matchs_results_may_be_gzipped_and_end_in_blank_lines():
    whole = play_match(["greedy", "random"], games=4, results="match.jsonl.gz")
    data = Path("match.jsonl.gz").read_bytes()
    plain = gzip.decompress(data)
    for begun in data[:20], data[:-30], plain[:-30], plain + b"\n\r\n":
        Path("match.jsonl.gz").write_bytes(begun)
        assert play_match(["greedy", "random"], games=4, results="match.jsonl.gz").games == whole.games
        assert len(read("match.jsonl.gz")) == 5
