"""Every file of the case."""

from mastermind_hw.hal.board import Board
from mastermind_wiring.case import faceplate, laser
from mastermind_wiring.case.assembly import assembled
from mastermind_wiring.case.cutting import cutting_sheet
from mastermind_wiring.case.floor_picture import floor_picture
from mastermind_wiring.case.layout import case_layout
from mastermind_wiring.case.pictures import case_pictures
from mastermind_wiring.case.stl import stl_files


def case_files(board: Board, language: str) -> dict[str, bytes]:
    layout = case_layout(board, language)
    case, plates = assembled(layout), laser.box_plates(layout)
    face = plates.pop("face")
    return {
        "faceplate.pdf": faceplate.for_card(layout).pdf(),
        "faceplate.svg": faceplate.for_laser(layout, face),
        "floor-plan.svg": floor_picture(layout).svg(),
        "laser-box.svg": cutting_sheet(plates, most_width=450),
        "laser-inside.svg": cutting_sheet(laser.inner_plates(layout), most_width=450),
        "laser-pegs.svg": cutting_sheet(laser.peg_plates(layout), most_width=150),
        **stl_files(case),
        **case_pictures(case),
    }
