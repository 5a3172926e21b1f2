from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from mastermind_sim import Table

bounces = st.lists(st.floats(0.00002, 0.005), max_size=12, unique=True).map(
    lambda times: sorted(times)[: len(times) // 2 * 2]
)


def move(table, button, closed, bounce_times, lasting):
    for number, (start, end) in enumerate(pairwise([0, *bounce_times, lasting])):
        table.switch(button, closed == (number % 2 == 0))
        table.wait(end - start)


@given(bounces, bounces, st.sampled_from([0.03, 0.0625, 0.09]))
def test_bouncing_taps_at_eight_a_second_count_once_each(closing, opening, tap_seconds):
    table = Table(seed=0)
    for _ in range(3):
        move(table, "red", True, closing, tap_seconds)
        move(table, "red", False, opening, 0.125 - tap_seconds)
    assert table.row(1).pegs == "RRR."


@given(st.floats(0.000001, 0.000199))
def test_a_spike_is_no_press(seconds):
    table = Table(seed=0)
    move(table, "red", True, [], seconds)
    move(table, "red", False, [], 1)
    assert table.row(1).pegs == "...."


def test_a_press_acts_as_the_switch_closes(mastermind_table):
    move(mastermind_table, "red", True, [], 0.0003)
    assert mastermind_table.row(1).pegs == "R..."


def test_a_hold_fires_after_half_a_second_even_through_chatter(mastermind_table):
    mastermind_table.press("red", "red", "red")
    move(mastermind_table, "back", True, [0.2, 0.201], 0.49)
    assert mastermind_table.row(1).pegs == "RR.."
    mastermind_table.wait(0.02)
    assert mastermind_table.row(1).pegs == "...."


def test_a_release_just_short_of_half_a_second_is_no_hold(mastermind_table):
    mastermind_table.press("red", "red", "red")
    move(mastermind_table, "back", True, [], 0.495)
    move(mastermind_table, "back", False, [], 1)
    assert mastermind_table.row(1).pegs == "RR.."


def test_a_stuck_button_blocks_no_other(mastermind_table):
    mastermind_table.switch("back", closed=True)
    mastermind_table.press("red", "green")
    mastermind_table.wait(5)
    mastermind_table.press("blue")
    assert mastermind_table.row(1).pegs == "RGB."
