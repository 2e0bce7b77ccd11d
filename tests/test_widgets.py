from itertools import combinations, product

import networkx as nx
import pytest

from ladder import LadderError, load_words
from ladder import widgets as w
from ladder.drawing import pill_width, spread_out
from ladder.lessons.predictions import QUESTIONS

GREEK = ["γάτα", "γάλα", "σάλα", "σέλα", "ναός"]


def test_edge_chooser():
    chooser = w.EdgeChooser()

    def join(*words):
        for word in words:
            chooser.act("pick", value=word)
        chooser.act("check")
        return chooser.reply[0]

    assert "same letters, but they differ in 5 positions" in join("stone", "notes")
    assert "6 edges still to find" in join("notes", "stone")
    assert "That is the graph" in join(*(word for edge in chooser.truth for word in edge))


@pytest.mark.parametrize("name", QUESTIONS)
def test_a_prediction_says_nothing_until_it_is_committed(name):
    question, widget = QUESTIONS[name], w.Prediction(name)
    wrong = next(choice for choice in question.choices if choice != question.answer)
    widget.choices.value = wrong
    assert "lw-message bad" not in widget.message.html
    for _ in range(1 + question.experiment):
        widget.commit_button.click()
    assert "lw-message bad" in widget.message.html
    widget.choices.value = question.answer
    assert "Yes" in widget.message.html and widget.first == wrong


def test_the_explorer_caps_what_it_draws_and_says_so():
    cube = ["".join(letters) for letters in product("ab", repeat=9)]
    explorer = w.LadderExplorer("a" * 9, "b" * 9, cube)
    assert "More than 200" in explorer.summary and "Only the first" in explorer.summary
    explorer = w.LadderExplorer("angel", "ocean")
    assert "island of ocean has" in explorer.canvas.value
    explorer.pair.boxes[0].value = "<i>xx"
    explorer.pair.go.click()
    assert "not in the word list" in explorer.error and "<i>" not in explorer.error_line.html


@pytest.mark.parametrize(
    "widget", [w.SearchPlayer, w.Race, w.LadderExplorer, w.WordWalker, w.EdgeChooser]
)
def test_a_teachers_list_is_enough(widget):
    view = widget(words=GREEK)
    assert "σέλα" in repr(view) or "γάτα" in repr(view)


def test_drawings_escape_their_labels():
    odd = ["<b>", "<i>"]
    pictures = [w.draw_array(odd), w.draw_graph(odd), w.draw_layers(odd, "<b>")]
    pictures += [w.draw_ladder(odd, odd), w.draw_morphs(*odd, odd), w.draw_counts({1: 2}, *odd)]
    for html in [picture.html for picture in pictures] + [w.Board(*odd, odd).html]:
        assert "<i>" not in html and "&lt;" in html


def test_graph_labels_do_not_overlap():
    graph = nx.relabel_nodes(nx.barbell_graph(8, 3), dict(enumerate(load_words(5))))
    for (x1, y1), (x2, y2) in combinations(spread_out(graph).values(), 2):
        assert abs(x1 - x2) >= pill_width("words") - 8 or abs(y1 - y2) >= 24
    with pytest.raises(LadderError, match="only 60"):
        w.draw_graph(load_words(3))


@pytest.mark.parametrize(
    "change, complaint",
    [
        ({"sizes": "ten"}, "whole number"),
        ({"sizes": ""}, "list of whole numbers"),
        ({"sizes": "9000"}, "largest island"),
        ({"pairs": "0"}, "from 1 to"),
        ({"length": "40"}, "no words of length 40"),
        ({"sizes": "2400", "pairs": "900"}, "Press Run again"),
    ],
)
def test_the_panel_does_not_start_on_a_bad_or_long_setting(change, complaint):
    panel = w.GrowthPanel()
    panel.act("run", **panel.fields | change)
    assert complaint in panel.html and not panel.running
