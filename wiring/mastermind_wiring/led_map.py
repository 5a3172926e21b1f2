"""Which LED of the chain sits behind each peg, and which way the data runs."""

from mastermind_hw.hal.board import Board
from mastermind_hw.hal.layout import layout_of
from mastermind_wiring.sheet import A4, FAINT, PAPER, Sheet

FIRST, CODE_PEG, KEY_PEG, ARROW = "#8fe3a1", "#fdf3cf", "#e8eaf1", "#128a36"


def led_map(board: Board, name: str) -> Sheet:
    sheet, shape, (leds, length) = Sheet(A4), board.shape, layout_of(board)
    sheet.box((0, 0), A4, PAPER, None)
    sheet.heading("LED map", name)
    rows = shape.rows + shape.secret_row
    pitch = min(21.0, 172 / shape.columns, 220 / rows)
    left, top = 26 + pitch / 2, 32 + pitch / 2
    for half, title in enumerate(("Code pegs", "Key pegs")):
        middle = left + pitch * (half * shape.pegs + (shape.pegs - 1) / 2)
        sheet.text((middle, 27), title, 11, "middle", bold=True)
    for row in range(rows):
        label = f"Row {row + 1}" if row < shape.rows else "Secret"
        sheet.text((12, top + row * pitch), label, 9, colour=FAINT)

    places = {led: complex(*divmod(cell, shape.columns)[::-1]) for cell, led in enumerate(leds)}
    for led, place in places.items():
        centre = complex(left, top) + place * pitch
        is_key = place.real >= shape.pegs
        fill = FIRST if led == min(leds) else KEY_PEG if is_key else CODE_PEG
        sheet.circle((centre.real, centre.imag), pitch * (0.52 if is_key else 0.64), fill)
        sheet.text(
            (centre.real, centre.imag), str(led), 10, "middle", bold=True, most_width=pitch * 0.46
        )
        if abs(step := places.get(led + 1, place) - place) == 1:
            start, end = (centre + step * pitch * share for share in (0.36, 0.64))
            sheet.arrow((start.real, start.imag), (end.real, end.imag), ARROW)

    notes = [
        "Seen from the front, as the players see it. The data enters at LED 0 (DIN).",
        "Where the arrows stop, the chain goes on at the next number.",
        f"The chain has {length} LEDs"
        + f", of which {length - len(leds)} stay dark" * (length > len(leds))
        + ".",
        "If yours runs another way, leave it: mastermind setup finds that out.",
    ]
    for number, note in enumerate(notes):
        sheet.text((12, top + rows * pitch + 5.5 * number), note, 10)
    return sheet
