"""Faults that more than one part of the board can have."""

from mastermind_hw.engine.errors import MastermindError


class PinInUseError(MastermindError):
    def __init__(self, pin: str, purpose: str, holder: str | None) -> None:
        super().__init__(
            f"{pin}, for {purpose}, is in use by {holder or 'another program'}. "
            f"Stop that program, or give {purpose} another pin in the board file."
        )


def no_permission(device: str, group: str) -> MastermindError:
    return MastermindError(
        f"There is no permission to use {device}. "
        f"Join the group {group} with: sudo usermod -aG {group} $USER, and log in again."
    )
