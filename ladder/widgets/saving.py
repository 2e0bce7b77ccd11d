"""Saved progress: a small JSON file beside the notebook. docs/reference.md has its format."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from ladder.support.files import free_name, write_atomically

VERSION = 1
FILE_NAME = "ladder-progress.json"


def is_words(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(word, str) for word in value)


def is_board(entry: Any) -> bool:
    if not isinstance(entry, dict) or not isinstance(entry.get("tried"), list):
        return False
    paths: list[Any] = [entry.get("top"), entry.get("bottom"), *entry["tried"]]
    return (
        all(is_words(path) and path for path in paths)
        and is_words(entry.get("best"))
        and isinstance(entry.get("joined"), bool)
        and len({len(word) for path in paths for word in path}) == 1
    )


SECTIONS = {"boards": is_board, "predictions": lambda entry: isinstance(entry, str)}


class ProgressFile:
    """Reads afresh before each write, because other widgets and other kernels share the file."""

    def __init__(self) -> None:
        self.path = Path.cwd() / FILE_NAME
        self.notice = ""  # What the student should know about the file.
        self.failing = False

    def get(self, section: str, key: str) -> Any:
        return (self.read() or {}).get(section, {}).get(key)

    def put(self, section: str, key: str, entry: object) -> None:
        if (content := self.read()) is None:
            return
        content[section][key] = entry
        try:
            self.write(content)
        except OSError as error:
            self.cannot_save(f"this folder cannot be written to ({error.strerror})")
        else:
            if self.failing:
                self.notice, self.failing = "", False

    def write(self, content: dict[str, Any]) -> None:
        write_atomically(self.path, json.dumps(content).encode("utf-8"))

    def cannot_save(self, reason: str) -> None:
        self.failing = True
        self.notice = f"You can go on, but your progress is not being saved: {reason}."

    def read(self) -> dict[str, Any] | None:
        """The file's content, or None if the file must be left alone."""
        whole: dict[str, Any] = {"version": VERSION, "boards": {}, "predictions": {}}
        try:
            found = json.loads(self.path.read_text(encoding="utf-8-sig"))
        except FileNotFoundError:
            return whole
        except OSError as error:
            self.cannot_save(f"{FILE_NAME} cannot be read ({error.strerror})")
            return None
        except (ValueError, RecursionError):
            found = None
        with suppress(AttributeError, LookupError, TypeError):
            if found["version"] > VERSION:
                self.cannot_save(
                    f"{FILE_NAME} is from a newer version of ladder. Upgrade to use it"
                )
                return None
            for section, is_sound in SECTIONS.items():
                whole[section] = {
                    key: value for key, value in found[section].items() if is_sound(value)
                }
            if all(whole[part] == found[part] for part in whole):
                return dict(found)
        try:
            kept = self.path.rename(free_name(self.path, "damaged"))
            self.write(whole)
        except OSError:
            self.cannot_save(f"{FILE_NAME} is damaged and cannot be moved")
            return None
        self.notice = (
            f"{FILE_NAME} was damaged. It is kept as {kept.name}, and a new one is in use."
        )
        return whole
