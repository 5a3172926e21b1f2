"""Rebuilds the pictures in docs/images, by playing the simulator."""

from pathlib import Path

import pygame
from PIL import Image

from mastermind_hw.hal.board_file import load_board
from mastermind_hw.hal.buttons import Button
from mastermind_sim.face import Face
from mastermind_sim.table import Table, words_of

FOLDER = Path(__file__).parent.parent / "docs" / "images"
FACE = Face(load_board("matrix"))
FRAME_SECONDS = 0.2
GAME = "red red yellow yellow ok green cyan blue magenta ok red green yellow blue ok red green blue yellow ok"


def photograph(table: Table, row_pixels: int = 48, pressed: tuple[Button, ...] = ()) -> Image.Image:
    pygame.font.init()
    size = round(FACE.size[0] * row_pixels), round(FACE.size[1] * row_pixels)
    surface = pygame.Surface(size)
    FACE.draw(surface, table.pixels, words_of(table), pressed)
    return Image.frombytes("RGB", size, pygame.image.tobytes(surface, "RGB"))


def film_a_game() -> list[Image.Image]:
    table, frames = Table(secret="RGBY"), []

    def roll(count: int, *pressed: Button) -> None:
        for _ in range(count):
            table.wait(FRAME_SECONDS)
            frames.append(photograph(table, pressed=pressed))

    for button in map(Button, GAME.split()):
        table.switch(button, closed=True)
        roll(1, button)
        table.switch(button, closed=False)
        roll(4 if button is Button.OK else 1)
    roll(20)
    return frames


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    frames = film_a_game()
    palette = frames[-17].quantize(255)
    # It opens in mid-game, for the viewers that show only the first frame.
    first, *rest = (
        frame.quantize(palette=palette, dither=Image.Dither.NONE)
        for frame in frames[43:] + frames[:43]
    )
    first.save(
        FOLDER / "solo.gif",
        save_all=True,
        append_images=rest,
        duration=1000 * FRAME_SECONDS,
        loop=0,
    )


if __name__ == "__main__":
    main()
