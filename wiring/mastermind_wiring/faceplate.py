"""The faceplate, at true size: on a page for card, and bare for a laser cutter."""

from mastermind_hw.hal.board import Board
from mastermind_wiring.case_layout import BEZEL, CORNER_RADIUS, MARGIN, CaseLayout
from mastermind_wiring.sheet import A3, A4, INK, PEG_INKS, Sheet

CUT, HAIRLINE = "#ff0000", 0.025  # What laser cutters take for a cut. They engrave the black.
PAGE_MARGIN, FOOT = 6.0, 16.0
RULER = 100


def for_laser(board: Board, layout: CaseLayout, name: str) -> Sheet:
    sheet = Sheet((layout.size[0] + 2, layout.size[1] + 2), margin=(1, 1))
    _draw(sheet, board, layout, name, CUT, HAIRLINE)
    return sheet


def for_card(board: Board, layout: CaseLayout, name: str) -> Sheet:
    width, height = layout.size
    needed = width + 2 * PAGE_MARGIN, height + 2 * PAGE_MARGIN + FOOT
    pages = (A4, A4[::-1], A3, A3[::-1], needed)
    page = next(page for page in pages if page[0] >= needed[0] and page[1] >= needed[1])
    sheet = Sheet(page, margin=((page[0] - width) / 2, (page[1] - height - FOOT) / 2))
    for button, (centre, diameter) in layout.buttons.items():
        sheet.circle(
            centre, diameter + 2 * BEZEL + 1.5, PEG_INKS.get(button.colour, "#c9ccd6"), None
        )
    _draw(sheet, board, layout, name, INK, 0.2)
    level = height + 7
    sheet.line((0, level - 2), (0, level), (RULER, level), (RULER, level - 2))
    sheet.text(
        (0, level + 4), f'Print at 100%, not "fit to page": this line must be {RULER} mm.', 9
    )
    return sheet


def _draw(
    sheet: Sheet, board: Board, layout: CaseLayout, name: str, ink: str, width: float
) -> None:
    sheet.box((0, 0), layout.size, None, ink, CORNER_RADIUS, width)
    for centre, diameter in layout.holes:
        sheet.circle(centre, diameter, None, ink, width)
    if layout.window:
        sheet.box(*layout.window, None, ink, width=width)
    room = layout.size[0] - 2 * MARGIN - 6
    sheet.text(
        (layout.size[0] / 2, MARGIN), name, 14, "middle", "#000000", bold=True, most_width=room
    )
    for row, ((_, y), _) in enumerate(layout.pegs[:: board.shape.columns]):
        label = str(row + 1) if row < board.shape.rows else "?"
        sheet.text((MARGIN + 1, y), label, 10, "middle", "#000000", bold=True)
    for button, ((x, y), diameter) in layout.buttons.items():
        label = f"{button.colour} {button}" if button.colour else button.upper()
        sheet.text((x, y + diameter / 2 + BEZEL + 2.7), label, 9, "middle", "#000000", bold=True)
