import pickle

import pytest

import cutwork
from cutwork.hands import Game

DOUDIZHU = Game("doudizhu")


def test_hands_may_be_one_text_or_a_list_in_any_form():
    solution = DOUDIZHU.solve("3455KK / 345522", all=True)
    assert solution
    assert {move.cards for move in solution.moves} == {("4",), ("5",)}
    assert DOUDIZHU.solve(["3455KK", list("345522")], all=True) == solution
    assert DOUDIZHU.solve([[3, 13, 13, 17], [4, 14, 14]]).moves[0].cards == (3,)
    assert pickle.loads(pickle.dumps(solution)) == solution


def test_a_loss_is_false_and_has_no_moves():
    solution = DOUDIZHU.solve("33339 / 44445", line=True)
    assert (bool(solution), solution.moves, repr(solution)) == (False, (), "<Solution: loses>")
    assert solution.line[-1].seat == 2


def test_a_pass_is_a_play_with_no_cards():
    (king,) = DOUDIZHU.check("K").readings
    for beat in ("K", king):
        solution = DOUDIZHU.solve("559TJQK2 / 344TJQKAA / 6", beat, turn=2, by=1, all=True, line=True)
        assert [(move.kind, move.cards, move.rank) for move in solution.moves] == [("pass", (), None)]
        assert str(solution).startswith("wins with pass\nseat 2: pass\n")


def test_after_takes_text_or_the_plays_of_a_line():
    whole = DOUDIZHU.solve("3455KK / 345522", line=True)
    rest = DOUDIZHU.solve("3455KK / 345522", after=[turn.play for turn in whole.line[:3]], line=True)
    assert (rest.turn, rest.wins, rest.approximate_line, len(rest.line)) == (
        2,
        False,
        False,
        len(whole.line) - 3,
    )
    assert DOUDIZHU.solve("3KK2 / 4AA", after="3 / pass / KK").moves[0].cards == ("A", "A")


def test_sides_and_passes_change_the_winner():
    assert not DOUDIZHU.solve("34 / 56 / A")
    assert DOUDIZHU.solve("34 / 56 / A", sides="ABA")
    assert Game("guandan", "2").solve("3s 4s / 5s 6s / As / 7s 8s")
    assert not Game("guandan", "2").solve("3s 4s / 5s 6s / As / 7s 8s", sides="alone")
    tienlen = Game("tienlen")
    assert not tienlen.solve("5s 3s / As / 4h 4d", "4s")
    assert tienlen.solve("5s 3s / As / 4h 4d", "4s", passed=[2])


@pytest.mark.parametrize(
    ("hands", "options", "cause"),
    [
        ("34", {}, "2 to 4 hands"),
        (5, {}, "a list of hands"),
        (["34", ""], {}, "seat 2 is empty"),
        ("333 / 33", {}, "more cards than the deck has"),
        ("3 / 4", {"turn": 3}, "turn must be a seat"),
        ("3 / 4", {"by": 2}, "by goes with beat"),
        ("35 / 4", {"after": "6"}, "it has no 6"),
        ("35 / 4", {"after": 6}, "a list of moves"),
        ("3 / 4", {"passed": 2}, "a list of seats"),
    ],
)
def test_a_wrong_question_is_refused(hands, options, cause):
    with pytest.raises(cutwork.InputError, match=cause):
        DOUDIZHU.solve(hands, **options)


def test_a_move_needs_its_suit_where_that_leaves_a_choice():
    bigtwo = Game("bigtwo")
    with pytest.raises(cutwork.InputError, match="whether it is 5d or 5s"):
        bigtwo.solve("5d 5s / 5h", after="5")
    with pytest.raises(cutwork.InputError, match="no further 5"):
        bigtwo.solve("5d 5s 9c / 5h", after="5 5 5")
    assert bigtwo.solve("5d 5s / 5h", after="5d").wins
    assert not bigtwo.solve("5d 5s / 5h", after="5s").wins
    assert not bigtwo.solve("5s 9c / 5h", after="5").wins
    assert not bigtwo.solve("5d 5s 9c / 5h", after="5 5").wins


def test_limits_raise_and_never_guess():
    with pytest.raises(cutwork.TimeLimitError):
        DOUDIZHU.solve("34 / 56", time_limit=1e-9)
    with pytest.raises(cutwork.MemoryLimitError):
        DOUDIZHU.solve("34 / 56", memory_limit=100)
