"""What the notebooks show: boards, players, explorers and drawings.

Each name is loaded when it is first used, so that a board does not wait for the experiments.
"""

from importlib import import_module
from typing import Any

HOMES = {
    "BeatCarroll": "carroll",
    "Board": "board",
    "EdgeChooser": "edges",
    "GrowthPanel": "panel",
    "LadderExplorer": "explorer",
    "MorphBoard": "board",
    "Prediction": "prediction",
    "Race": "race",
    "Replay": "replay",
    "SearchPlayer": "player",
    "SearchTrees": "tree",
    "WordWalker": "walker",
    "draw_array": "pictures",
    "draw_counts": "pictures",
    "draw_graph": "pictures",
    "draw_island": "pictures",
    "draw_ladder": "pictures",
    "draw_ladders": "pictures",
    "draw_layers": "pictures",
    "draw_morphs": "pictures",
    "projector": "lecture",
    "screens": "lecture_screens",
}
__all__ = list(HOMES)


def __getattr__(name: str) -> Any:
    if name not in HOMES:
        raise AttributeError(f"module 'ladder.widgets' has no attribute {name!r}")
    return getattr(import_module(f"ladder.widgets.{HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
