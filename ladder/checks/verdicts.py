"""Put the evidence into words: the call, what came back, and what should have."""

import re
import reprlib
from collections.abc import Sized
from pathlib import Path
from typing import Any

from networkx import Graph

from ladder.checks.bench import Trial
from ladder.checks.result import Mistake, Result, Status
from ladder.support.errors import did_you_mean

BRIEF = reprlib.Repr()
BRIEF.maxlist = BRIEF.maxtuple = BRIEF.maxset = BRIEF.maxdeque = BRIEF.maxdict = 16
BRIEF.maxstring = BRIEF.maxother = 200
BRIEF.maxlevel = 3

STOPS = {
    "time": "It was still running when its time was up, so it was stopped.",
    "memory": "It was filling the computer's memory, so it was stopped.",
    "depth": "It kept calling itself, hundreds of calls deep (a RecursionError).",
    "interrupt": "It was interrupted before it finished.",
}
LIKELY_CAUSES = {
    "time": (
        "The likely cause is an endless loop at that line. What must change for the loop to "
        "end, and does every trip round it bring that closer?"
    ),
    "memory": (
        "The likely cause is a list or queue that grows for ever. Is something being added "
        "faster than it is taken out, or added to the very list that a loop is going through?"
    ),
    "depth": (
        "Either the recursion has no case that ends it, or it goes round in circles before it gets "
        "there. Print the arguments at the top of your function: does the same word come back?"
    ),
}
# What Python's commonest complaints mean, by a pattern in the error's type and message.
ERRORS = {
    r"builtin_function_or_method|'method'|argument: 'self'|add_(node|edge)\(\) missing": (
        "Something here is a function that has not been called, or not been given enough. Does "
        "every call have its brackets, as in `line.strip()`, `queue.popleft()` and `nx.Graph()`?"
    ),
    "NoneType": (
        "A value here is `None`. That is what you get from a function with no `return`, and from "
        "`.append()`, `.reverse()` and `.sort()`, which change a list where it is."
    ),
    "indices must be integers": (
        "Only a number can go in those square brackets. `for x in word` gives the letters; "
        "`for i in range(len(word))` gives their positions."
    ),
    "values to unpack": (
        "There are not as many values on the right as names on the left. Print the right side: a "
        "text that ends in `\\n` splits into one more piece than you may expect."
    ),
    "^(NameError|UnboundLocalError)": (
        "Python does not know that name here. Check its spelling, and that it gets a value before "
        "this line. After a restart, run the cells above again."
    ),
    "^IndexError": (
        "That position does not exist. A list or word of length n has positions 0 to n - 1, and "
        "an empty list has none."
    ),
    "^KeyError": "That key is not in the dict at this moment.",
    "^SystemExit": "`exit()` ends the whole program. To leave a function, use `return`.",
}
INVESTIGATE = (
    "To see why, put some `print` lines in your function to show what its variables hold, and "
    "check again: what this call prints will appear here."
)


def explain(error: BaseException) -> str:
    if isinstance(error, AttributeError) and error.name and error.obj is not None:
        if guess := did_you_mean(error.name, dir(error.obj), most=1):
            return f"Python knows no `{error.name}` here.{guess}"
    text = f"{type(error).__name__}: {error}"
    return next((advice for sign, advice in ERRORS.items() if re.search(sign, text)), INVESTIGATE)


def size_of(value: Any) -> int:
    return len(value) if isinstance(value, Sized) else 0


def show(value: Any) -> str:
    """A value, short enough to read."""
    if isinstance(value, Graph):
        edges = BRIEF.repr([edge[:2] for edge in value.edges])
        return f"{type(value).__name__} with nodes {BRIEF.repr(list(value))}\nand edges {edges}"
    try:
        return BRIEF.repr(value)[:600]
    except Exception:
        return f"a value of type {type(value).__name__}"


def as_code(value: Any) -> str:
    """An argument in full, as it would be typed."""
    if isinstance(value, Graph):
        return f"nx.Graph({ {word: list(value[word]) for word in value}!r})"
    return repr(str(value) if isinstance(value, Path) else value)


def clipped(printed: str, most: int) -> str:
    lines = [line[:120] for line in printed.rstrip("\n").splitlines()]
    return "\n".join(lines[:most] + ["… and more"] * (len(lines) > most)) or "(nothing)"


def unattempted(name: str) -> Result:
    summary = "Write your answer in the cell above, run that cell, then run this one again."
    advice = "Done that? Look for a red error under your cell, and check the spelling of the name."
    return Result(name, "unattempted", summary, advice)


def borrowed(name: str) -> Result:
    return Result(
        name,
        "wrong",
        "That is the library's own function at work, not yours.",
        f"Write `{name}` yourself and run its cell. If you have, an `import` has replaced it"
        " since.",
        mistake="Hands in the library's function",
    )


def sluggish(name: str) -> Result:
    return Result(
        name,
        "too slow",
        "Its answers were right so far, but it ran out of time on inputs of only a few words.",
        "Look for work that does not depend on the arguments, such as reading a whole dictionary "
        "at every call, or for a search that tries every possible route.",
    )


def failure(name: str, trial: Trial, mistake: Mistake | None, prints: bool) -> Result:
    """The verdict on one failing call."""
    outcome = trial.outcome
    facts = [("The call", f"{name}({', '.join(map(as_code, trial.case))})")]
    status: Status = "wrong"
    summary, advice = trial.problem, INVESTIGATE
    if outcome.stopped:
        status = "crashed" if outcome.stopped == "depth" else "too slow"
        summary, advice = STOPS[outcome.stopped], LIKELY_CAUSES.get(outcome.stopped, "")
    elif error := outcome.error:
        status, summary = "crashed", "It stopped with an error."
        advice = explain(error)
        facts.append(("The error", f"{type(error).__name__}: {error}"[:300]))
    elif not prints:
        facts.append(("It returned", show(trial.got)))
    if outcome.line:
        facts.append(("Where", outcome.line))
    if outcome.printed or (prints and trial.returned):
        facts.append(("It printed", clipped(outcome.printed, 12 if prints else 6)))
    facts.append(("Expected", clipped(trial.expected, 12) if prints else show(trial.expected)))
    if trial.returned and trial.damaged:
        left = trial.given[0]
        facts.append(("It left", show(left) if left else "nothing in its argument"))
    ladder = list(trial.got) if trial.bad_rung is not None else []
    if mistake:
        advice = mistake.advice
    title = mistake.title if mistake else ""
    return Result(name, status, summary, advice, title, facts, ladder, trial.bad_rung)
