"""A panel for the growth experiment. It runs in a thread, so that its Stop button can be heard."""

import re
import threading
from time import perf_counter

from ladder.experiments import MyCode, Results
from ladder.experiments.fitting import duration
from ladder.experiments.in_size import Growth
from ladder.experiments.settings import LONG_RUN
from ladder.experiments.stopping import raise_in
from ladder.rules import Word
from ladder.support.errors import LadderError
from ladder.widgets.view import View, button, form, message, text_box


def whole_number(name: str, text: str) -> int:
    if not re.fullmatch(r"-?\d{1,12}", text.strip()):
        raise LadderError(f"{name} must be a whole number, not {text.strip()[:20]!r}.")
    return int(text)


class GrowthPanel(View):
    """After a run, `.results` holds the rows and the figure."""

    kind = "panel"

    def __init__(self, words: list[Word] | None = None, mine: MyCode | None = None) -> None:
        super().__init__()
        self.words, self.mine = words, mine
        self.fields = {"sizes": "100 200 400 800", "pairs": "10", "length": "5", "seed": "0"}
        self.results: Results | None = None
        self.worker: threading.Thread | None = None
        self.lock = threading.Lock()
        self.measuring = False
        self.warned: dict[str, str] = {}
        self.status, self.done, self.plot = "Choose the settings and press Run.", 0.0, ""
        self.refresh()

    @property
    def running(self) -> bool:
        return self.worker is not None

    def on_run(self, **fields: str) -> None:
        if self.running:
            raise LadderError("An experiment is running. Stop it first.")
        self.fields = fields
        if re.search(r"\b\d{1,3},0\d\d\b", fields["sizes"]):
            raise LadderError("Write each size without a comma in it: 1000, not 1,000.")
        sizes = [whole_number("A size", size) for size in fields["sizes"].replace(",", " ").split()]
        pairs, length, seed = (
            whole_number(n.capitalize(), fields[n]) for n in ("pairs", "length", "seed")
        )
        plan = Growth(sizes, pairs, length, seed, self.words, self.mine)
        if plan.seconds > LONG_RUN and self.warned != fields:
            self.warned = fields
            self.status = (
                f"This will take about {duration(plan.seconds)}. Press Run again to go ahead."
            )
            return
        self.status, self.done = f"Running, for about {duration(plan.seconds)}.", 0
        self.results, self.plot = plan.results, ""
        self.worker = threading.Thread(target=self.work, args=(plan,), daemon=True)
        self.worker.start()

    def on_stop(self) -> None:
        with self.lock:
            if self.measuring and self.worker and self.worker.ident:
                self.measuring = False
                raise_in(self.worker.ident, KeyboardInterrupt)

    def work(self, plan: Growth) -> None:
        try:
            try:
                self.measuring = True
                self.measure(plan)
            finally:
                with self.lock:
                    self.measuring = False
            self.status = "Finished."
        except KeyboardInterrupt:
            plan.results.stopped, self.status = True, "Stopped."
        except Exception as error:
            self.status, self.error = "Stopped.", f"The experiment failed: {error}"
        self.plot, self.worker = plan.results._repr_html_(), None
        self.refresh()

    def measure(self, plan: Growth) -> None:
        whole, shown = plan.pairs * sum(size**2 for size in plan.sizes), 0.0
        for batch in plan.batches():
            plan.results.rows += batch
            self.done += batch[0]["N"] ** 2 / whole
            if perf_counter() - shown > 0.3:
                shown = perf_counter()
                left = duration(max(plan.seconds * (1 - self.done), 1))
                self.status = f"Measuring N = {batch[0]['N']:,}. About {left} to go."
                with self.lock:  # A stop must not land while a message to the page is half sent.
                    self.refresh()

    def describe(self) -> str:
        return "A panel that runs the growth experiment with your own settings, in JupyterLab."

    def render(self) -> str:
        labels = {"sizes": "Sizes", "pairs": "Pairs", "length": "Word length", "seed": "Seed"}
        boxes = [
            text_box(labels[n], n, value, 20 if n == "sizes" else 3)
            for n, value in self.fields.items()
        ]
        bar = f'<progress value="{self.done:.3f}" aria-label="Progress"></progress>'
        stop = button("Stop", "stop", off=not self.running)
        return (
            f"{form('run', 'Run', *boxes)}<div"
            f' class="lw-bar">{stop}{bar}{message(self.status)}</div><div>{self.plot}</div>'
        )
