"""The face at true size: on a page for card, and bare for a laser cutter."""

from mastermind_wiring.case.labels import labels_of
from mastermind_wiring.case.layout import CaseLayout
from mastermind_wiring.case.shapes import Flat
from mastermind_wiring.case.sizes import BEZEL
from mastermind_wiring.sheet import A3, A4, INK, PEG_INKS, Sheet

CUT, HAIRLINE = "#ff0000", 0.025  # What laser cutters take for a cut. They engrave the black.
PAGE_MARGIN, FOOT = 6.0, 16.0
RULER = 100


def for_laser(layout: CaseLayout, plate: Flat) -> bytes:
    margin = layout.board.case.sheet_mm + 1
    sheet = Sheet((layout.size[0] + 2 * margin, layout.size[1] + 2 * margin), (margin, margin))
    edge = [(x, y) for x, y in max(plate.to_polygons(), key=lambda ring: ring[:, 0].max())]
    sheet.line(*edge, edge[0], colour=CUT, width=HAIRLINE)
    _draw(sheet, layout, CUT, HAIRLINE)
    return sheet.svg()


def for_card(layout: CaseLayout) -> Sheet:
    width, height = layout.size
    needed = width + 2 * PAGE_MARGIN, height + 2 * PAGE_MARGIN + FOOT
    pages = (A4, A4[::-1], A3, A3[::-1], needed)
    page = next(page for page in pages if page[0] >= needed[0] and page[1] >= needed[1])
    sheet = Sheet(page, margin=((page[0] - width) / 2, (page[1] - height - FOOT) / 2))
    for button, (centre, diameter) in layout.buttons.items():
        sheet.circle(centre, diameter + 2 * BEZEL + 1, PEG_INKS.get(button.colour, "#c9ccd6"), None)
    sheet.box((0, 0), layout.size, None, INK, 3, 0.2)
    _draw(sheet, layout, INK, 0.2)
    level = height + 7
    sheet.line((0, level - 2), (0, level), (RULER, level), (RULER, level - 2))
    sheet.text(
        (0, level + 4), f'Print at 100%, not "fit to page": this line must be {RULER} mm.', 9
    )
    return sheet


def _draw(sheet: Sheet, layout: CaseLayout, ink: str, width: float) -> None:
    for centre, diameter in layout.holes:
        sheet.circle(centre, diameter, None, ink, width)
    if layout.window:
        sheet.box(*layout.window, None, ink, width=width)
    for at, text, points, anchor, most_width in labels_of(layout):
        sheet.text(at, text, points, anchor, "#000000", bold=True, most_width=most_width)
