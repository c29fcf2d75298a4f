import copy
import pickle
import random
from collections import Counter

import numpy as np
import pytest
import rlcard

from cutwork import InputError, hands

GAMES = [
    hands.Game("doudizhu"),
    hands.Game("douzero", notation="douzero"),
    hands.Game("guandan", level="7"),
    hands.Game("guandan", level="2", notation="danzero"),
    hands.Game("bigtwo"),
    hands.Game("tienlen"),
    hands.Game("paodekuai"),
]
DOUDIZHU = GAMES[0]
DEAL = "333444555666777888BR / 345678999TTTJJJQQ / 9TJQQKKKKAAAA2222"
COPIERS = [copy.copy, copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))]

every_game = pytest.mark.parametrize("game", GAMES, ids=repr)


def state_of(table):
    held = [table.hand(seat) for seat in range(1, table.seats + 1)]
    return (
        held,
        table.shown,
        table.history,
        table.to_beat,
        table.turn,
        table.over,
        table.scores,
        table.moves(),
    )


def test_whole_deals_are_as_in_rlcards_environment():
    game, theirs, rng = hands.Game("doudizhu", notation="rlcard"), rlcard.make("doudizhu"), random.Random(1)
    for seed in range(80):
        theirs.seed(seed)
        state, seat = theirs.reset()
        dealt = [player.initial_hand for player in theirs.game.players]
        table = game.table(dealt, shown=state["raw_obs"]["seen_cards"])
        while not theirs.is_over():
            seen, legal = state["raw_obs"], sorted(state["raw_legal_actions"])
            ours = ["".join(sorted(move.cards, key=game.ranks.index)) or "pass" for move in table.moves()]
            assert (table.turn, table.over, sorted(ours)) == (seat + 1, False, legal), (seed, seen)
            assert "".join(table.hand()) == seen["current_hand"]
            assert "".join(table.unseen()) == seen["others_hand"]
            action = rng.choice(legal)
            table.play(action)
            state, seat = theirs.step(action, raw_action=True)
        assert table.over
        assert [score > 0 for score in table.scores] == [payoff > 0 for payoff in theirs.get_payoffs()]


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("pass", "cannot pass"),
        ("99", "has no 9"),
        ("34", 'seat 1 cannot play "3 4"'),
        ("333 as pair:3", "cannot be read as"),
        (None, "is not a hand"),
        (3, "is not a hand"),
        ([["3"]], "is not a card"),
    ],
)
def test_an_illegal_move_says_why_and_changes_nothing(move, cause):
    table = DOUDIZHU.table(DEAL)
    before = state_of(table)
    with pytest.raises(InputError, match=cause):
        table.play(move)
    assert state_of(table) == before


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: DOUDIZHU.table(1), "must be text or a list of hands"),
        (lambda: DOUDIZHU.table(DEAL, seed=1), "not both"),
        (lambda: DOUDIZHU.table(shown="345"), "goes with hands"),
        (lambda: DOUDIZHU.table("3 / 4 / 5"), "is dealt 20"),
        (lambda: DOUDIZHU.table(DEAL).hand(0), "from 1 to 3"),
        (lambda: DOUDIZHU.table(DEAL).undo(), "no move to take back"),
        (lambda: hands.Game("tichu").table(), "tichu"),
        (lambda: hands.Game("bigtwo", notation="rlcard").table(), "suits that matter"),
        (lambda: hands.Game("doudizhu", notation="danzero").table(), "has no suits"),
        (lambda: DOUDIZHU.tables(0), "count must be"),
        (lambda: DOUDIZHU.tables(2).step([0]), "2 tables, but 1"),
        (lambda: DOUDIZHU.tables(2).step([0.0, 0.0]), "must be 2 integers"),
        (lambda: DOUDIZHU.tables(2).step(np.zeros((2, 1), int)), "must be 2 integers"),
        (lambda: DOUDIZHU.tables(2).step(np.ma.array([0, 0], mask=[0, 1])), "masked"),
    ],
)
def test_bad_arguments_name_their_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_a_move_may_be_told_in_any_form():
    table = DOUDIZHU.table(DEAL)
    table.play("33")
    turn = table.history[0]
    move = next(move for move in DOUDIZHU.table(DEAL).moves() if move.cards == ("3", "3"))
    in_numbers = DOUDIZHU.check([3, 3]).readings[0]
    for told in ("3 3 as pair:3", ["3", "3"], (3, 3), np.array([3, 3]), turn, turn.play, move, in_numbers):
        table.undo()
        table.play(told)
        assert table.history == [turn] == [table.to_beat]
    for told in ("pass", "", [], table.moves()[-1]):
        table.play(told)
        assert table.history[-1] == (2, ("pass", (), None, ()))
        table.undo()


@pytest.mark.parametrize("copier", COPIERS)
def test_a_table_of_douzeros_integers_answers_in_them(copier):
    deck = sorted([*range(3, 15), 17] * 4 + [20, 30])
    table = copier(DOUDIZHU.table([deck[34:], deck[:17], deck[17:34]], shown=[17, 20, 30]))
    table.play([17, 17])
    assert (table.hand(), table.shown, table.to_beat.play.rank) == (deck[:17], [17, 20, 30], 17)


@every_game
def test_copies_and_pickles_of_a_table_go_on_by_themselves(game):
    rng = random.Random(1)
    for seed in range(6):
        table = game.table(seed=seed)
        while not table.over:
            before, move, twin = state_of(table), rng.choice(table.moves()), rng.choice(COPIERS)(table)
            table.play(move)
            assert state_of(twin) == before
            twin.play(move)
            assert state_of(twin) == state_of(table)
        assert sum(table.scores) == 0 != table.scores[0]
        twin = COPIERS[-1](table)
        for _ in table.history:
            twin.undo()
        assert state_of(twin) == state_of(game.table(seed=seed))


def counts_of(game, cards, width):
    """A row as wide as a batch's: by the game's cards, or by its ranks."""
    held = Counter(cards)
    return [held[column] for column in (game.ranks if width == len(game.ranks) else game.cards)]


@every_game
def test_a_batch_agrees_with_a_single_table_and_observes_only_what_the_seat_knows(game):
    """Each column is worked out from the seat's own hand and the public moves, so no hidden card moves it."""
    rng = random.Random(2)
    for seed in range(3):
        table, tables, done = game.table(seed=seed), game.tables(1, seed=seed), [False]
        deck = Counter(table.unseen() + table.hand())
        dealt = [len(table.hand(seat + 1)) for seat in range(table.seats)]
        while not done[0]:
            batch, moves, (row,) = tables.moves(), table.moves(), tables.observe().tolist()
            width = batch.cards.shape[1]
            assert tables.turns.tolist() == [table.turn]
            assert batch.cards.tolist() == [counts_of(game, move.cards, width) for move in moves]
            assert [[*game.kinds, "pass"][kind] for kind in batch.kind] == [move.kind for move in moves]
            assert batch.left.tolist() == [move.left for move in moves]

            played = [[] for _ in dealt]
            for seat, play in table.history:
                played[seat - 1] += play.cards
            around = [(table.turn - 1 + step) % table.seats for step in range(table.seats)]
            owner, beat = table.to_beat or (0, None)
            unseen = deck - Counter(card for cards in [table.hand(), *played] for card in cards)
            piles = [
                table.hand(),
                unseen,
                beat.cards if beat else (),
                Counter(table.shown) - Counter(played[0]),
            ]
            known = [
                n
                for cards in piles + [played[seat] for seat in around]
                for n in counts_of(game, cards, width)
            ]
            known += [dealt[seat] - len(played[seat]) for seat in around]
            assert row[: len(known)] == known
            reading = [game.kinds.index(beat.kind) + 1, game.ranks.index(beat.rank) + 1] if beat else [0, 0]
            assert row[len(known) + table.seats :][:4] == [table.turn, owner, *reading]

            choice = rng.randrange(len(moves))
            table.play(moves[choice])
            scores, done = tables.step([choice])
            assert (scores.tolist(), done.tolist()) == ([table.scores], [table.over])


def random_steps(tables, steps):
    rng, seen = np.random.default_rng(1), []
    for _ in range(steps):
        rows, moves = tables.observe(), tables.moves()
        seen += [rows, *moves, *tables.step(rng.integers(np.diff(moves.offsets)))]
    return [array.tobytes() for array in seen]


def test_a_batch_has_the_moves_of_moves_batch_and_then_a_pass():
    tables = DOUDIZHU.tables(300, seed=1)
    for _ in range(20):
        random_steps(tables, 4)
        rows, ours = tables.observe(), tables.moves()
        held, beat = rows[:, :15], rows[:, 30:45]
        theirs, plays = DOUDIZHU.moves_batch(held, beat), ours.kind >= 0
        assert np.array_equal(np.diff(ours.offsets), np.diff(theirs.offsets) + beat.any(axis=1))
        assert all(np.array_equal(a[plays], b) for a, b in zip(ours[1:], theirs[1:], strict=True))
        assert not ours.cards[~plays].any()


def test_a_batch_is_the_same_on_any_threads_and_after_a_bad_choice():
    one, many = (DOUDIZHU.tables(300, seed=1, threads=threads) for threads in (1, 3))
    with pytest.raises(InputError, match="table 299 has moves 0 to"):
        many.step([0] * 299 + [-1])
    assert random_steps(one, 80) == random_steps(many, 80)


@every_game
@pytest.mark.parametrize("copier", COPIERS)
def test_copies_and_pickles_of_a_batch_go_on_by_themselves(game, copier):
    tables = game.tables(5)
    random_steps(tables, 150)
    twin = copier(tables)
    assert random_steps(tables, 150) == random_steps(twin, 150)
