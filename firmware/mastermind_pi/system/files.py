"""Changing files so that a power cut leaves the old one or the new one, and never half."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from mastermind_hw.store.folders import hand_over, make_folder

AT_FDCWD, RENAME_EXCHANGE = -100, 2  # From Linux's fcntl.h and fs.h.


def write_whole(path: Path, data: bytes) -> None:
    path = path.resolve() if path.is_symlink() else path
    with _drafted(path) as draft, draft.open("wb") as file:
        _write(file, 0, data)
    with path.open("rb+") as file:  # On FAT, the new name has no length until this.
        os.fsync(file.fileno())


def write_in_place(path: Path, data: bytes) -> None:
    """For FAT, where a rename over a file takes several writes, and a cut can lose both files.

    The length and the text change in separate steps, with blank lines making up the difference.
    """
    with path.open("rb+") as file:
        old = file.read()
        length = max(len(old), len(data))
        _write(file, len(old), b"\n" * (length - len(old)))
        padded = data.ljust(length, b"\n")
        same = next((at for at, byte in enumerate(old) if byte != padded[at]), len(old))
        _write(file, same, padded[same:])
        file.truncate(len(data))
        os.fsync(file.fileno())


def link(path: Path, target: str) -> None:
    with _drafted(path) as draft:
        draft.symlink_to(target)


def remove(path: Path) -> None:
    path.unlink()
    _sync_folder(path.parent)


def remove_folder(path: Path) -> None:
    shutil.rmtree(path, ignore_errors=True)
    _sync_folder(path.parent)


def exchange(old: Path, new: Path) -> None:
    """Swap two folders in one step, once all that is in them is on the disk. Linux only."""
    import ctypes  # `play` starts without it.

    libc = ctypes.CDLL(None, use_errno=True)
    with _opened(new) as folder:
        if libc.syncfs(folder) or libc.renameat2(
            AT_FDCWD, bytes(old), AT_FDCWD, bytes(new), RENAME_EXCHANGE
        ):
            raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    _sync_folder(old.parent)


def _write(file: BinaryIO, at: int, data: bytes) -> None:
    file.seek(at)
    file.write(data)
    file.flush()
    os.fsync(file.fileno())


@contextmanager
def _drafted(path: Path) -> Iterator[Path]:
    make_folder(path.parent)
    draft = path.with_name(f".{path.name}.new")  # systemd passes over a name with a dot first.
    draft.unlink(missing_ok=True)
    yield draft
    hand_over(draft)
    draft.replace(path)
    _sync_folder(path.parent)


def _sync_folder(path: Path) -> None:
    with suppress(OSError), _opened(path) as folder:  # Windows cannot open one.
        os.fsync(folder)


@contextmanager
def _opened(path: Path) -> Iterator[int]:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)
