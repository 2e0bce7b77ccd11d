import csv
import random
from pathlib import Path
from shutil import copy

import networkx as nx
import pytest

from ladder import LadderError, build_graph, load_words
from ladder import experiments as ex
from ladder.checks import my_code
from ladder.course import solved_path, student_path
from ladder.experiments.fitting import fit, means, where
from ladder.experiments.preprocessing import BUILDS, measure_build
from ladder.experiments.stopping import TimeIsUp, time_limit
from ladder.solver.samples import grow
from tests.gallery.first import PRELUDE, edit
from tests.helpers import run_cell

CHAIN = ["cat", "cog", "cot", "dog", "emu"]
SMALL = {"sizes": [40, 80], "pairs": 3}


def counts(rows):
    return [(row["expanded"], row["operations"]) for row in rows]


def test_counts_by_hand():
    # cat, cot and cog are expanded. The scan reads 5 words for each; they have 1, 2 and 2 edges.
    assert counts(ex.four_ladders(CHAIN, puzzles=[("cat", "dog")])) == [(3, 15), (3, 5)]
    assert counts(ex.four_ladders(CHAIN, puzzles=[("cat", "emu")])) == [(4, 20), (4, 6)]
    # Both list 5 nodes and add 3 edges. Then 5 words and 10 pairs, or 5 words at 3 positions.
    work = [measure_build(name, build, CHAIN)["operations"] for name, build in BUILDS.items()]
    assert work == [5 + 3 + 5 + 10, 5 + 3 + 15]


def test_samples_are_connected_and_nested():
    sample = grow(load_words(5), 200, random.Random(3))
    assert all(nx.is_connected(build_graph(sample[:size])) for size in (2, 20, 200))
    assert grow(load_words(5), 50, random.Random(3)) == sample[:50]


def test_exponents_and_forecast():
    results = ex.growth()
    scan, walk = (fit(where(results, method=name), "operations") for name in ("scan", "walk"))
    assert 1.85 < scan.exponent < 2.15 and 1.0 < walk.exponent < 1.35
    doubled = means(where(ex.run_forecast(results), method="scan"), "N", "operations")
    assert doubled[1200] == pytest.approx(scan.at(1200), rel=0.2)


def test_counts_repeat_and_the_seed_changes_them():
    assert (
        counts(ex.growth(**SMALL))
        == counts(ex.growth(**SMALL))
        != counts(ex.growth(**SMALL, seed=1))
    )


def test_the_scan_passes_n_times_m_but_never_n_squared():
    work = means(where(ex.growth_in_m(200), method="scan"), "M", "operations")
    assert work[8] > 3 * 200 * 8 and 0.9 * 200**2 < max(work.values()) <= 200**2


def test_the_builds_grow_differently():
    rows = where(ex.price_of_preprocessing([100, 200, 400], pairs=1), job="build")
    slow, quick = (fit(where(rows, method=name), "operations").exponent for name in BUILDS)
    assert 1.9 < slow < 2.05 and 0.95 < quick < 1.2


def test_the_trap_misleads():
    rows = ex.sampling_trap().rows
    random_, connected = (fit(where(rows, sample=s), "operations") for s in ("random", "connected"))
    assert random_.exponent < 1.4 and connected.exponent > 1.8


def test_saved_answers_join_every_experiment():
    for name in "01_part1_array", "02_part2_graph":
        copy(solved_path(name), ".")
    mine = my_code()
    assert len(mine.functions) == 3 and not mine.notes
    for results in (
        ex.four_ladders(mine=mine, puzzles=[("oil", "gas")]),
        ex.run_forecast(ex.growth(**SMALL, mine=mine)),
        ex.growth_in_m(40, mine=mine),
        ex.price_of_preprocessing(**SMALL, mine=mine),
    ):
        assert all(
            row["operations"] == row["N"] * row["expanded"]
            for row in where(results, method="my scan")
        )
        assert where(results, method="my walk") and b"my scan" in results.image("svg")
        assert results.summary and not results.notes
    copy(student_path("01_part1_array"), ".")
    assert "scan_ladder is left out: it is not written" in repr(my_code())


def test_a_function_that_fails_is_left_out_with_the_reason():
    def measured(*change):
        function = run_cell(edit("scan_ladder", *change), run_cell(PRELUDE))["scan_ladder"]
        return ex.growth(**SMALL, mine=my_code(scan_ladder=function))

    results = measured("ladder.reverse()", "pass")
    assert "Ladder is reversed" in results.summary and not where(results, method="my scan")
    results = measured("    queue = ", "    assert len(words) < 50\n    queue = ")
    assert "AssertionError" in results.summary and len(where(results, method="my scan")) == 3
    results = measured("    queue = ", "    words = set(words)\n    queue = ")
    assert "times only" in results.summary and results.image()


def test_timed_code_can_be_stopped():
    with pytest.raises(TimeIsUp), time_limit(0.05):
        while True:
            pass


def test_an_interrupt_keeps_the_points_so_far():
    results = ex.growth(**SMALL)
    rows, results.rows = results.rows, []

    def interrupted():
        yield rows[:2]
        raise KeyboardInterrupt

    assert results.collect(interrupted()).rows == rows[:2]
    assert "Stopped early" in results._repr_html_()


def test_saving():
    results = ex.four_ladders(["=$a", "=$b", "é$b"], puzzles=[("=$a", "é$b")])
    Path("rows.csv").write_bytes(b"earlier")
    with results.save("rows.csv").open(encoding="utf-8-sig") as file:
        row = next(csv.DictReader(file))
    assert (row["start"], row["goal"], row["operations"]) == ("'=$a", "é$b", "6")
    assert Path("rows-earlier-1.csv").read_bytes() == b"earlier"
    assert results.save("a.png").read_bytes()[1:4] == b"PNG"
    assert b"<svg" in results.save("a.svg").read_bytes()
    with pytest.raises(LadderError, match=".csv, .png or .svg"):
        results.save("a.doc")
