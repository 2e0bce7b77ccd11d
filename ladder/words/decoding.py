"""From a file's bytes to its text, whichever way it was saved."""

import codecs
import re
from pathlib import Path

from ladder.support.errors import LadderError

MAX_BYTES = 50_000_000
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


def read_text(path: Path) -> str:
    """The text of a file. An error's message continues a sentence that names the file."""
    if path.is_dir():
        raise LadderError("is a folder. Name a file of words inside it.")
    try:
        with path.open("rb") as file:
            data = bytearray()
            while len(data) <= MAX_BYTES and (piece := file.read(1 << 16)):
                data += piece
    except FileNotFoundError:
        raise LadderError(
            f"does not exist. Check the name; a short name is looked for in {Path.cwd()}."
        ) from None
    except OSError as error:
        raise LadderError(
            f"cannot be read ({error.strerror}). Check the name and your right to read it."
        ) from None
    if len(data) > MAX_BYTES:
        raise LadderError(f"is over the limit of {MAX_BYTES // 10**6} MB. Use a shorter list.")
    return decode(bytes(data), hunspell_encoding(path))


def hunspell_encoding(path: Path) -> str | None:
    """The encoding that a hunspell dictionary declares in the .aff file beside it."""
    if path.suffix.lower() != ".dic":
        return None
    try:
        declared = re.search(rb"^SET\s+(\S+)", path.with_suffix(".aff").read_bytes(), re.MULTILINE)
        return codecs.lookup(declared[1].decode("latin-1")).name if declared else None
    except (OSError, LookupError):
        return None


def decode(data: bytes, encoding: str | None = None) -> str:
    """Text with plain line ends, from UTF-8, UTF-16, UTF-32 or Windows-1252."""
    for signature, complaint in NOT_TEXT.items():
        if data.startswith(signature):
            raise LadderError(complaint)
    encoding = next((name for mark, name in MARKS.items() if data.startswith(mark)), encoding)
    if not encoding and b"\0" in (head := data[:4000]):  # UTF-16 without its mark?
        encoding = "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
        if not re.search(r"[\n\r\t ,;]|^[ -~]+$", head.decode(encoding, "replace")):
            encoding = None
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        # Line by line, so that one stray byte cannot garble the accents of a whole UTF-8 file.
        text = "\0" if encoding else "".join(map(decode_line, data.splitlines(keepends=True)))
    text = text.replace("\ufeff", "").rstrip("\x1a")
    if re.search("[\x00-\x08\x0e-\x1f]", text):
        raise LadderError("is binary or damaged, not text. Save the words as UTF-8 text or CSV.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def decode_line(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")
