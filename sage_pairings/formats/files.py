"""Reading a text file of bounded size in any usual encoding, and writing one atomically."""

import codecs
import os
import re
import secrets
from pathlib import Path

MAX_BYTES = 2**20
FORMATS = ("json", "pbc", "gp", "sage")
_SUFFIXES = {
    ".json": "json", ".param": "pbc", ".properties": "pbc", ".gp": "gp", ".sage": "sage",
}  # fmt: skip


def read_text(path: Path) -> str:
    """The file's text, with plain newlines and no byte-order mark."""
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ValueError("the file is over 1 MB, which no curve needs")
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise ValueError("this is not a text file")
    text = text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x1a")
    text = re.sub(r"(?m)^```\w*[ \t]*$", "", text)  # the fence of a block pasted from Markdown
    if not text.strip():
        raise ValueError("the file is empty")
    return text


def _encoding(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" in data[:2]:
        return "utf-16-le" if data[0] else "utf-16-be"
    return "utf-8"


def choose_format(path: Path, format: str | None) -> str:
    """The format that was asked for, or else the one that the suffix stands for."""
    if format is None:
        if path.suffix.lower() not in _SUFFIXES:
            raise ValueError(
                f"cannot tell the format of {path}: give it, or use one of the suffixes "
                + ", ".join(_SUFFIXES)
            )
        return _SUFFIXES[path.suffix.lower()]
    name = str(format).lower()
    if (name := _SUFFIXES.get(f".{name}", name)) not in FORMATS:
        raise ValueError(f"unknown format {format!r}; the formats are {', '.join(FORMATS)}")
    return name


def check_target(path: Path, overwrite: bool) -> None:
    """Refuse a path that cannot or should not be written."""
    if path.is_dir():
        raise IsADirectoryError(f"{path} is a folder")
    if not path.parent.is_dir():
        raise FileNotFoundError(f"the folder {path.parent} does not exist")
    if os.path.lexists(path) and not overwrite:
        raise FileExistsError(f"{path} exists, and overwriting was not asked for")
    if path.exists() and not path.is_file():
        raise OSError(f"{path} is not a regular file")


def write_text(path: Path, text: str, overwrite: bool) -> None:
    """Write the whole text or nothing: a reader never sees part of it."""
    check_target(path, overwrite)
    path = path.resolve()
    draft = path.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if overwrite:
            draft.replace(path)
            return
        try:
            os.link(draft, path)  # unlike a rename, fails if the file has appeared meanwhile
        except OSError:  # or the file system has no hard links
            check_target(path, overwrite)
            draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
