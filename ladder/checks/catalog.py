"""Find an exercise by its name. The engine knows none: the content is loaded by name."""

from importlib import import_module

from ladder.checks.exercise import EXERCISES, Question


def exercises() -> dict[str, Question]:
    """Every exercise. One that an instructor defines replaces ours of the same name."""
    own = dict(EXERCISES)
    import_module("ladder.lessons.contents")
    EXERCISES.update(own)
    return EXERCISES
