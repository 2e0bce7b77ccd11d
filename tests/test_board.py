import json
from pathlib import Path

import pytest

from ladder import LadderError
from ladder.widgets import BeatCarroll, Board, MorphBoard, Prediction, SearchTrees, saving

FILE = Path("ladder-progress.json")


def play(board, words):
    for word in words.split():
        board.act("play", word=word)
        assert not board.error
    return board.reply.text


@pytest.mark.parametrize(
    "word, reason",
    [
        ("dxne", "not in the word list"),
        ("dunes", "has 5 letters"),
        ("mine", "2 letters of dune: d→m and u→i"),
        ("dune", "changes no letter"),
        ("duke", "already used"),
        ("<b>", "has 3 letters"),
    ],
)
def test_refusals(word, reason):
    board = Board("duke", "wins")
    board.act("play", word="  DUNE ")
    assert reason in play(board, word)
    assert board.game.ladder == ["duke", "dune", "wins"] and "<b>" not in board.html


def test_the_halves_join_and_undo_parts_them():
    board = Board("duke", "wins")
    play(board, "dune")
    assert "switch ends" in play(board, "wine")
    board.act("switch")
    assert "That is par" in play(board, "wine dine")
    assert board.ladder == ["duke", "dune", "dine", "wine", "wins"]
    assert "[&quot;duke&quot;, &quot;dune&quot;" in board.html
    board.act("undo")
    assert board.ladder is None and board.game.mine == ("wins", "wine")
    board.act("restart")
    board.act("undo")
    assert board.game.ladder == ["duke", "dune", "wine", "wins"]


def test_neighbours_still_take_one_move():
    board = Board("cat", "cot")
    assert board.ladder is None and "1 step (2 words)" in play(board, "cot")


def test_beating_par_and_carroll():
    carroll = BeatCarroll()
    carroll.menu.value, board = "black → white", carroll.board
    reply = play(board, " ".join(board.lexicon.solver.ladder("black", "white")[1:-1]))
    assert "You beat Carroll by 1" in reply and "You beat par by 1, thanks to" in reply


def test_a_dead_end_names_the_way_back():
    board = Board("came", "lost", "came lame lime case cast cost lost".split())
    assert "Dead end" in play(board, "lame")
    assert "Go back to came" in play(board, "lime ?")


def test_hints_grow_from_where_the_student_is():
    board = Board("army", "navy")
    play(board, "arms aims")
    assert "6 more steps" in play(board, "?")
    assert "third letter of aims" in play(board, "?")
    assert play(board, "?") == "Try airs."
    assert "5 more steps" in play(board, "airs ?")


@pytest.mark.parametrize("side", [0, 1])
def test_following_the_hints_makes_par_on_carrolls_puzzles(side):
    carroll = BeatCarroll()
    assert len(carroll.puzzles) == 35
    for puzzle in carroll.puzzles:
        carroll.menu.value = puzzle
        game = carroll.board.game
        if puzzle == "kettle → holder":  # Its par needs rare words, and hints prefer common ones.
            continue
        game.side = side
        for _ in range(game.par - 1):
            game.play([game.hint() for _ in range(3)][-1].text.split()[1].strip("."))
        assert game.position.joined and len(game.ladder) - 1 <= game.par


def test_progress_and_abandoned_branches_survive():
    trees, first, second = SearchTrees(), Board("duke", "wins"), Board("oil", "gas")
    play(first, "dupe dope")
    play(second, "nil")
    first.act("back", value="0 0")
    play(first, "dune")
    assert "backtracked out of 1 branch" in trees.html
    again = Board("duke", "wins")
    again.act("tree")
    assert again.game.mine == ("duke", "dune") and ">dope<" in again.html
    assert Board("oil", "gas").game.mine == ("oil", "nil")
    assert Board("oil", "gas", ["oil", "gas", "nil"]).game.mine == ("oil",)
    again.act("undo")
    assert again.game.mine == ("duke",)


def test_a_version_1_file_opens_whole():
    FILE.write_bytes((Path(__file__).parent / "progress-version-1.json").read_bytes())
    board = Board("duke", "wins")
    assert board.ladder == ["duke", "dune", "dine", "wine", "wins"] == board.game.best
    assert ("duke", "dupe") in board.game.tried and not board.file.notice
    assert MorphBoard("cold", "warm").game.mine == ("cold", "cord")
    assert Prediction("1.3c").first == "About N × M"


@pytest.mark.parametrize(
    "content",
    [b"", b'{"version": 1, "boa', b"\xff\xfe\0", b"[]", b'{"version": "x"}']
    + [b'{"version": 1, "boards": {"ladder oil gas": {"top": 3}}, "predictions": {}}'],
)
def test_a_damaged_file_is_set_aside(content):
    for number in 1, 2:
        FILE.write_bytes(content)
        board = Board("oil", "gas")
        play(board, "nil")
        assert Path(f"ladder-progress-damaged-{number}.json").read_bytes() == content
        assert "was damaged" in board.html and json.loads(FILE.read_bytes())["boards"]


def test_a_newer_file_is_left_alone():
    FILE.write_bytes(content := b'{"version": 99}')
    board = Board("oil", "gas")
    play(board, "nil")
    assert FILE.read_bytes() == content and "newer version" in board.html


def test_play_goes_on_in_a_read_only_folder(monkeypatch):
    def refuse(path, content):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(saving, "write_atomically", refuse)  # Permissions do not stop root.
    board = Board("oil", "gas")
    play(board, "nil nip nap gap")
    assert board.ladder and "not being saved" in board.html


def test_morph_mode():
    board = MorphBoard("cold", "warm")
    assert "locked as “b”, but warm needs “w”" in play(board, "bold")
    assert "locked" in play(board, "told") and "first letter locked" in board.html
    board.act("undo")
    assert "Morph success" in play(board, "cord card ward")
    board = MorphBoard("hate", "love", "date dote dove love".split())
    play(board, "date dote dove love")
    assert board.ladder is None


@pytest.mark.parametrize("pair", [("oil", "oil"), ("oil", "wins"), ("oix", "gas"), (1, 2)])
def test_bad_puzzles(pair):
    with pytest.raises(LadderError):
        Board(*pair)


def test_a_prediction_also_says_that_the_file_was_damaged():
    FILE.write_bytes(b"{")
    assert "was damaged" in Prediction("2.1").notice.html
