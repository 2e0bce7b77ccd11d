"""An experiment's settings: refuse bad ones, and say how long good ones will take."""

from collections.abc import Iterable, Sequence

from ladder.experiments.fitting import duration
from ladder.experiments.measuring import timed
from ladder.rules import Word
from ladder.scan import scan_neighbors
from ladder.support.errors import LadderError, require_whole

SIZES = (75, 150, 300, 600)
PAIRS = 12
LONG_RUN = 20  # seconds


def require_settings(sizes: Iterable[int], pairs: int, seed: int) -> list[int]:
    """The sizes in order, if all the settings make sense."""
    if isinstance(sizes, str) or not isinstance(sizes, Iterable) or not (sizes := list(sizes)):
        raise LadderError("The sizes must be a list of whole numbers, such as [100, 200, 400].")
    for size in sizes:
        require_whole("A size", size, 10, 100_000)
    require_whole("The number of pairs", pairs, 1, 1000)
    require_whole("The seed", seed, 0, 10**9)
    return sorted(set(sizes))


def estimate(words: list[Word], sizes: Sequence[int], pairs: int, scans: int = 1) -> float:
    """Seconds on this machine. A scan expands about half the words, and is run twice."""
    some = words[:500]
    each = timed(lambda: scan_neighbors(some, some[0])) / len(some)
    return 0.3 + 2.4 * each * scans * pairs * sum(size * size / 2 for size in sizes)


def announce(seconds: float) -> None:
    if seconds > LONG_RUN:
        print(f"This will take about {duration(seconds)}. Interrupt it to keep the points so far.")
