"""A player's own search, drawn as a tree."""

from html import escape
from weakref import WeakSet

from ladder.drawing import ROW, Drawing, caption, pill_width
from ladder.support.errors import plural
from ladder.widgets.game import Game, Path
from ladder.widgets.view import View


def search_tree(game: Game) -> str:
    """Every word tried, growing to the right from each end. Abandoned branches are dashed."""
    halves = game.position.halves
    paths = list(
        dict.fromkeys(
            [(game.start,), *(path[:n] for path in game.tried for n in range(1, len(path) + 1))]
        )
    )
    children: dict[Path, list[Path]] = {}
    for path in paths:
        children.setdefault(path[:-1], []).append(path)
    drawing, row, dropped = Drawing(), 0, []
    waiting = children[()][::-1]
    while waiting:
        path = waiting.pop()
        kept = any(half[: len(path)] == path for half in halves)
        drawing.places[path] = (len(path) - 1) * (pill_width(game.start) + 22), row * ROW
        drawing.labels[path] = path[-1]
        drawing.styles[path] = "end" if len(path) == 1 else "strong" if kept else "faint"
        if len(path) > 1:
            drawing.edges.append((path[:-1], path, "strong" if kept else "faint"))
        waiting += children.get(path, [])[::-1]
        if path not in children:
            row += 1
            dropped += [path] * (not kept)
    if game.position.joined:  # Show where each half ends up: at the other's last word.
        for half, other in (halves, halves[::-1]):
            if len(half) > 1 or half is halves[0]:
                x, y = drawing.places[half]
                if half not in children:
                    drawing.notes.append(((x + pill_width(game.start) + 14, y), f"→ {other[-1]}"))
    tried = sum(len(path) > 1 for path in paths)
    text = f"You tried {plural(tried, 'word')}. "
    if dropped:
        text += (
            f"You backtracked out of {len(dropped)}"
            f" {'branch' if len(dropped) == 1 else 'branches'}, drawn dashed."
        )
    else:
        text += "Any branch that you go back from will show here, dashed."
    spoken = text + " " + "; ".join(" to ".join(path) for path in paths if path not in children)
    return f'<div class="lw-scroll">{drawing.svg(spoken)}</div>{caption(text)}'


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

    def describe(self) -> str:
        return "Your own searches, drawn as trees. Run this cell in JupyterLab to see them."

    def render(self) -> str:
        played = [game for game in self.games.values() if any(len(path) > 1 for path in game.tried)]
        trees = [f"<b>{escape(g.start)} → {escape(g.goal)}</b>{search_tree(g)}" for g in played]
        return "".join(trees) or "Play on a board above, and your search will be drawn here."
