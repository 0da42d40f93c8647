import random
import re

import numpy as np
import pytest
from samples import DATA, KINDS, WAITING, random_text, rows

from fishcore import FishcoreError, Move, NotationError, Position, _core, deal
from fishcore._game.moves import from_shifted
from fishcore._game.notation import read_board, read_layout

TEXTS = [text for game in rows("games") for text in game["positions"][::13]]
EIGHT, SEVEN = str(deal(seed=1)), str(deal(seed=2, first_row=7))
FULL = str(deal(seed=3, rules="sc2023"))


def cells_of(text):
    """The rows as they lie on the table: seven and eight by turns if the board has a boxed outline."""
    grid = [re.findall("[A-D]?.", row) for row in text.split()[0].split("/")]
    if all(row[-1] == "." for row in grid[1::2]):
        return [row[:-1] if number % 2 else row for number, row in enumerate(grid)]
    if all(row[0] == "." for row in grid[::2]):
        return [row if number % 2 else row[1:] for number, row in enumerate(grid)]
    return grid


def lines_of(text, gap=" "):
    return [gap.join(row) for row in cells_of(text)]


@pytest.mark.parametrize("gap", ["", " ", "   ", "\t", ",", ", ", ";", " | ", "\xa0", ",,"])
def test_every_typed_form_gives_the_same_position(gap):
    rng = random.Random(gap)
    for text in TEXTS:
        grid, water, indent = cells_of(text), rng.choice(".0-–"), rng.choice(["", " ", "  ", "\t"])
        first_is_short = len(grid[0]) == 7
        lines = [
            indent * (number % 2 != first_is_short)
            + gap.join(row).replace(".", water)
            + rng.choice(["", " ", " # 1 2"])
            for number, row in enumerate(grid)
        ]
        title = rng.choice(["", "Our game", "2024", "12/03/2024", "=== Fish: 3 ===", "My game\n-------", "sep=;", "A"])
        fields = text.split(" ", 1)[1].replace(" ", rng.choice([" ", "\n", "; "]))
        parts = [title, *lines, fields] if rng.random() < 0.7 else [title, fields, *lines]
        typed = rng.choice(["\n", "\r\n", "\r", "\n\n"]).join(parts)
        typed = rng.choice(["", "\ufeff"]) + rng.choice([str, str.lower, str.upper])(typed)
        assert str(Position.parse(typed)) == text, typed


def test_the_diagram_reads_back():
    for text in TEXTS:
        diagram = Position.parse(text).diagram()
        for typed in (diagram, diagram.strip(), re.sub(" +", " ", diagram), f"A title\n```\n{diagram}\n```\n"):
            assert str(Position.parse(typed)) == text


@pytest.mark.parametrize("text", [EIGHT, SEVEN, WAITING])
def test_spreadsheet_exports(text):
    fields = text.split()[1:]
    for gap in ",;\t":
        padded = [gap.join([*row, ""][:8]) for row in cells_of(text)]
        quoted = [gap.join(f'"{cell}"' for cell in row) for row in cells_of(text)]
        numbered = [gap + gap.join("ABCDEFGH"), *(f"{n}{gap}{line}" for n, line in enumerate(padded, 1))]
        endings = (".0", ".00", "E+00", ".00E+00")
        decimals = [[re.sub(r"\b[1-4]", rf"\g<0>{ending}", line) for line in padded] for ending in endings]
        for board in (padded, quoted, numbered, *decimals):
            sheet = [f"Board{gap * 7}", gap * 7, *board, *(f'"{field}"{gap * 7}' for field in fields)]
            assert str(Position.parse("\r\n".join(sheet))) == text


def test_a_board_saved_by_numpy(tmp_path):
    np.savetxt(tmp_path / "board", deal(seed=1).to_arrays()[0])
    assert str(Position.parse((tmp_path / "board").read_text())) == EIGHT


@pytest.mark.parametrize("label", ["{}. ", "{}: ", "{}) ", "{} | "])
def test_numbered_rows(label):
    assert str(Position.parse("\n".join(label.format(n) + row for n, row in enumerate(lines_of(SEVEN), 1)))) == SEVEN


def test_what_word_processors_and_keyboards_make_of_a_board():
    assert str(Position.parse(WAITING.replace("...", "…"))) == WAITING
    assert str(Position.parse(WAITING.translate(str.maketrans("123A", "１２３Ａ")))) == WAITING
    assert str(Position.parse(WAITING.split()[0] + "\nFish: 30, 28\nFloes = 17;17")) == WAITING


def changed(text, number, line, gap=" "):
    lines = lines_of(text, gap)
    lines[number - 1] = line
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        (changed(EIGHT, 3, "1 2 3 1 2 3 1"), "line 3, column 13: row 3 has 7 cells, not 8"),
        ("Title\n\n" + changed(EIGHT, 2, "1 2 3 1 2 3 1 1"), "line 4, column 15: row 2 has 8 cells, not 7"),
        (changed(EIGHT, 1, "1 2 x 1 2 3 1 1"), "line 1, column 5: row 1, cell 3: 'x' is not a cell"),
        ("Title\n" + changed(EIGHT, 1, "1 2 5 1 2 3 1 1"), "line 2, column 5: row 1, cell 3: '5' is not a cell"),
        (changed(EIGHT, 4, "1 A 3 1 2 3 1"), "line 4, column 3: row 4, cell 2: 'A' needs the digit"),
        (changed(EIGHT, 4, "1 A0 3 1 2 3 1"), "line 4, column 3: b4: under classic rules"),
        (changed(EIGHT, 4, "1,2,,1,2,3,1,1", ","), "line 4, column 5: an empty cell"),
        (changed(EIGHT, 4, "1\t2\t\t1\t2\t3\t1\t1", "\t"), "line 4, column 5: an empty cell"),
        (changed(EIGHT, 4, ",1,2,1,2,3,1,1", ","), "line 4, column 2: the rows of seven start in different columns"),
        (changed(EIGHT, 4, "1,2,1E+01,1,2,3,1", ","), "line 4, column 6: row 4, cell 4: 'E' is not a cell"),
        (changed(EIGHT, 4, "1,2,#N/A,1,2,3,1", ","), "line 4, column 5: #N/A is a spreadsheet's error"),
        (changed(EIGHT, 4, "1 22 1 2 3 1"), "line 4, column 3: '22' may be two cells or a slip"),
        (changed(EIGHT, 8, ""), "line 7, column 16: a board has 8 rows, not 7"),
        ("1 2 3 1 2 3 1\n" + "\n".join(lines_of(EIGHT)), "line 9, column 1: a board has 8 rows, not 9"),
        ("\n".join(lines_of(EIGHT)) + "\nB to move", "line 9, column 1: text after the board"),
        ("fishes=3,4\n" + EIGHT, "line 1, column 1: 'fishes' is not one of the fields"),
        ("turn=E\n" + EIGHT.split()[0], "line 1, column 6: turn cannot be 'E'"),
        (EIGHT.split()[0] + "\nfish=3.5,4", "line 2, column 6: fish cannot be '3.5,4'"),
        (EIGHT.split()[0] + "\nfish=3,4x", "line 2, column 6: fish cannot be '3,4x'"),
        (EIGHT + "\n turn=B", "line 2, column 2: turn is given twice"),
        (EIGHT.split()[0] + "\nplayers=3 fish=1,2", "line 2, column 11: fish needs one number for each"),
        (deal(seed=1).diagram().replace("\n3", "\n4"), "line 4, column 1: the rows are numbered, and row 3"),
        ("\n".join(" " * (1 - n % 2) + row for n, row in enumerate(lines_of(FULL))), "line 3, column 2: the indent"),
        ("\n".join(" " * n + row for n, row in enumerate(lines_of(FULL))), "line 3, column 3: the indentation"),
        ((DATA / "square-grid.txt").read_text(), "line 2, column 1: every cell has two digits, as on a square grid"),
        ("5 3\n" + "10,01,20\n" * 5, "as on a square grid"),
        ("hello", "line 1, column 1: row 1, cell 1: 'h' is not a cell"),
        ("# nothing\nturn=A", "holds no board"),
        (EIGHT + "\n#" + "é" * 2000, "4 KiB"),
    ],
)
def test_what_is_in_doubt_is_refused_with_line_column_and_cause(typed, message):
    with pytest.raises(FishcoreError, match=re.escape(message)):
        Position.parse(typed)


@pytest.mark.parametrize("text", [EIGHT, SEVEN, FULL])
@pytest.mark.parametrize("gap", ["", " ", ","])
def test_no_dropped_or_doubled_cell_or_row_is_read_as_another_board(text, gap):
    grid = cells_of(text)
    for number, row in enumerate(grid):
        slips = [[], [row, row]] + [[row[:n] + row[n : n + 1] * k + row[n + 1 :]] for n in range(7) for k in (0, 2)]
        for slip in slips:
            with pytest.raises(FishcoreError, match=r"line \d+, column \d+"):
                Position.parse("Title\n" + "\n".join(map(gap.join, grid[:number] + slip + grid[number + 1 :])))


@pytest.mark.parametrize("kind", KINDS)
def test_the_short_cut_agrees_with_the_full_reader(kind):
    for seed in range(30):
        text = str(Position(read_layout(random_text(seed, 2 * seed, *kind)).settled()))
        assert Position(_core.position_of(text.encode())) == Position(read_layout(text).settled())


def test_the_short_cut_takes_nothing_but_our_own_text():
    text = str(deal(seed=1, size="4x5", penguins=2).play("a1"))
    for place in range(len(text)):
        for slip in (text[:place], *(text[:place] + sign + text[place + 1 :] for sign in ["", *"09AEz/., é"])):
            found = _core.position_of(slip.encode())
            assert found is None or Position(found) == Position(read_layout(slip).settled())


def test_real_positions_draw_no_notes():
    assert [note for text in TEXTS for note in read_board(text)[1]] == []
    assert read_board("Friday\n" + "\n".join(lines_of(SEVEN)))[1] == []


@pytest.mark.parametrize(
    ("field", "message"),
    [
        ("fish=30,2x", "fish cannot be '30,2x': B's fish must be a whole number from 0 up, not '2x'"),
        ("floes=-3,4", "floes cannot be '-3,4': A's floes must be a whole number from 0 up, not '-3'"),
        ("fish=30, 2.5", "fish cannot be '30, 2.5': B's fish must be a whole number from 0 up, not '2.5'"),
        ("fish=,28", "fish cannot be ',28': A's fish must be a whole number from 0 up, not blank"),
        ("fish=30,", "fish cannot be '30,': B's fish must be a whole number from 0 up, not blank"),
    ],
)
def test_a_bad_score_is_reported_by_its_field(field, message):
    with pytest.raises(FishcoreError, match=f"^{re.escape(message)}$"):
        Position.parse(f"{WAITING.split()[0]} {field} rules=classic")


def test_the_layout_is_what_was_typed_even_if_the_rules_refuse_it():
    board = read_layout("A1A1A1A1A1.3./........" + WATER + " fish=300,-")
    assert (board.fish[:8], board.penguins, board.numbers("fish")) == ([1] * 5 + [0, 3, 0], [31, 0, 0, 0], [300, None])
    with pytest.raises(FishcoreError, match="more than four penguins"):
        board.settled()


SCORES = " fish=3,3 floes=2,2"
WATER = "/........" * 6
PADDED = (DATA / "padded-seven-first.txt").read_text()
ENDING = "1.A22.A3B32/2123..3./.1..12../......../..2...../B111A1..B1./...B23..2/122A111.. turn=B fish=22,24 floes=15,14"
THREE = "11C123231/A13B12223./112121A11/1111213./11B122232/3C112322./111212B12/332A121C1."


def test_rows_of_seven_padded_on_the_right_are_read_by_a_field():
    meant = ".21.1B1../2131..../.112.1../B3.3.1A1../.A2..2.A3B2/1..1..../.2.1B11../23..A2... fish=23,25 floes=14,14"
    assert Position.parse(meant) == Position.parse(PADDED + "shifted=odd") != Position.parse(PADDED)
    padded = [line.ljust(8, "0") for line in lines_of(SEVEN, "")]
    indented = [" " * (1 - number % 2) + line for number, line in enumerate(padded)]
    for typed in "\n".join(padded), "\n".join(indented), "/".join(padded).replace("0", "."):
        with pytest.raises(NotationError, match="shifted=odd"):
            Position.parse(typed)
        assert str(Position.parse(typed + "\nShifted: odd")) == SEVEN
    assert str(Position.parse("\n".join(lines_of(SEVEN)) + " shifted=odd")) == SEVEN
    for typed, cause in (EIGHT, "end after seven cells"), ("12/21 size=2x2", "not for a size"):
        with pytest.raises(NotationError, match=cause):
            Position.parse(typed + " shifted=odd")


def test_our_own_text_is_never_taken_for_a_padded_grid():
    position = Position.from_arrays([[1] * 7 + [0], [1] * 8] * 4)
    assert Position.parse(position.diagram()) == Position(read_board(str(position))[0]) == position
    assert Position.parse("A11B1...../.......1" + WATER + " place=0,0").ice == {"a1": 1, "b1": 1, "c1": 1}


def test_moves_are_lettered_as_the_field_says():
    assert [from_shifted(Move.parse(text)) for text in ("C1", "A2", "g3-h4")] == ["d1", "a2", "h3-h4"]
    with pytest.raises(NotationError, match="there is no h1"):
        from_shifted(Move.parse("h1"))


@pytest.mark.parametrize(
    ("typed", "note"),
    [
        ("\n".join(line.ljust(8, "0") for line in lines_of(SEVEN, "")) + " shifted=even", "fits neither outline"),
        (PADDED, "perhaps rows 1, 3, 5 and 7 are rows of seven, padded on the right: add shifted=odd"),
        (PADDED + "shifted=odd", "what this text calls a1 is b1"),
        (ENDING.replace("122A111", "122111"), "the penguins number A 3, B 4, but each of 2 players has 4"),
        (THREE.replace("/1", "/C1", 1), "the penguins number A 3, B 3, C 4, but each of 3 players has 3"),
        (ENDING.replace("22,24", "2,24"), "A cannot have 2 fish on 15 floes"),
        (ENDING.replace("15,14", "15,4"), "B cannot have 24 fish on 4 floes"),
        (ENDING.replace("15,14", "15,12"), "do not fit the order of play"),
        (ENDING.replace("turn=B", ""), "do not fit the order of play"),
        (EIGHT.replace("1", "3", 1), "more than the box does: 11 floes of 3 fish (the box has 10), 102 fish in all"),
        ("A14B1...../........" + WATER + SCORES, "1 floes of 4 fish (the box has none)"),
        (WAITING.replace("17,17", "22,22"), "62 floes in all"),
        (WAITING.split()[0], "the margin is from here on"),
        ("A01B0...../........" + WATER + " rules=sc2023", "the margin is from here on"),
        (WAITING.replace(" floes=17,17", ""), "the tie-break counts from here on"),
        (str(deal(seed=1)).split()[0].replace("1", "A1", 1), "placing is taken to be over"),
        ("A11.B2..../........" + WATER + SCORES, "player B cannot slide and was removed from the game"),
        ("A11B1.23../........" + WATER + SCORES, "floes that no penguin can reach were removed: e1 f1"),
        ("A01.B0..../........" + WATER + SCORES + " turn=B rules=sc2023", "the turn passed to A"),
        (WAITING.replace("30,28", "30,-"), "B's fish were left blank, and count as 0"),
        (WAITING.replace("17,17", "-,17"), "A's floes were left blank"),
        (WAITING.replace("30,28", "30,0"), "B cannot have 0 fish on 17 floes"),
        ("A01B0...../........" + WATER + " fish=30,0 rules=sc2023", "B's fish are 0, which does not fit"),
        (WAITING.replace("17,17", "0,17"), "A cannot have 30 fish on 0 floes"),
        ("A11.A12.../........" + WATER + SCORES, "B has no penguins, and is taken to have left the game"),
        ("A11.A12.../........" + WATER + " turn=A place=0,0 fish=1,0 floes=1,0 rules=classic", "B has no penguins"),
        ("A11B1...../........" + WATER + " players=3 fish=1,1,0 floes=1,1,0", "C has no penguins and no score"),
        ("A11B1C11.../A11B11...." + WATER + " fish=1,1,1 floes=1,1,1", "the penguins number A 2, B 2, C 1"),
        (EIGHT.split()[0].replace("3", ".", 4) + SCORES, "there are scores but no penguins"),
        ("B to move\n" + WAITING, "line 1 was skipped as a title"),
        ("\n".join(" " * (n % 2) + row for n, row in enumerate(lines_of(SEVEN))), "the rows of eight are indented"),
    ],
)
def test_warnings_are_told(typed, note):
    (told,) = read_board(typed)[1]
    assert note in told


@pytest.mark.parametrize(
    "text", ["c3-f3", "C3-F3", "c3 f3", "c3f3", "c3–f3", " c3 — F3\n", "c3\tf3", "c3->f3", "c3-f3?!", "c3f3 !!"]
)
def test_moves_as_people_type_them(text):
    assert Move.parse(text) == Move("c3", "f3")


@pytest.mark.parametrize(
    "text", ["", "c", "c3-", "-c3", "c3--f3", "c9", "i3-c3", "c33", "c3 f3 g3", "3c", "c 3", "?", "c3?-f3"]
)
def test_what_is_no_move(text):
    with pytest.raises(NotationError, match="is not a move"):
        Move.parse(text)
