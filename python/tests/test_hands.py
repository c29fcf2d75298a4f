import copy
import csv
import json
import multiprocessing
import pickle
from collections import UserDict
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from types import MappingProxyType
from xml.etree import ElementTree

import numpy as np
import pytest

from cutwork import InputError, hands

DOUDIZHU = hands.Game("doudizhu")
HOUSE_RULES = DOUDIZHU.rules.replace("length = [5, 12]", "length = [3, 12]")


def as_json(play):
    """Only for plays whose wild cards stand for a rank alone."""
    wilds = [{"card": card, "as": meaning} for card, meaning in play.wilds]
    return {"kind": play.kind, "cards": list(play.cards)} | ({"wilds": wilds} if wilds else {})


@pytest.mark.parametrize("name", sorted(hands.games().keys() - {"paodekuai"}))
def test_known_hands_get_their_answers_by_every_call(checkout, name):
    with (checkout / "tests/cases/hands" / f"{name}.tsv").open() as file:
        heading, *rows = csv.reader(file, delimiter="\t")
    costs = {item.removesuffix("=0"): 0 for item in heading[3].split()[2:]}
    games = {level: hands.Game(name, None if level == "-" else level) for level in {row[1] for row in rows}}
    assert rows
    for hand, level, fewest, cost in rows[:200]:
        game, cards = games[level], hand.split()
        split = game.split(cards)
        assert game.fewest(hand) == split.count == int(fewest), hand
        assert sorted(card for play in split.plays for card in play.cards) == sorted(cards)
        assert game.split(hand, costs=costs).cost == int(cost), hand
        if set(cards) <= set(game.cards):
            counts = [[cards.count(card) for card in game.cards]]
            assert game.fewest_batch(counts).tolist() == [int(fewest)], hand


@pytest.mark.parametrize(
    "hand",
    [
        "33344456BR",
        " 3, 3, 3, 4, 4, 4, 5, 6, b, r\n",
        list("33344456BR"),
        ["333 # the body", "444", "56", "BR"],
        np.array(list("33344456BR")),
        [3, 3, 3, 4, 4, 4, 5, 6, "B", "R"],
        [3, 3, 3, 4, 4, 4, 5, 6, 20, 30],
        np.array([3, 3, 3, 4, 4, 4, 5, 6, 20, 30], ">i2"),
        {"3h", "3s", "3c", "4h", "4s", "4c", "5d", "6d", "B", "R"},
    ],
)
def test_a_hand_reads_alike_in_every_form(hand):
    assert [play.kind for play in DOUDIZHU.split(hand).plays] == ["plane-singles", "rocket"]
    assert DOUDIZHU.fewest(item for item in hand) == 2


def test_the_empty_hand_takes_no_play():
    assert DOUDIZHU.fewest("") == DOUDIZHU.fewest([]) == DOUDIZHU.split("").count == 0
    assert DOUDIZHU.moves([]) == []


def test_integers_come_back_as_integers_and_an_empty_table_is_a_lead():
    assert [move.cards for move in DOUDIZHU.moves([3, 17, 17], beat=[14, 14])] == [(17, 17)]
    assert DOUDIZHU.moves([3, 17, 17], beat=[]) == DOUDIZHU.moves([3, 17, 17])


@pytest.mark.parametrize(
    ("name", "level", "notation", "hand", "beat"),
    [
        ("doudizhu", None, "default", "3333445567BR", "55"),
        ("douzero", None, "douzero", "3 3 10 10 10 X D", "4"),
        ("tichu", None, "bsw", "Ph S9 G9 R10 BB SD Hu Dr", "S2 G2"),
        ("guandan", "9", "danzero", "H9 S5 D5 C5 S6 D7 S8 SB HR", "S3 C3"),
    ],
)
def test_answers_are_the_commands(command, name, level, notation, hand, beat):
    game = hands.Game(name, level, notation=notation)
    flags = ["-g", name, "--notation", notation, "--format", "json", *(["--level", level] if level else [])]

    def ask(*arguments):
        return json.loads(command("hands", *arguments, *flags).stdout)

    split, theirs = game.split(hand, keep_bombs=True), ask("split", hand, "--keep-bombs")
    assert (split.count, split.cost, list(map(as_json, split.plays))) == (
        theirs["count"],
        theirs["cost"],
        theirs["plays"],
    )
    assert game.fewest(hand, keep_bombs=True) == split.count
    theirs = ask("split", hand, "--all")["splits"]
    assert [{"plays": list(map(as_json, split.plays))} for split in game.best_splits(hand)] == theirs
    theirs = ask("moves", hand, "--beat", beat)["moves"]
    assert theirs
    for move, their_move in zip(game.moves(hand, beat), theirs, strict=True):
        assert (as_json(move) | {"left": move.left}).items() <= their_move.items()
    assert game.check(beat).kinds == tuple(ask("check", beat)["kinds"])


def test_a_limit_on_best_splits_says_that_it_left_some_out():
    every = DOUDIZHU.best_splits("333579")
    assert (len(every), every.complete) == (3, True)
    assert DOUDIZHU.best_splits("333579", limit=2) == hands.BestSplits(every.splits[:2], False)


def test_costs_reach_the_moves():
    best = DOUDIZHU.moves("33335", costs={"bomb": 0, "single": 7})[0]
    assert best.cost + best.cost_left == DOUDIZHU.split("33335", costs={"bomb": 0, "single": 7}).cost == 7


def test_a_play_with_two_readings_must_be_named():
    tichu = hands.Game("tichu")
    with pytest.raises(InputError, match="straight"):
        tichu.moves("4h 5s 6h 7h 8h", beat="Ph 4s 5c 6d 7d")
    assert tichu.moves("4h 5s 6h 7h 8h", beat="Ph 4s 5c 6d 7d", beat_as="straight:7")
    assert not tichu.moves("4h 5s 6h 7h 8h", beat="Ph 4s 5c 6d 7d", beat_as="straight:8")


@pytest.mark.parametrize("notation", ["default", "bsw"])
def test_a_move_is_beaten_as_what_it_was_played_for(notation):
    tichu = hands.Game("tichu", notation=notation)
    straights = {move.rank: move for move in tichu.moves("Ph S4 S5 S6 S7") if move.kind == "straight"}
    hand = "S8 S7 S6 S5 " + ("G4" if notation == "bsw" else "H4")
    assert [move.rank for move in tichu.moves(hand, beat=straights["7"])] == ["8"]
    assert not tichu.moves(hand, beat=straights["8"])
    with pytest.raises(InputError, match="the card that it was played on"):
        tichu.moves(hand, beat=tichu.moves("Ph")[0])


@pytest.mark.parametrize("kind", [dict, MappingProxyType, UserDict])
def test_a_mapping_is_not_read_as_its_keys(kind):
    with pytest.raises(InputError, match="is not a hand"):
        DOUDIZHU.fewest(kind({"3": 3, "4": 2}))


def test_a_wild_card_in_a_play_of_one_suit_stands_for_a_card_with_that_suit():
    (play,) = hands.Game("guandan", "2").split("3s 4s 2h 6s 7s", keep_bombs=True).plays
    assert (play.rank, play.wilds) == ("7", (("2h", "5s"),))
    assert str(play) == "straight-flush 3s 4s 2h 6s 7s (2h as 5s)"


def test_check_is_false_with_a_reason_for_no_play():
    check = DOUDIZHU.check("34")
    assert (bool(check), check.legal, check.kinds) == (False, False, ())
    assert check.reason
    assert DOUDIZHU.check("333")


def test_judges_solve_and_verify():
    cases = "1\n2h 3h 4h 5h 6d 7s 8h 8d 8c 8s 9c Td Js\n"
    answer = hands.judge("nwerc", cases)
    assert answer.startswith("2\n")
    assert hands.verify("nwerc", cases, answer)
    wrong = hands.verify("nwerc", cases, answer.replace("Js", "Qs"))
    assert (wrong.accepted, bool(wrong)) == (False, False)
    assert "case 1" in wrong.reason
    assert hands.judge("noip", "1 2\n0 1\n0 2\n") == "1\n"


@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_games_work_in_other_processes_without_their_file(tmp_path, start):
    (tmp_path / "house.toml").write_text(HOUSE_RULES)
    house = hands.Game.load(tmp_path / "house.toml")
    (tmp_path / "house.toml").unlink()
    guandan = hands.Game("guandan", 9, notation="danzero")
    rows = np.ones((50_000, 15), np.uint8)
    expected = DOUDIZHU.fewest_batch(rows)
    with ProcessPoolExecutor(1, multiprocessing.get_context(start)) as pool:
        assert pool.submit(house.fewest, "345").result() == 1
        assert pool.submit(guandan.split, "H9 S5").result() == guandan.split("H9 S5")
        assert np.array_equal(pool.submit(DOUDIZHU.fewest_batch, rows).result(), expected)


def test_one_game_serves_many_threads():
    dealt = ["3333445567BR", "3456789TJQKA", "22BR"] * 100
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(DOUDIZHU.moves, dealt)) == list(map(DOUDIZHU.moves, dealt))


def test_a_game_equals_its_copies_and_says_what_it_is():
    game = hands.Game("guandan", level="10")
    assert game == copy.deepcopy(game) == pickle.loads(pickle.dumps(game)) != hands.Game("guandan", level="9")
    assert repr(game) == "Game('guandan', level='T')"
    assert (game.name, game.hand_size, game.copies, len(game.cards)) == ("guandan", 27, 2, 54)
    assert "rocket" in game.kinds
    assert repr(hands.Game.from_rules(HOUSE_RULES)) == "<Game 'doudizhu' with house rules>"


@pytest.mark.parametrize("notation", ["default", "danzero"])
def test_a_splits_picture_shows_each_card_wild_and_kind(notation):
    split = hands.Game("guandan", "9", notation=notation).split("H9 ST" if notation == "danzero" else "9h Ts")
    words = ElementTree.fromstring(split._repr_svg_()).itertext()
    assert sorted(words) == sorted(["10", "♠", "9", "♥", "=T", "pair"])


@pytest.mark.parametrize("hand", ["1h", "33333", "Ph", "3 4 ☃"])
def test_a_bad_hand_gets_the_commands_message(command, hand):
    with pytest.raises(InputError) as error:
        DOUDIZHU.fewest(hand)
    assert f"cutwork: {error.value}\n" == command("hands", "split", "-g", "doudizhu", hand).stderr


def test_arrange_keeps_bombs_and_locks():
    game = hands.Game("doudizhu")
    best = game.arrange("33334456789BR")
    assert (best.count, best.score, best.bombs) == (4, 0, 2)
    assert game.arrange("333345", bomb_worth=0).count == 1
    assert game.arrange([3, 3, 3, 3, 17]).plays[1].cards == (17,)
    straight = game.check("34567").readings[0]
    for lock in (["34567"], "34567", [straight], straight, [[3, 4, 5, 6, 7]]):
        assert straight in game.arrange("33334456789BR", lock=lock).plays
    options = game.arrangements("33334456789BR", 3, time_limit=60)
    assert options[0] == best
    assert [option.score for option in options] == [0, 0, 1]
    assert "<svg" in best._repr_svg_()
    for wrong in ({"lock": ["34"]}, {"lock": 3}, {"bomb_worth": -1}):
        with pytest.raises(InputError):
            game.arrange("3456", **wrong)


def test_check_says_whether_a_play_beats_another():
    game = hands.Game("doudizhu")
    assert game.check("44").beats is None
    assert game.check("44", beat="33")
    assert not game.check("33", beat=game.moves("44")[0])
    assert game.check("33", beat="pass").beats
    assert game.moves("334", beat="pass") == game.moves("334")


def test_a_batch_of_moves_holds_what_moves_gives():
    game = hands.Game("douzero")
    texts = [("33344456BR", ""), ("3", "4"), ("", ""), ("777888999TTT", "333444555666")]
    counts, beat = (
        np.array([[row[side].count(rank) for rank in game.ranks] for row in texts]) for side in (0, 1)
    )
    with pytest.raises(InputError, match=r"row 3: .* several readings"):
        game.moves_batch(counts, beat)
    readings = [-1, -1, -1, game.kinds.index("trio-run")], [0, 0, 0, game.ranks.index("6")]
    batch = game.moves_batch(counts, beat, beat_as=readings)
    assert batch.cards.dtype == np.uint8
    for row, (hand, table) in enumerate(texts):
        moves = game.moves(hand, table, beat_as="trio-run" if row == 3 else None)
        part = slice(*batch.offsets[row : row + 2])
        assert batch.cards[part].tolist() == [
            [move.cards.count(rank) for rank in game.ranks] for move in moves
        ]
        assert [game.kinds[kind] for kind in batch.kind[part]] == [move.kind for move in moves]
        assert [game.ranks[rank] for rank in batch.rank[part]] == [move.rank for move in moves]
        assert batch.left[part].tolist() == [move.left for move in moves]
    assert game.moves_batch(counts[:0]).cards.shape == (0, 15)
    with pytest.raises(InputError, match="a row for each"):
        game.moves_batch(counts, beat[:2])


def test_more_cards_than_a_hand_may_be_elsewhere():
    game = hands.Game("doudizhu")
    for played in ("3456789TJQ" * 4 + "K", list("3456789TJQ" * 4 + "K"), [*range(3, 13)] * 4 + [13]):
        assert game.odds(cards=13, without=played, holds="rocket").holding.deals == 1


def test_an_item_of_a_list_is_one_card():
    assert hands.Game("doudizhu").split(["4D"]).plays[0].cards == ("4d",)
