"""The files and folders that people name on the command line."""

from pathlib import Path

from engine.core.refusal import Refusal
from engine.core.text import MAX_FILE_BYTES, decode


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return decode(file.read(MAX_FILE_BYTES + 1))
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from None


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"{path} cannot be made a folder: {error.strerror}.") from None
