"""Boards that are smaller than the box's: dealing, typing and drawing them."""

import itertools
import pickle
import re
from collections import Counter
from xml.etree import ElementTree

import pytest
import referee
from click.testing import CliRunner

import fishcore
from fishcore import ArgumentError, FishcoreError, Position, deal
from fishcore._cli import main
from fishcore._game.notation import read_board

SIZES = [size for size in itertools.product(range(1, 9), repeat=2) if size[0] * size[1] > 2]
SMALL = deal(seed=1, size=(5, 6), penguins=3)
ROWS = [row[:6] for row in str(SMALL).split("/")[:5]]


def grid_of(position):
    rows, columns = position.size
    return [re.findall("[A-D]?.", row)[:columns] for row in str(position).split()[0].split("/")[:rows]]


@pytest.mark.parametrize(
    ("options", "text"),
    [
        (
            {"size": (5, 6), "penguins": 3},
            "111111../221223../312232../111232../112113../......../......../........"
            " turn=A place=3,3 fish=0,0 floes=0,0 rules=classic size=5x6",
        ),
        (
            {"size": (4, 5), "penguins": 2, "holes": 3, "even": True},
            "22311.../11.2..../1.123.../11321.../......../......../......../........"
            " turn=A place=2,2 fish=0,0 floes=0,0 rules=classic size=4x5",
        ),
    ],
)
def test_a_seed_gives_the_same_small_board_for_ever(options, text):
    assert str(deal(seed=1, **options)) == text


@pytest.mark.parametrize(
    ("options", "mix"),
    [
        ({"size": (5, 6)}, (15, 10, 5)),
        ({"size": (5, 5)}, (13, 8, 4)),
        ({"size": (8, 8)}, (32, 21, 11)),
        ({"size": (6, 5), "holes": 6}, (12, 8, 4)),
        ({"holes": 12}, (24, 16, 8)),
    ],
)
def test_the_fish_keep_the_proportions_of_the_box(options, mix):
    assert Counter(deal(seed=3, **options).ice.values()) == dict(enumerate(mix, 1))


def test_every_size_can_be_dealt_evenly_with_any_holes():
    for rows, columns in SIZES:
        for holes in range(rows * columns - 2):
            position = deal(seed=holes, size=(rows, columns), penguins=1, holes=holes, even=True)
            ice = referee.read(str(position).split(" size")[0]).ice
            threes = {place for place, fish in ice.items() if fish == 3}
            assert len(ice) == rows * columns - holes and position.size == (rows, columns)
            assert not any(threes.intersection(referee.neighbours(place)) for place in threes)
            for pair in range(4):
                fish = [fish for (row, _), fish in ice.items() if row // 2 == pair]
                assert abs(sum(fish) - len(fish) * sum(ice.values()) / len(ice)) <= 1 + 1e-9


def test_holes_fall_anywhere():
    assert {cell for seed in range(40) for cell in deal(size=(2, 3), penguins=1, holes=3, seed=seed).ice} == {
        column + row for column in "abc" for row in "12"
    }


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": (9, 6)}, "size's rows must be from 1 to 8, not 9"),
        ({"size": (5, 0)}, "size's columns must be from 1 to 8, not 0"),
        ({"size": 5}, "size must be rows and columns"),
        ({"size": "56"}, "size must be rows and columns"),
        ({"size": (3, 4)}, "8 penguins need one each, but this board has 6;"),
        ({"holes": 64}, "too few one-fish floes"),
        ({"holes": -1}, "holes must be from 0"),
        ({"penguins": 5}, "penguins must be from 1 to 4"),
        ({"size": (5, 6), "first_row": 7}, "first_row does not apply"),
        ({"size": (5, 6), "rules": "sc2023"}, "sc2023 has a board of its own"),
    ],
)
def test_what_cannot_be_dealt_is_refused(options, message):
    with pytest.raises(ArgumentError, match=message):
        deal(**options)


def test_the_size_lasts_for_the_whole_game():
    record = fishcore.Record(SMALL)
    while not (position := record.position).is_over:
        for twin in Position.parse(str(position)), pickle.loads(pickle.dumps(position)):
            assert (twin, twin.size, str(twin)) == (position, (5, 6), str(position))
        assert read_board(str(position))[1] == []
        record.play(position.legal_moves()[-1])
    assert fishcore.Record.parse(str(record)).position.size == (5, 6)


def test_a_small_board_equals_the_same_one_padded_by_hand():
    padded = Position.parse(str(SMALL).removesuffix(" size=5x6"))
    assert padded == SMALL and hash(padded) == hash(SMALL) and padded.size == (8, 8)


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_every_size_can_be_typed_as_it_is(size):
    position = deal(seed=5, size=size, penguins=1)
    position = position.play(position.legal_moves()[0])
    grid, fields = grid_of(position), str(position).split(" ", 1)[1]
    forms = [
        position.diagram(),
        "/".join(map("".join, grid)) + " " + fields,
        "Our game\n" + "\n".join(" " * (row % 2) + " ".join(cells) for row, cells in enumerate(grid)) + "\n" + fields,
        fields.upper() + "\r\n" + "\r\n".join(map(";".join, grid)),
        f"Padded\n{position}",
    ]
    for typed in forms:
        assert str(Position.parse(typed)) == str(position), typed
    assert len(position.diagram().splitlines()) == size[0] + 3 and read_board(str(position))[1] == []
    fish, owners = (array[: size[0], : size[1]] for array in position.to_arrays())
    assert str(Position.from_arrays(fish, owners, turn=1, in_hand=[0, 1], size=size)) == str(position)


@pytest.mark.parametrize("field", ["size=5x6", "Size: 5 x 6", "size=5×6", "size=5,6"])
def test_forms_of_the_field(field):
    assert str(Position.parse("\n".join([field, *ROWS, "place=3,3"]))) == str(SMALL)


@pytest.mark.parametrize(
    ("rows", "field", "message"),
    [
        (ROWS, "", "a board has 8 rows, not 5: .* as in size=5x6"),
        (ROWS[1:], "size=5x6", "size 5x6 has 5 rows, not 4"),
        ([*ROWS, ROWS[0]], "size=5x6", "line 6, column 1: a board of size 5x6 has 5 rows, not 6"),
        ([*ROWS[:4], "11111"], "size=5x6", "line 5, column 5: row 5 has 5 cells, not 6"),
        (["1 1 2 1"], "size=1x3", "row 1 has 4 cells, not 3"),
        (ROWS, "size=6x5", "has 6 rows, not 5"),
        (ROWS, "size=5x9", "line 6, column 1: size's columns must be from 1 to 8"),
        (ROWS, "size=5", "size cannot be '5': it is rows and columns"),
        (str(SMALL).split()[0].split("/"), "size=5x5", "line 1, column 6: f1 lies outside a board of size 5x5"),
        ([" " * (1 - n % 2) + row for n, row in enumerate(ROWS)], "size=5x6", "the indentation shows another grid"),
    ],
)
def test_a_slip_in_a_small_board_is_refused(rows, field, message):
    with pytest.raises(FishcoreError, match=message):
        Position.parse("\n".join([*rows, field]))


def test_the_picture_fits_the_board():
    picture = ElementTree.fromstring(SMALL._repr_svg_())
    shapes = Counter(use.get("href") for use in picture.iterfind(".//{*}use[@x]"))
    assert (shapes["#fc-floe"], shapes["#fc-hex"]) == (30, 0)
    assert (picture.get("width"), picture.get("height")) == ("420", "378")


def test_the_command_deals_and_refuses():
    def run(*flags):
        return CliRunner().invoke(main, ["deal", "--seed", "1", *flags])

    assert run("--size", "5x6", "--penguins", "3").output == f"{SMALL}\n"
    assert run("--holes", "4").output == f"{deal(seed=1, holes=4)}\n"
    for size, message in [("9x9", "from 1 to 8"), ("5", "such as 5x6"), ("2x2", "too few one-fish floes")]:
        result = run("--size", size)
        assert result.exit_code == 2 and message in result.output
