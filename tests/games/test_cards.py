import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.cards import measure
from mastermind_hw import MastermindError
from mastermind_sim import Table
from playing import BOARDS, BUTTONS, NAMES, board_file, is_refused, next_card_press, rows_of, tap

TWO_PEOPLE, THREE_BOTS = ["yellow"], ["green", "cyan"]


def started(seed, seating=(), **options):
    table = Table(game="cards", seed=seed, **options)
    table.press(*seating, "ok")
    return table


def play_until(table, cue):
    for _ in range(3000):
        if cue in table.caption:
            return table
        table.press(*next_card_press(table))
    pytest.fail(f"never came to {cue!r}")


def picking(action, seating=THREE_BOTS):
    """A first turn in which the action has been picked."""
    for seed in range(200):
        table = started(seed, seating)
        table.press("ok", "hint")
        if f"play {action}" in table.caption:
            return table
    pytest.fail(f"no deal has {action}")


def hand_of(table):
    return [pegs for n in range(1, 7) if (pegs := table.row(n).pegs) != "...."]


def test_the_set_up_steps_seats_and_levels_and_needs_two_seats():
    table = Table(game="cards")
    assert [table.row(n).pegs for n in (1, 2, 3, 8)] == ["RRRR", "Y...", "....", "W..."]
    table.press("yellow", "hint", "hint")
    assert [table.row(n).pegs for n in (2, 8)] == ["YYYY", "WWW."]
    table.press("yellow")
    assert is_refused(table, "ok")


def test_a_whole_turn_on_the_lights():
    table = started(11, THREE_BOTS)
    assert rows_of(table) == [
        *["1 ..M. mmmm", "2 WYYW rrr.", "3 WRRW .yyy", "4 ..G. .g.g"],
        *["5 .... ....", "6 .... ....", "7 .... ..rr", "8 ...G ..rr"],
    ]
    open_dot = sum(table.pixels[31])
    assert is_refused(table, "blue")
    table.press("green", "ok")
    assert [table.row(n).pegs for n in (4, 5, 8)] == ["...G", "..G.", "...."]
    assert sum(table.pixels[31]) > 4 * open_dot
    table.press("green")
    assert "throw G3 away" in table.caption  # The spare one comes first.
    table.press("green")
    assert "throw G4 away" in table.caption
    table.press("green", "ok")
    assert len(hand_of(table)) == 4
    table.wait(1)
    assert "Yellow is a bot" in table.caption


def test_a_bots_move_lasts_a_second_and_a_press_only_skips_it():
    table = play_until(started(11, THREE_BOTS), "Yellow is a bot")
    table.wait(0.9)
    assert "Yellow is a bot" in table.caption
    table.wait(0.1)
    assert "Green is a bot" in table.caption
    table.press("ok", "ok")
    assert "draw a card" in table.caption


def test_between_two_people_the_hand_is_covered_until_its_owner_presses():
    table = started(2, TWO_PEOPLE)
    assert rows_of(table)[:3] == ["1 R... ....", "2 Y... ....", "3 .... ...."]
    assert is_refused(table, "yellow")
    assert is_refused(table, "ok")
    table.press("red")
    assert len(hand_of(table)) == 4
    table.press("back")
    assert "Press your colour" in table.caption


@pytest.mark.parametrize(("action", "cards"), [("DRAW +2", 6), ("SWAP", 5), ("ADVANCE", 4)])
def test_an_action_is_played_with_ok(action, cards):
    table = picking(action)
    code = table.row(1).keys
    table.press("ok")
    assert len(hand_of(table)) == cards
    assert (table.row(1).keys != code) == (action == "ADVANCE")


def test_holding_ok_discards_an_action_unplayed():
    table = picking("DRAW +2")
    table.hold("ok")
    assert (len(hand_of(table)), "turn is over" in table.caption) == (4, True)


def test_a_blocked_player_is_marked_and_passed_over():
    table = picking("BLOCK")
    table.press("ok")
    assert is_refused(table, "red")
    table.press("green", "ok")
    table.wait(1)
    assert table.row(3).keys == "...w"
    table.wait(1)
    assert "Cyan" in table.caption


def test_a_reboot_can_replace_any_choice_of_cards():
    table = picking("REBOOT")
    table.press("ok")

    def blinking():
        lit = table.pixels
        table.wait(0.7)
        return frozenset(
            n for n in range(6) if table.pixels[8 * n : 8 * n + 4] != lit[8 * n : 8 * n + 4]
        )

    luck, seen = Random(1), {blinking()}
    for _ in range(400):
        table.press(luck.choice(list(NAMES.values())))
        seen.add(blinking())
    assert len(seen) == 16


def test_a_break_lays_four_cards_beside_their_dots_and_stays_until_ok():
    table = play_until(started(5), "breaks Code")
    table.wait(20)
    for n in range(1, 5):
        card, dot = table.row(n)
        assert any(
            c != "." and d != "." and c in ("W", d.upper()) for c, d in zip(card, dot, strict=True)
        )
    assert len(hand_of(table)) == 4


def test_the_winner_may_pick_the_next_starter_among_the_last_placed():
    table = play_until(started(3, ["yellow", "green", "green"]), "another colour")
    last = [colour for row, colour in enumerate("RYG", start=1) if table.row(row).pegs[1] == "."]
    table.press(NAMES[last[-1]], "ok")
    assert table.caption.lower().startswith(NAMES[last[-1]])


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize(
    "seating",
    [[], [*TWO_PEOPLE, "hint"], ["green", "cyan", "cyan", "blue", "magenta", "hint", "hint"]],
)
def test_a_whole_game_is_played_from_the_caption_and_keeps_its_seats(board, seating):
    table = Table(board, "cards", seed=4)
    table.press(*seating)
    set_up = str(table)
    table.press("ok")
    play_until(table, "wins!")
    assert len({"".join(table.row(n)).upper() for n in range(1, 9)}) == 1
    table.press("ok")
    assert str(table) == set_up


def test_bots_alone_play_on_while_time_passes():
    table = started(1, ["red", "red"])
    table.wait(200)
    assert "breaks Code 1" in table.caption


RACE_ROW = re.compile(r"[1-6] (?:([RYGCBM])\1*)?\.* (?:[rygcbm]{1,2})?\.*w?")


@settings(max_examples=25)
@given(st.integers(0, 10**6), st.randoms(use_true_random=True))
def test_random_presses_never_show_a_covered_hand(seed, luck):
    """Red's and Yellow's hands may show only after their own button, and Green's never."""
    table, opened_by = started(seed, ["yellow", "green"]), None
    for _ in range(300):
        was_covered = "Press your colour" in table.caption
        button = luck.choice([name for name in BUTTONS if name != "menu"] + ["ok"] * 3)
        luck.choice([table.press, table.press, table.hold, lambda b: tap(table, b)])(button)
        table.wait(luck.choice([0.4, 0.4, 1.1]))
        caption, rows = table.caption, rows_of(table)
        if "breaks Code" in caption or "wins" in caption or "OK: start" in caption:
            opened_by = None
        elif all(map(RACE_ROW.fullmatch, rows[:6])) and rows[6] == "7 .... ....":
            opened_by = opened_by if "to block" in caption else None
            named = re.findall(r"[RYGCBM*][1-4*]", re.sub(r"Takes \S+|Throws \S+", "", caption))
            assert named == []
        else:
            opened_by = button if was_covered else opened_by
            assert opened_by in ("red", "yellow")
            assert rows[6][-1] == opened_by[0]  # The square of the hand on show.
            assert caption.lower().startswith((opened_by, "your turn is over"))


def test_a_cover_looks_the_same_whatever_the_hands():
    covers = {
        (tuple(t.pixels[:56]), t.caption) for t in (started(n, TWO_PEOPLE) for n in range(30))
    }
    assert len(covers) == 1


def test_it_is_left_out_on_a_board_that_is_too_small(tmp_path):
    small = board_file(tmp_path, "[size]\nrows = 6")
    table = Table(small)
    table.press("menu")
    assert table.row(5).pegs == "...."
    with pytest.raises(MastermindError, match="does not fit"):
        Table(small, "cards")


def test_the_levels_come_in_order_and_the_bot_beats_random_discards():
    novice, advanced, master = (measure(seats=2, level=level, games=40) for level in range(3))
    assert novice.turns_a_round < advanced.turns_a_round < master.turns_a_round
    assert advanced.wins_against_random >= 0.95
