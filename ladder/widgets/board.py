"""The ladder board: letter tiles, a box to type in, and a memory."""

import json
from html import escape

from ladder.course.lexicon import lexicon_of
from ladder.drawing import attributes, caption
from ladder.rules import Word, changed_positions
from ladder.support.errors import plural
from ladder.support.inputs import require_same_length
from ladder.widgets.game import BOTTOM, TOP, Game, Reply, nth
from ladder.widgets.morph_game import MorphGame
from ladder.widgets.saving import ProgressFile
from ladder.widgets.tree import SearchTrees, search_tree
from ladder.widgets.view import View, button, message, notice
from ladder.words import tidy

LOCK = (
    '<svg viewBox="0 0 10 12"><path fill-rule="evenodd" d="M0 5h1.5V3.5a3.5 3.5 0 0 1 7 0V5H10v7H0z'
    'M3 5h4V3.5a2 2 0 0 0-4 0z"/></svg>'
)
GUIDE = {
    ("oil",): "Click in the dashed box, type nil and press Enter. Only the first letter changes.",
    (
        "oil",
        "nil",
    ): "That is one step, and the bar marks what changed. Now change the last letter: nip.",
    ("oil", "nil", "nip"): "gas has an a in the middle. Can you get one there?",
    (
        "oil",
        "nil",
        "nip",
        "nap",
    ): "A tick means that a letter matches the goal. Now bring in the g.",
}


class Board(View):
    """Solve a ladder by hand: Board("cold", "warm"). With `words`, play on your own list."""

    kind = "board"

    def __init__(self, start: Word, goal: Word, words: list[Word] | None = None) -> None:
        super().__init__()
        self.lexicon = lexicon_of(words)
        self.file = ProgressFile()
        self.show_tree = False
        self.begin(start, goal)
        self.refresh()

    def new_game(self, start: Word, goal: Word) -> Game:
        return Game(*self.lexicon.puzzle(start, goal), self.lexicon)

    def begin(self, start: Word, goal: Word) -> None:
        self.game = game = self.new_game(start, goal)
        mode = "ladder" if game.two_ended else "morph"
        self.key = f"{mode} {game.start} {game.goal} {self.lexicon.name}".strip()
        if saved := self.file.get("boards", self.key):
            game.restore(saved)
        self.say(game.comment())

    @property
    def ladder(self) -> list[Word] | None:
        """The finished ladder, or None while there is a gap in it."""
        return self.game.ladder if self.game.position.joined else None

    def say(self, reply: Reply) -> None:
        guided = self.key == "ladder oil gas" and not reply.tone and self.game.mine in GUIDE
        self.reply = Reply(GUIDE[self.game.mine], "tip") if guided else reply
        if self.game.two_ended:
            SearchTrees.show(self.key, self.game)

    def changed(self, reply: Reply | None = None) -> None:
        self.say(reply or self.game.comment())
        self.file.put("boards", self.key, self.game.saved())

    def on_play(self, word: str) -> None:
        if word.strip() == "?":
            return self.on_hint()
        before = self.game.position
        reply = self.game.play(word)
        (self.say if self.game.position is before else self.changed)(reply)

    def on_hint(self) -> None:
        self.say(self.game.hint())

    def on_undo(self) -> None:
        self.game.undo()
        self.changed()

    def on_back(self, value: str) -> None:
        self.game.go_back(*map(int, value.split()))
        self.changed()

    def on_restart(self) -> None:
        self.game.restart()
        self.changed()

    def on_switch(self) -> None:
        self.game.switch_ends()
        self.say(self.game.comment())

    def on_tree(self) -> None:
        self.show_tree = not self.show_tree

    def describe(self) -> str:
        state = " → ".join(self.ladder) if self.ladder else "Run this cell in JupyterLab to play."
        return f"A board for {self.game.start} to {self.game.goal}. {state}"

    def score(self) -> str:
        game = self.game
        par = f"Par: {plural(game.par, 'step')}" if game.par else "No ladder exists"
        return par + (f" · Your best: {len(game.best) - 1}" if game.best else "")

    def render(self) -> str:
        game = self.game
        top, bottom = game.position.halves
        title = f'<span class="lw-title">{escape(game.start)} → {escape(game.goal)}</span>'
        upper = "".join(self.rung(TOP, index) for index in range(len(top)))
        lower = "".join(self.rung(BOTTOM, index) for index in reversed(range(len(bottom))))
        if game.position.joined:  # The gap closes, and the box moves below the ladder.
            upper, lower = upper + lower, ""
        return (
            f'<div class="lw-bar">{title}<span>{escape(self.score())}</span></div>'
            f'<div class="lw-play"><div role="list" aria-label="From the start">{upper}</div>'
            f'{self.entry()}<div class="lw-bar">{self.tools()}</div>'
            f'<div role="list" aria-label="Up to the goal">{lower}</div></div>'
            f"<div>{self.answer()}</div>{self.legend()}"
            f"<div>{search_tree(game) if self.show_tree else ''}</div>"
            f"{notice(self.file.notice)}"
        )

    def tools(self) -> str:
        game = self.game
        switch = f"Build from the {'bottom' if game.side == TOP else 'top'}"
        return "".join([
            button("Hint", "hint", off=game.position.joined),
            button("Undo", "undo", off=not game.can_undo),
            button("Restart", "restart", off=len(game.ladder) == 2 and not game.position.joined),
            button(switch, "switch", off=game.position.joined) * game.two_ended,
            button("My search", "tree", aria_pressed=str(self.show_tree).lower()),
        ])  # fmt: skip

    def entry(self) -> str:
        game = self.game
        box = attributes(
            name="word",
            placeholder=(
                "solved"
                if game.position.joined
                else f"{'after' if game.side == TOP else 'before'} {game.mine[-1]}"
            ),
            aria_label=f"Next word, one letter away from {game.mine[-1]}",
            style=f"--letters:{max(len(game.start), 3)}",
            autocomplete="off",
            autocapitalize="off",
            spellcheck="false",
            data_home="",
        )
        arrow = "" if game.position.joined else "↓" if game.side == TOP else "↑"
        return (
            '<form class="lw-entry" data-action="play" data-clear>'
            f'<span class="lw-number" aria-hidden="true">{arrow}</span><input{box}>'
            f"{message(*self.reply)}</form>"
        )

    def rung(self, side: int, index: int) -> str:
        game = self.game
        half, joined = game.position.halves[side], game.position.joined
        word = half[index]
        number = index if side == TOP else len(game.ladder) - 1 - index
        before = game.ladder[max(number - 1, 0)] if joined else half[max(index - 1, 0)]
        changed = changed_positions(before, word)
        matches = [i for i, letter in enumerate(word) if letter == game.goal[i]]
        locks = (
            []
            if game.two_ended or not (side == TOP or joined)
            else changed_positions(game.start, word)
        )
        tiles = "".join(
            f'<span class="lw-tile{" changed" * (i in changed)}{" match" * (i in matches)}">'
            f"{LOCK * (i in locks)}{escape(letter)}</span>"
            for i, letter in enumerate(word)
        )
        spoken = [
            word,
            *(f"{nth(i)} letter changed" for i in changed),
            f"{len(matches)} match the goal",
        ]
        spoken += [f"{nth(i)} letter locked" for i in locks]
        can_return = index < len(half) - 1 or (joined and side == TOP and index == 0)
        back = button("go back here", "back", f"{side} {index}", aria_label=f"Go back to {word}")
        return (
            f'<div class="lw-rung" role="listitem"{attributes(data_word=word)}>'
            '<span class="lw-number"'
            f' aria-hidden="true">{number if side == TOP or joined else ""}</span>'
            '<span class="lw-tiles"'
            f' role="img"{attributes(aria_label=", ".join(spoken))}>{tiles}</span>'
            f"{back * can_return}</div>"
        )

    def answer(self) -> str:
        if not self.ladder:
            return ""
        code = json.dumps(self.ladder, ensure_ascii=False)
        intro = caption("Your ladder as a Python list. Click it, then copy:")
        return f'{intro}<code class="lw-answer" tabindex="0">{escape(code)}</code>'

    def legend(self) -> str:
        lock = f'<span class="lw-tile">{LOCK}</span>locked' * (not self.game.two_ended)
        return (
            '<div class="lw-caption lw-key" aria-hidden="true">Type ? for a hint.'
            '<span class="lw-tile changed"></span>changed'
            f'<span class="lw-tile match"></span>matches the goal{lock}</div>'
        )


class MorphBoard(Board):
    """The board in Word Morph mode. The initial word need not be in the list."""

    def new_game(self, start: Word, goal: Word) -> Game:
        require_same_length(start, goal)
        return MorphGame(tidy(start), tidy(goal), self.lexicon)

    def score(self) -> str:
        return "Word Morph: each position may change once"
