"""From a file's bytes to its text, whichever way it was saved."""

import codecs
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from ladder.support.errors import LadderError

MAX_BYTES = 200_000_000
MAX_BYTES_AT_ONCE = 50_000_000  # For JSON, or a single line, which cannot be read in pieces.
BLOCK = 1_000_000
DAMAGED = "is binary or damaged, not text. Save the words as UTF-8 text or CSV."
SAVE_AS_TEXT = "Open it and save the words as CSV or plain text."
NOT_TEXT = {
    b"PK\x03\x04": f"is a workbook, a document or a zip archive. {SAVE_AS_TEXT}",
    b"\xd0\xcf\x11\xe0": f"is an Excel workbook or a Word document. {SAVE_AS_TEXT}",
    b"%PDF": "is a PDF. Copy its words into a plain text file.",
    b"{\\rtf": f"is rich text (RTF). {SAVE_AS_TEXT}",
    b"<!DOCTYPE": "is a web page. Copy its words into a plain text file.",
    b"<!doctype": "is a web page. Copy its words into a plain text file.",
    b"<html": "is a web page. Copy its words into a plain text file.",
    b"<?xml": f"is XML. {SAVE_AS_TEXT}",
    b"\x1f\x8b": "is compressed. Unpack it first.",
}
MARKS = {  # UTF-32 comes first, because its mark begins with that of UTF-16.
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def text_pieces(path: Path, encoding: str | None = None) -> Iterator[str]:
    """A file's text in pieces of whole lines, so that a large file is never held all at once.

    An error's message continues a sentence that names the file.
    """
    blocks = blocks_of(path)
    first = next(blocks, b"")
    encoding = encoding_of(first, encoding)
    blocks = chain([first], blocks)
    if encoding and encoding.startswith(("utf-16", "utf-32")):
        # In these a byte of a letter can look like the end of a line. In UTF-8 it cannot.
        blocks, encoding = (text.encode() for text in codecs.iterdecode(blocks, encoding)), "utf-8"
    waiting = b""
    try:
        for block in blocks:
            if len(waiting) >= BLOCK and (end := max(map(waiting.rfind, b"\n\r")) + 1):
                yield text_of(waiting[:end], encoding)
                waiting = waiting[end:]
            waiting += block
            require_small(len(waiting), MAX_BYTES_AT_ONCE, " for one line")
    except UnicodeError:
        raise LadderError(DAMAGED) from None
    yield text_of(waiting, encoding)


def blocks_of(path: Path) -> Iterator[bytes]:
    if path.is_dir():
        raise LadderError("is a folder. Name a file inside it.")
    try:
        with path.open("rb") as file:
            require_small(path.stat().st_size, MAX_BYTES)
            size = 0
            while block := file.read(BLOCK):
                require_small(size := size + len(block), MAX_BYTES)  # A pipe states no size.
                yield block
    except FileNotFoundError:
        raise LadderError(
            f"does not exist. Check the name; a short name is looked for in {Path.cwd()}."
        ) from None
    except OSError as error:
        raise LadderError(
            f"cannot be read ({error.strerror}). Check the name and your right to read it."
        ) from None


def require_small(size: int, limit: int, kind: str = "") -> None:
    if size > limit:
        raise LadderError(
            f"is over the limit of {limit // 10**6} MB{kind}. "
            "Use a shorter list, with one word on each line."
        )


def decode(data: bytes) -> str:
    """Text with plain line ends, from UTF-8, UTF-16, UTF-32 or Windows-1252."""
    return text_of(data, encoding_of(data, None))


def encoding_of(start: bytes, declared: str | None) -> str | None:
    """The encoding that a file's first bytes show, or else the declared one."""
    for signature, complaint in NOT_TEXT.items():
        if start.startswith(signature):
            raise LadderError(complaint)
    encoding = next((name for mark, name in MARKS.items() if start.startswith(mark)), declared)
    if not encoding and b"\0" in (head := start[:4000]):  # UTF-16 without its mark?
        encoding = "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
        if not re.search(r"[\n\r\t ,;]|^[ -~]+$", head.decode(encoding, "replace")):
            return None
    return encoding


def text_of(data: bytes, encoding: str | None) -> str:
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        if encoding:
            raise LadderError(DAMAGED) from None
        # Line by line, so that one stray byte cannot garble the accents of a whole UTF-8 file.
        text = "".join(map(decode_line, data.splitlines(keepends=True)))
    text = text.replace("\ufeff", "").rstrip("\x1a")
    if re.search("[\x00-\x08\x0e-\x1f]", text):
        raise LadderError(DAMAGED)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def decode_line(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")
