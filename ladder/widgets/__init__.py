"""What the notebooks show: boards, players, explorers and drawings."""

from ladder.widgets.board import Board, MorphBoard
from ladder.widgets.carroll import BeatCarroll
from ladder.widgets.edges import EdgeChooser
from ladder.widgets.explorer import LadderExplorer, WordWalker
from ladder.widgets.panel import GrowthPanel
from ladder.widgets.pictures import (
    draw_array,
    draw_counts,
    draw_graph,
    draw_ladder,
    draw_ladders,
    draw_layers,
    draw_morphs,
)
from ladder.widgets.player import SearchPlayer
from ladder.widgets.prediction import Prediction
from ladder.widgets.race import Race
from ladder.widgets.tree import SearchTrees

__all__ = [
    "BeatCarroll",
    "Board",
    "EdgeChooser",
    "GrowthPanel",
    "LadderExplorer",
    "MorphBoard",
    "Prediction",
    "Race",
    "SearchPlayer",
    "SearchTrees",
    "WordWalker",
    "draw_array",
    "draw_counts",
    "draw_graph",
    "draw_ladder",
    "draw_ladders",
    "draw_layers",
    "draw_morphs",
]
