"""The faults of a board that no single value shows."""

from mastermind_hw.engine.errors import BadInputError, quoted
from mastermind_hw.hal import pins
from mastermind_hw.hal.board import Board
from mastermind_hw.hal.layout import grid_of, layout_of

LEAST_MILLIAMPS_PER_LED = 2  # One to idle, and one to be seen.


def check_board(board: Board) -> None:
    _check_chain(board)
    _check_layout(board)
    _check_buttons(board)
    for button, colour in zip(board.button_pins, board.peg_colours.values(), strict=False):
        if not any(colour):
            raise BadInputError(f"palette.{button} is black, which cannot be seen. Brighten it.")


def reserved_pins(board: Board) -> dict[int, str]:
    """The pins that no button may use, each with the reason."""
    reserved = dict.fromkeys(pins.ID_PINS, "is kept for a HAT's ID chip")
    if board.uses_spi:
        reserved |= dict.fromkeys(pins.SPI_PINS, "belongs to the LEDs' SPI bus")
    if board.display.kind != "none":
        reason = 'belongs to the display\'s I2C bus unless display.kind = "none"'
        reserved |= dict.fromkeys(pins.I2C_PINS, reason)
    return reserved | {board.leds.gpio: "drives the LEDs"}


def _check_chain(board: Board) -> None:
    leds = board.leds
    if sorted(leds.order) not in (sorted("RGB"), sorted("RGBW")):
        raise BadInputError(
            f'leds.order is {quoted(leds.order)}. Use each of RGB or RGBW once, as in "GRB".'
        )
    if not board.uses_spi and leds.gpio not in pins.PWM_DATA:
        header = f', or "BOARD{leds.gpio}" for that header pin' if leds.gpio == 19 else ""
        raise BadInputError(
            f"leds.gpio is GPIO {leds.gpio}, which cannot drive LEDs. "
            f"Use 10 (SPI), 12 or 18 (PWM){header}."
        )
    if leds.driver.startswith("spidev") and not board.uses_spi:
        raise BadInputError(
            f'leds.driver "{leds.driver}" needs leds.gpio = 10. Move the wire, or use "auto".'
        )


def _check_layout(board: Board) -> None:
    shape = board.shape
    if board.leds.map:
        wanted = [shape.columns] * shape.rows + [shape.pegs] * shape.secret_row
        if [len(row) for row in board.leds.map] != wanted:
            secret = f", and then {shape.pegs} for the secret" * shape.secret_row
            raise BadInputError(
                f"leds.map does not match the size. "
                f"Give {shape.rows} rows of {shape.columns} LED numbers{secret}."
            )
    else:
        width, height = grid_of(board)
        if width < shape.columns or height < shape.rows + shape.secret_row:
            raise BadInputError(
                f"leds.panel is too small for the size. "
                f"It must be at least [{shape.columns}, {shape.rows + shape.secret_row}]."
            )
    leds, length = layout_of(board)
    if len(set(leds)) < len(leds):
        twice = next(led for led in leds if leds.count(led) > 1)
        raise BadInputError(f"leds.map uses LED {twice} twice. Give each peg an LED of its own.")
    if board.leds.max_milliamps < (least := LEAST_MILLIAMPS_PER_LED * length):
        raise BadInputError(
            f"leds.max_milliamps is {board.leds.max_milliamps}, too little to light "
            f"{length} LEDs. Use {least} or more."
        )


def _check_buttons(board: Board) -> None:
    taken = reserved_pins(board)
    unwise = {*taken, *board.button_pins.values(), *pins.SERIAL_PINS, *pins.SPI_PINS}
    free = next(gpio for gpio in (17, 25, 4, *range(27, 1, -1)) if gpio not in unwise)
    for button, gpio in board.button_pins.items():
        if gpio in taken:
            raise BadInputError(
                f"buttons.{button} uses GPIO {gpio}, which {taken[gpio]}. Try {free}."
            )
        taken[gpio] = f"buttons.{button} uses too"
