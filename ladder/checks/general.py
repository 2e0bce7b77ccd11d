"""Mistakes that any function can have. Each is confirmed by an experiment before it is named."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from networkx import Graph

from ladder.checks.bench import Bench, Case, Trial, copy_of
from ladder.checks.outside import CONTAINERS, Slot, plain_function
from ladder.checks.result import Mistake

Findings = Iterator[tuple[Mistake, Trial | None]]

HELPER = Mistake(
    "An earlier exercise does not pass",
    "This function calls your `{name}`, and with a working `{name}` in its place this call is "
    'right. Go back to that one first: `check("{name}", {name})` shows what it needs.',
)
GLOBAL = Mistake(
    "Uses a global instead of its argument",
    "Your code reads `{name}` from the notebook, not the value that the call passed in. Compare "
    "the names in your `def` line with the names that you use below it, in helpers too.",
)
LEFT_OVER = Mistake(
    "State left over between calls",
    "This call is right when `{name}` starts empty, but `{name}` still holds what earlier calls "
    "put there. {why} Where must it be made, so that every call gets a new one?",
)
PRINTS = Mistake(
    "Prints instead of returning",
    "Your function printed its answer and returned `None`. `print` shows a value to a person; "
    "the code that called your function gets only what you `return`.",
)
NEVER_RETURNS = Mistake(
    "Returns nothing",
    "It gave `None` wherever it had something to find. Follow this call by hand. Does it reach the "
    "`return` that you meant, or does the indentation send it elsewhere first? Is the value itself "
    "`None`? `.reverse()`, `.sort()` and `.append()` change a list, and give back `None`.",
)
RETURNS_EARLY = Mistake(
    "Returns inside the loop",
    "It never gets beyond the first thing that it finds. `return` ends the whole function, not "
    "only one trip round the loop. Look at how yours is indented: is it in the loop, or after it?",
)
DAMAGES = Mistake(
    "Damages the caller's list or graph",
    "The {thing} that you are given is the caller's own, not a copy, so the next call would get "
    "what you left of it. Keep your own notes in something that you make yourself.",
)
MUTATES = Mistake(
    "Removes from the list while looping over it",
    "Your code seems to add to or remove from something while a `for` loop is going through it. "
    "A list then shifts under the loop, which skips the next word; a set or a graph refuses. "
    "Can you leave it alone, and keep track of used words somewhere else?",
)


def outside_causes(bench: Bench, references: Mapping[str, Callable[..., Any]]) -> Findings:
    """Faults that lie outside the function's own lines: in a helper, a global or old state."""
    stores = [slot for slot in bench.slots if isinstance(slot.value, CONTAINERS)]
    for slot in bench.slots:
        for index, argument in enumerate(bench.trials[0].case):
            if not slot.is_default and could_stand_for(slot.value, argument):
                yield GLOBAL.about(name=slot.name), bench.cured_by(from_argument(slot, index))
    for slot in bench.slots:
        helper = plain_function(slot.value)
        if helper and slot.name in references and slot.name != bench.exercise.name:
            if helper is not references[slot.name] and slot.value is not bench.function:
                yield (
                    HELPER.about(name=slot.name),
                    bench.cured_by(fixed(slot, references[slot.name])),
                )
    changed = [slot for slot in stores if len(bench.stand_ins[slot]) != len(slot.value)]
    for group in [changed] * (len(changed) > 1) + [[slot] for slot in stores]:
        why = (
            "A default value is made once, when `def` runs, and not at each call."
            if group[0].is_default
            else "It is made outside the function, so it outlives each call."
        )
        yield LEFT_OVER.about(name=group[0].name, why=why), bench.cured_by(emptied(group))


def could_stand_for(value: Any, argument: Any) -> bool:
    kinds = (list, set, frozenset, tuple), str, Graph
    alike = any(isinstance(value, kind) and isinstance(argument, kind) for kind in kinds)
    return alike and len(value) > 0


Swap = Callable[[Case], dict[Slot, Any]]


def fixed(slot: Slot, value: Any) -> Swap:
    return lambda case: {slot: value}


def from_argument(slot: Slot, index: int) -> Swap:
    if isinstance(slot.value, set | frozenset):
        return lambda case: {slot: set(case[index])}
    return lambda case: {slot: copy_of(case[index])}


def emptied(slots: list[Slot]) -> Swap:
    def swap(case: Case) -> dict[Slot, Any]:
        values = {slot: copy_of(slot.value) for slot in slots}
        for value in values.values():
            value.clear()
        return values

    return swap


def first(trials: list[Trial], test: Callable[[Trial], object]) -> Trial | None:
    """The smallest of the trials that pass the test."""
    return next((trial for trial in trials if test(trial)), None)


def no_value(bench: Bench) -> Findings:
    """A function that gives None wherever a value is due."""
    due = [trial for trial in bench.trials if trial.expected]
    if not bench.exercise.prints and due:
        # Leave out the one-word ladder, which many answers return before they do any work.
        due = [trial for trial in due if trial.expected != [trial.case[-1]]] or due
        if all(trial.returned and trial.got is None for trial in due):
            yield PRINTS, first(due, prints_answer)
            yield NEVER_RETURNS, due[0]


def prints_answer(trial: Trial) -> bool:
    printed, expected = trial.outcome.printed, trial.expected
    if isinstance(expected, list):
        return all(str(item) in printed for item in expected)
    return bool(printed.strip())


def side_effects(bench: Bench) -> Findings:
    yield MUTATES, first(bench.failures, lambda t: "during iteration" in str(t.outcome.error))
    if trial := first(bench.failures, lambda trial: trial.returned and trial.damaged):
        yield DAMAGES.about(thing="graph" if isinstance(trial.case[0], Graph) else "list"), trial
