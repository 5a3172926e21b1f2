"""Every file of a board's plans. A board gets only those that say something about it."""

from mastermind_hw.hal.board import Board
from mastermind_wiring.breadboard_picture import breadboard_picture
from mastermind_wiring.case.files import case_files
from mastermind_wiring.checklist import checklist_text
from mastermind_wiring.connections import wires_of
from mastermind_wiring.contents import Contents, contents_of
from mastermind_wiring.diagram import wiring_diagram
from mastermind_wiring.led_map import led_map
from mastermind_wiring.markdown import escaped, on_one_line, page
from mastermind_wiring.parts import parts_csv
from mastermind_wiring.play_card import play_cards
from mastermind_wiring.power import budget_text, power_of


def plans_of(board: Board, language: str = "en") -> dict[str, bytes]:
    cards = play_cards(board, on_one_line(board.name), language)
    files = building_plans(board, language)
    return files | {f"play-card-{paper}.pdf": pdf for paper, pdf in cards.items()}


def building_plans(board: Board, language: str = "en") -> dict[str, bytes]:
    name, contents = on_one_line(board.name), contents_of(board)
    files = {"parts.csv": parts_csv(board, name).encode("utf-8" if name.isascii() else "utf-8-sig")}
    if notes := _notes_text(contents):
        files["notes.md"] = page("Notes", name, notes)
    if wires_of(board):
        files["connections.md"] = page("Connections", name, checklist_text(board))
    if contents.has_breadboard:
        files["breadboard.svg"] = breadboard_picture(board, name).svg()
        files["wiring.svg"] = wiring_diagram(board, name).svg()
    if contents.has_chain:
        files["power.md"] = page("Power", name, budget_text(power_of(board)))
    if contents.has_loose_lights:
        files["led-map.svg"] = led_map(board, name).svg()
        files |= case_files(board, language)
    return files


def _notes_text(contents: Contents) -> str:
    return "\n".join(
        f"## {escaped(device)}\n\n" + "".join(f"- {escaped(note)}\n" for note in plans.notes)
        for device, plans in contents.added.items()
        if plans.notes
    )
