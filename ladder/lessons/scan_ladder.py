"""Question 1.3b: the search on an array. Any valid ladder passes."""

from ladder.checks.examination import Examination
from ladder.checks.exercise import Exercise
from ladder.lessons.puzzles import puzzles
from ladder.lessons.search_judge import SEARCHES, judge_any_ladder, repeats_remark, search_growth
from ladder.scan import scan_ladder


def remark(examination: Examination) -> str:
    for trial in examination.trials:
        if trial.expected and len(trial.got) > len(trial.expected):
            return (
                f"Your ladders are not always the shortest. It gave {' → '.join(trial.got)}, where "
                f"{' → '.join(trial.expected)} is shorter. That is fine here. Part 2 asks for a "
                "shortest one, so think about which waiting word should go next."
            )
    return repeats_remark(examination)


Exercise(
    name="scan_ladder",
    reference=scan_ladder,
    off_limits=SEARCHES,
    cases=puzzles,
    judge=judge_any_ladder,
    remark=remark,
    growth=search_growth(tuple, scans=True),
    hints=[
        "You have seen all the pieces above: neighbours, the queue, and `came_from`. Start by "
        "copying your loop from `reachable` into your function.",
        "Use `came_from` in place of `seen`: a word has been seen if it is a key. When you"
        " put a new neighbour in the queue, record which word it came from.",
        "Put the start in the queue, and in `came_from` with None. While the queue is not"
        " empty, take its oldest word. If that is the goal, follow the notes back and return"
        " the ladder. Otherwise, record and queue each neighbour that is not in `came_from`."
        " After the loop, return None.",
    ],
)
