"""What a function uses besides its arguments: globals, default values and closures.

The checker swaps these for a moment. That protects the student's own data, and it lets a
suspicion be tested: if emptying `visited` makes the function right, `visited` was the trouble.
"""

import inspect
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from types import CodeType, FunctionType
from typing import Any

from networkx import Graph

from ladder.running.guard import is_students

CONTAINERS = (list, set, dict, deque, Graph)


@dataclass(eq=False)
class Slot:
    """One named place, and the value that it held when the check began."""

    name: str
    value: Any
    put: Callable[[Any], None]
    is_default: bool = False


def names_in(code: CodeType) -> list[str]:
    inner = [constant for constant in code.co_consts if isinstance(constant, CodeType)]
    return [*code.co_names, *(name for part in inner for name in names_in(part))]


def plain_function(answer: Any) -> FunctionType | None:
    """The student's def behind a decorator, a partial or a bound method."""
    answer = inspect.unwrap(getattr(answer, "func", answer)) if callable(answer) else None
    answer = getattr(answer, "__func__", answer)
    return answer if isinstance(answer, FunctionType) else None


def slots_of(answer: Any) -> list[Slot]:
    """The slots of a function, and of the student's helpers that it calls."""
    slots: dict[tuple[int, str], Slot] = {}
    seen, waiting = set(), [answer]
    while waiting:
        function = plain_function(waiting.pop())
        if function and function not in seen and is_students(function.__code__.co_filename):
            seen.add(function)
            for home, slot in own_slots(function):
                slots.setdefault((id(home), slot.name), slot)
                waiting.append(slot.value)
    return list(slots.values())


def own_slots(function: FunctionType) -> Iterator[tuple[object, Slot]]:
    code = function.__code__
    for space in function.__globals__, function.__dict__:
        for name in names_in(code):
            if name in space:
                yield space, Slot(name, space[name], partial(space.__setitem__, name))
    for name, cell in zip(code.co_freevars, function.__closure__ or ()):
        with suppress(ValueError):  # A cell that is not filled yet.
            yield cell, Slot(name, cell.cell_contents, partial(setattr, cell, "cell_contents"))
    defaults = function.__defaults__ or ()
    for index, value in enumerate(defaults):
        name = code.co_varnames[code.co_argcount - len(defaults) + index]
        yield function, Slot(name, value, partial(put_default, function, index), is_default=True)


def put_default(function: FunctionType, index: int, value: Any) -> None:
    defaults = list(function.__defaults__ or ())
    defaults[index] = value
    function.__defaults__ = tuple(defaults)


@contextmanager
def swapped(values: dict[Slot, Any], afterwards: dict[Slot, Any]) -> Iterator[None]:
    """Put values into slots. At the end, put in what `afterwards` has, or else the originals."""
    with ExitStack() as stack:
        for slot, value in values.items():
            stack.callback(slot.put, afterwards.get(slot, slot.value))
            slot.put(value)
        yield
