"""Draws the board. It knows only the pixels and the words that it is given."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from math import floor

import pygame

from mastermind_hw.hal.board import Board
from mastermind_hw.hal.buttons import Button
from mastermind_hw.hal.picture import Rgb
from mastermind_hw.hal.ports import Words
from mastermind_hw.hal.render import Renderer
from mastermind_sim.paint import Paint, blend

TABLE, CASE, RIM, GROOVE = (17, 18, 23), (38, 40, 50), (66, 70, 86), (27, 28, 36)
INK, FAINT_INK, DISPLAY, DISPLAY_INK = (236, 238, 244), (150, 155, 172), (6, 8, 12), (175, 226, 255)
CAPS: dict[str, Rgb] = {
    "R": (232, 56, 56),
    "Y": (244, 206, 40),
    "G": (52, 192, 84),
    "C": (52, 208, 224),
    "B": (64, 104, 244),
    "M": (218, 70, 214),
    "": (92, 97, 116),
}
CONTROL_KEYS = {Button.OK: "Enter", Button.BACK: "Backspace", Button.HINT: "H", Button.MENU: "Esc"}
MONITOR_CURVE = 0.45  # An LED at a twentieth is plain to see; a monitor's pixel is not.
WHITE_GAIN = 2.0  # A white LED has three dies lit, and looks that much brighter.

# Lengths are in row heights.
MARGIN, KEY_PITCH, SIDE_WIDTH, SIDE_HEIGHT = 0.55, 0.62, 5.4, 7.6


class Face:
    def __init__(self, board: Board) -> None:
        self._shape = shape = board.shape
        usual = Renderer(board)
        self._leds, self._full_value = usual.layout.leds, 255 * usual.scale
        self._rows = shape.rows + shape.secret_row
        self._keys_x = MARGIN + 0.75 + shape.pegs
        self._side_x = self._keys_x + shape.pegs * KEY_PITCH + 0.55
        self.size = self._side_x + SIDE_WIDTH + MARGIN, max(self._rows, SIDE_HEIGHT) + 2 * MARGIN
        self._on_monitor = lru_cache(maxsize=1024)(self._monitor_colour)

    def button_at(self, point: tuple[int, int], window: tuple[int, int]) -> Button | None:
        x, y = Paint.place_of(point, window, self.size)
        for button in Button:
            left, top, width, height = self._box_of(button)
            if left <= x < left + width and top <= y < top + height:
                return button
        return None

    def entry_at(self, point: tuple[int, int], window: tuple[int, int], words: Words) -> str:
        """The colour of the named row there, such as a menu entry, if there is one."""
        x, y = Paint.place_of(point, window, self.size)
        row = floor(y - MARGIN)
        if MARGIN < x < self._keys_x and 0 <= row < len(words.row_names) and words.row_names[row]:
            return words.letters[self._leds[row * self._shape.columns + 1]]
        return ""

    def place_of(self, cell: int) -> tuple[float, float]:
        row, column = divmod(cell, self._shape.columns)
        key = column - self._shape.pegs
        x = MARGIN + 1.05 + column if key < 0 else self._keys_x + (key + 0.4) * KEY_PITCH
        return x, MARGIN + row + 0.5

    def centre_of(self, button: Button, window: tuple[int, int]) -> tuple[int, int]:
        left, top, width, height = self._box_of(button)
        return Paint.point_of((left + width / 2, top + height / 2), window, self.size)

    def draw(
        self,
        surface: pygame.Surface,
        pixels: Sequence[Rgb],
        words: Words,
        pressed: Collection[Button] = (),
        letters: bool = False,
    ) -> None:
        paint = Paint(surface, self.size)
        surface.fill(TABLE)
        width, height = self.size
        paint.box((0.12, 0.12, width - 0.24, height - 0.24), RIM, 0.42)
        paint.box((0.16, 0.16, width - 0.32, height - 0.32), CASE, 0.39)
        for row in range(self._rows):
            top = MARGIN + row
            paint.box((MARGIN + 0.5, top + 0.05, self._side_x - MARGIN - 0.9, 0.9), GROOVE, 0.45)
            number = str(row + 1) if row < self._shape.rows else "?"
            paint.text(number, (MARGIN + 0.15, top + 0.5), 0.3, FAINT_INK)
        self._draw_pegs(paint, pixels, words, letters)
        self._draw_side(paint, words.caption, pressed)

    def _draw_pegs(self, paint: Paint, pixels: Sequence[Rgb], words: Words, letters: bool) -> None:
        shape = self._shape
        pegs = [
            (led, self.place_of(cell), 0.35 if cell % shape.columns < shape.pegs else 0.2)
            for cell, led in enumerate(self._leds)
        ]
        for led, centre, radius in pegs:
            paint.glow(centre, radius, self._on_monitor(pixels[led]))
        for led, centre, radius in pegs:
            colour = self._on_monitor(pixels[led])
            paint.peg(centre, radius, colour)
            text = words.labels[led] if words.labels else ""
            text = text or (words.letters[led] if letters and words.letters else "")
            if text:
                is_bright = 2 * colour[0] + 5 * colour[1] + colour[2] > 480
                paint.text(text, centre, radius * 1.15, DISPLAY if is_bright else INK)
        for row, name in enumerate(words.row_names):
            if name:
                paint.tag(
                    name, (MARGIN + 0.55 + shape.pegs / 2, MARGIN + row + 0.5), 0.27, INK, DISPLAY
                )

    def _draw_side(self, paint: Paint, caption: str, pressed: Collection[Button]) -> None:
        left = self._side_x
        paint.text("M A S T E R M I N D", (left + SIDE_WIDTH / 2, MARGIN + 0.25), 0.36, FAINT_INK)
        paint.box((left, MARGIN + 0.65, SIDE_WIDTH, 2.2), RIM, 0.16)
        paint.box((left + 0.04, MARGIN + 0.69, SIDE_WIDTH - 0.08, 2.12), DISPLAY, 0.13)
        paint.paragraph(
            caption, (left + 0.22, MARGIN + 0.8, SIDE_WIDTH - 0.44, 1.9), 0.33, DISPLAY_INK
        )
        for number, button in enumerate(Button, start=1):
            x, y, width, height = self._box_of(button)
            cap = blend(CAPS[button.colour], INK, 0.4 * (button in pressed))
            middle, sunk = x + width / 2, 0.04 * (button in pressed)
            if button.colour:
                paint.button((middle, y + 0.52 + sunk), 0.48, cap)
                paint.text(button.colour, (middle, y + 0.52 + sunk), 0.42, DISPLAY)
                key = f"{button.colour} / {number}"
            else:
                paint.box((x + 0.06, y + 0.12, width - 0.12, 0.72), GROOVE, 0.2)
                paint.box((x + 0.06, y + 0.05 + sunk, width - 0.12, 0.72), cap, 0.2)
                paint.text(button.upper(), (middle, y + 0.42 + sunk), 0.29, INK)
                key = CONTROL_KEYS[button]
            paint.text(key, (middle, y + height - 0.2), 0.21, FAINT_INK)

    def _box_of(self, button: Button) -> tuple[float, float, float, float]:
        place = list(Button).index(button)
        if button.colour:
            line, column = divmod(place, 3)
            width = SIDE_WIDTH / 3
            return self._side_x + column * width, MARGIN + 3.15 + line * 1.55, width, 1.45
        return self._side_x + (place - 6) * SIDE_WIDTH / 4, MARGIN + 6.4, SIDE_WIDTH / 4, 1.25

    def _monitor_colour(self, pixel: Rgb) -> Rgb:
        strongest = max(pixel)
        if not strongest:
            return pixel
        light = strongest + WHITE_GAIN * min(pixel)
        shine = 255 * min(1.0, light / self._full_value) ** MONITOR_CURVE
        red, green, blue = (round(shine * (value / strongest) ** 0.6) for value in pixel)
        return red, green, blue
