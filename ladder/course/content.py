"""Our own content is in `ladder.lessons`. The engine asks for it by name, and never imports it."""

from importlib import import_module
from types import ModuleType


def lesson(name: str) -> ModuleType:
    return import_module(f"ladder.lessons.{name}")


def worksheet_pairs() -> list[tuple[str, str]]:
    """The start and the goal of each of the worksheet's puzzles."""
    return list(lesson("worksheet").PAIRS)
