"""A player's own search, drawn as a tree."""

from html import escape
from weakref import WeakSet

from ladder.drawing import ROW, Drawing, Picture, caption, pill_width
from ladder.support.errors import plural
from ladder.widgets.game import Game, Path
from ladder.widgets.view import View

NOTHING_YET = "Play on a board above, and your search will be drawn here."


def search_tree(game: Game) -> str:
    """Every word tried, growing to the right from each end. Abandoned branches are dashed."""
    ends = dict.fromkeys([(game.start,), *(path[:1] for path in game.tried)])
    children: dict[Path, list[Path]] = {path: [] for path in ends | game.tried}
    for path in game.tried:
        children[path[:-1]].append(path)
    drawing = tree_drawing(game, list(ends), children)
    leaves = [path for path in drawing.places if not children[path]]
    dropped = sum(drawing.styles[leaf] == "faint" for leaf in leaves)
    text = f"You tried {plural(len(game.tried), 'word')}. "
    if dropped:
        branches = "1 branch" if dropped == 1 else f"{dropped} branches"
        text += f"You backtracked out of {branches}, drawn dashed."
    else:
        text += "Any branch that you go back from will show here, dashed."
    spoken = f"{text} {'; '.join(' to '.join(leaf) for leaf in leaves)}"
    # A long search scrolls, and the keyboard must be able to scroll it too.
    return f'<div class="lw-scroll" tabindex="0">{drawing.svg(spoken)}</div>{caption(text)}'


def tree_drawing(game: Game, ends: list[Path], children: dict[Path, list[Path]]) -> Drawing:
    halves, column = game.position.halves, pill_width(game.start) + 22
    drawing, row = Drawing(), 0
    waiting = ends[::-1]
    while waiting:
        path = waiting.pop()
        style = "strong" if any(half[: len(path)] == path for half in halves) else "faint"
        drawing.places[path] = (len(path) - 1) * column, row * ROW
        drawing.labels[path] = path[-1]
        drawing.styles[path] = "end" if path in ends else style
        if path not in ends:
            drawing.edges.append((path[:-1], path, style))
        waiting += children[path][::-1]
        if not children[path]:
            row += 1
    if game.position.joined:  # Show where each half ends up: at the other's last word.
        for half, other in halves, halves[::-1]:
            if half in children and not children[half]:
                x, y = drawing.places[half]
                drawing.notes.append(((x + column - 8, y), f"→ {other[-1]}"))
    return drawing


class SearchTrees(View):
    """The player's search on every board of this notebook, kept up to date."""

    kind = "trees"
    games: dict[str, Game] = {}
    shown: "WeakSet[SearchTrees]" = WeakSet()

    def __init__(self) -> None:
        super().__init__()
        self.shown.add(self)
        self.refresh()

    @classmethod
    def show(cls, key: str, game: Game) -> None:
        cls.games[key] = game
        for view in cls.shown:
            view.refresh()

    def trees(self) -> str:
        return "".join(
            f"<b>{escape(game.start)} → {escape(game.goal)}</b>{search_tree(game)}"
            for game in self.games.values()
            if game.tried
        )

    def describe(self) -> str:
        return "Your own searches, drawn as trees. Run this cell in JupyterLab to see them."

    def still(self) -> Picture:
        return Picture(trees, self.describe()) if (trees := self.trees()) else super().still()

    def render(self) -> str:
        return self.trees() or NOTHING_YET
