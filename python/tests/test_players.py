import copy
import pickle
import random

import pytest

from cutwork import InputError, TimeLimitError, hands

GAMES = [hands.Game(name) for name in ("doudizhu", "bigtwo", "tienlen", "paodekuai")]
GAMES += [hands.Game("guandan", level="7", notation="danzero")]
DOUDIZHU = GAMES[0]
HAND = "4467789TTJQQKAA2R"
HOUSE_RULES = """
format = 1
name = "house"
sides = "alone"
deck = { ranks = "3-A 2", hand = 8 }
plays = { single = { set = 1 }, pair = { set = 2 }, straight = { run = 1, length = [3, 7], ranks = "3-A" } }
table = { deal = [8, 8, 8], score = "cards-left" }
"""
HOUSE = hands.Game.from_rules(HOUSE_RULES)

every_game = pytest.mark.parametrize("game", GAMES, ids=repr)


@pytest.fixture(scope="module")
def house_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("players") / "house.player"
    HOUSE.train(path, 3000, seed=1)
    return path


@every_game
def test_advice_from_a_history_is_the_tables_and_covers_every_legal_move(game):
    table = game.table(seed=1)
    while not table.over:
        advice = table.advise()
        assert game.advise(table.hand(), table.history, shown=table.shown) == advice
        assert sorted(move[:2] for move in advice) == sorted(move[:2] for move in table.moves())
        assert all(0 <= move.win <= 1 for move in advice)
        table.play(advice[0])


def with_hidden_cards_moved(game, table, rng):
    """A table with the same past, where the other seats hold each other's cards. None if the rules object."""
    shown = list(table.shown)
    held = [table.hand(seat + 1) for seat in range(table.seats)]
    kept = [[] for _ in held]
    for seat, play in table.history:
        kept[seat - 1] += play.cards
    for card in kept[0]:
        if card in shown:
            shown.remove(card)
    for card in shown:
        kept[0].append(held[0].pop(held[0].index(card)))
    others = [seat for seat in range(table.seats) if seat + 1 != table.turn]
    hidden = [card for seat in others for card in held[seat]]
    rng.shuffle(hidden)
    for seat in others:
        held[seat] = [hidden.pop() for _ in held[seat]]
    try:
        twin = game.table([a + b for a, b in zip(kept, held, strict=True)], shown=table.shown)
        for turn in table.history:
            twin.play(turn)
    except InputError:
        return None
    return twin


@every_game
def test_changing_the_hidden_cards_never_changes_the_advice(game):
    rng, table, compared = random.Random(1), game.table(seed=2), 0
    while not table.over:
        if twin := with_hidden_cards_moved(game, table, rng):
            effort = int(compared % 8 == 1)
            assert twin.advise(effort=effort, threads=2) == table.advise(effort=effort, threads=1)
            assert twin.unseen() == table.unseen()
            compared += 1
        table.play(table.advise()[0])
    assert compared > 1


def test_a_history_may_be_told_in_any_form():
    advice = DOUDIZHU.advise(HAND, ["33", "pass"])
    play = DOUDIZHU.check("33").readings[0]
    for history in ("33 / pass", [["3", "3"], []], ([3, 3], ""), iter([play, "PASS"]), ["33 as pair:3", ()]):
        assert DOUDIZHU.advise(HAND, history) == advice
    numbers = [4, 4, 6, 7, 7, 8, 9, 10, 10, 11, 12, 12, 13, 14, 14, 17, 30]
    in_numbers = DOUDIZHU.advise(numbers, [play, []])
    assert [move.win for move in in_numbers] == [move.win for move in advice]
    assert (14, 14) in [move.cards for move in in_numbers]
    assert pickle.loads(pickle.dumps(advice)) == copy.deepcopy(advice) == advice
    aces = next(move for move in advice if move.rank == "A")
    assert [move.rank for move in DOUDIZHU.moves("KK22", beat=aces)] == ["2"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"history": ["55", "33"]}, 'play 2 of the history, "3 3" by seat 2'),
        ({"history": ["55", "Z"]}, "in play 2 of the history"),
        ({"history": ["55", None]}, "in play 2 of the history"),
        ({"history": {"33", "55"}}, "is not a history"),
        ({"history": DOUDIZHU.moves("33")[0]}, "is not a history"),
        ({"history": None}, "is not a history"),
        ({"history": iter(str, None)}, "more moves than a deal can"),
        ({"history": []}, "with 20 cards, but the hand has 17"),
        ({"shown": "3"}, "3 cards are shown"),
        ({"aim": "best"}, "the aim is"),
        ({"effort": -1}, "effort must be"),
        ({"threads": 0}, "threads must be"),
        ({"player": 3}, "must name a file"),
        ({"player": "no.player"}, "no.player"),
    ],
)
def test_bad_arguments_name_their_cause(arguments, cause):
    with pytest.raises(InputError, match=cause):
        DOUDIZHU.advise(HAND, **{"history": ["33"], **arguments})


def test_a_search_keeps_its_time_limit():
    with pytest.raises(TimeLimitError):
        DOUDIZHU.advise(HAND, ["33"], effort=1000, time_limit=0)


def test_a_strong_hand_is_rated_above_a_weak_one():
    assert 0 <= DOUDIZHU.strength("334456889TTJJQQK9") < 0.5 < DOUDIZHU.strength("TJQKKKAAAA2222BR") <= 1


def test_a_trained_player_beats_random_play_and_an_equal_wins_its_share(house_file):
    match = HOUSE.match(house_file, "random", 300)
    assert 1 / match.sides < match.wins_interval[0] < match.wins < match.wins_interval[1]
    assert match == HOUSE.match(hands.Player(house_file), "random", 300, threads=1)
    assert HOUSE.match(house_file, house_file, 30).wins == pytest.approx(1 / 3)
    with pytest.raises(InputError, match="nor one of built-in, greedy, random"):
        HOUSE.match("gredy", "random")
    with pytest.raises(InputError, match="two contestants"):
        HOUSE.match("greedy", "random", effort=(0, 0, 0))


def test_training_that_is_stopped_goes_on_to_the_same_player(house_file, tmp_path):
    path = tmp_path / "stopped.player"

    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(TimeLimitError, match="the same call goes on"):
        HOUSE.train(path, 3000, seed=1, time_limit=0)
    with pytest.raises(KeyboardInterrupt):
        HOUSE.train(path, 3000, seed=1, threads=1, progress=interrupt)
    with pytest.raises(InputError, match="of 3000 deals with seed 1"):
        HOUSE.train(path, 3000, seed=2)
    player = HOUSE.train(path, 3000, seed=1)
    assert (player.game, player.deals, player.seed) == ("house", 3000, 1)
    assert bytes(player) == path.read_bytes() == house_file.read_bytes()


def test_a_player_copies_and_pickles_without_its_file(house_file):
    player = hands.Player.from_bytes(house_file.read_bytes())
    twin = pickle.loads(pickle.dumps(player))
    assert twin == copy.copy(player) == copy.deepcopy(player) == hands.Player.load(house_file)
    table = HOUSE.table(seed=1)
    assert table.advise(player=twin) == table.advise(player=house_file)


def test_a_path_is_read_again_only_when_its_file_changes(house_file, tmp_path, monkeypatch):
    path, table = tmp_path / "changing.player", HOUSE.table(seed=1)
    HOUSE.train(path, 10)
    first = table.advise(player=path)
    with monkeypatch.context() as patch:
        patch.delattr(hands.Player, "_take")
        assert table.advise(player=path) == first
    path.write_bytes(house_file.read_bytes())
    assert table.advise(player=path) == table.advise(player=house_file) != first


def test_damaged_and_foreign_players_are_refused(house_file, tmp_path):
    whole = house_file.read_bytes()
    flipped = bytearray(whole)
    flipped[len(whole) // 2] ^= 1
    path = tmp_path / "damaged.player"
    for damaged in (whole[:-1], whole[:20], whole + b"\n", flipped, b"my notes"):
        path.write_bytes(damaged)
        with pytest.raises(InputError, match=r"damaged\.player.*is damaged"):
            HOUSE.strength("345", player=path)
        with pytest.raises(InputError, match="is damaged"):
            HOUSE.train(path, 10)
        assert path.read_bytes() == damaged
    with pytest.raises(InputError, match="trained for house"):
        DOUDIZHU.strength(HAND, player=house_file)
    with pytest.raises(InputError, match="not the same as these"):
        hands.Game.from_rules(HOUSE_RULES.replace("[3, 7]", "[4, 7]")).strength("345", player=house_file)
    with pytest.raises(InputError, match="no built-in player"):
        HOUSE.strength("345")
