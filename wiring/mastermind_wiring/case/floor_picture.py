"""The floor from above, with the name of each part that lies on it."""

from mastermind_wiring.case import outlines, sizes
from mastermind_wiring.case.layout import Area, CaseLayout
from mastermind_wiring.case.pi_solids import header_outline, sockets
from mastermind_wiring.sheet import FAINT, PAPER, Sheet

MARGIN = 12.0
FLOOR, PI, PART, METAL = "#eceef2", "#d3ead9", "#fbdcb4", "#c3c8d0"


def floor_picture(layout: CaseLayout) -> Sheet:
    (width, length), pi = layout.size, layout.floor.pi
    sheet = Sheet((width + 2 * MARGIN, length + 2 * MARGIN), (MARGIN, MARGIN))
    sheet.box((-MARGIN, -MARGIN), sheet.size, PAPER, None)
    sheet.box((0, 0), layout.size, FLOOR, radius=3)
    sheet.text((width / 2, -6), "The back, where the cables leave", 11, "middle", FAINT)
    sheet.text((width / 2, length + 6), "The front, under the buttons", 11, "middle", FAINT)
    for at in layout.posts:
        sheet.circle(at, sizes.M3.clearance, PAPER)

    _part(sheet, Area.between(layout.on_pi(0, 0), layout.on_pi(*pi.size)), pi.name, PI)
    for socket in sockets(layout):
        left, top, _, right, bottom, _ = socket.solid.bounding_box()
        sheet.box(*Area.between((left, top), (right, bottom)), METAL)
    left, top, right, bottom = header_outline(layout).bounds()
    sheet.box(*Area.between((left, top), (right, bottom)), METAL)
    sheet.text((right - 1, (top + bottom) / 2), "pins 1 and 2", 8, "end")

    if layout.jack_x is not None:
        socket_area = Area((layout.jack_x, 0), (0, sizes.JACK_LENGTH)).grown(sizes.JACK_NUT / 2, 0)
        _part(sheet, socket_area, "5 V in", METAL)
    for tied in layout.floor.tied:
        (x, y), (across, along, _) = tied.corner, tied.size
        area = Area.between(layout.on_floor(x, y), layout.on_floor(x + across, y + along))
        for tie in outlines.ties_at(layout, tied):
            sheet.line((tie, y - 2), (tie, y + along + 2), colour=FAINT, width=sizes.TIE_WIDTH)
        _part(sheet, area, tied.name, PART)
    return sheet


def _part(sheet: Sheet, area: Area, name: str, colour: str) -> None:
    sheet.box(*area, colour, radius=1.5)
    sheet.text(area.centre, name, 11, "middle", bold=True, most_width=area.size[0] - 2)
