"""The `ladder` command. Each subcommand imports what it needs, so that `solve` starts quickly."""

import argparse
import io
import sys
from itertools import islice
from pathlib import Path

from ladder.errors import LadderError, plural
from ladder.rules import require_puzzle, require_same_length
from ladder.solver import Solver
from ladder.word_morph import format_morph, morph, parse_puzzle
from ladder.words import load_words, tidy

SHOWN = 50  # The most ladders that `solve --all` prints.


def main(argv: list[str] | None = None) -> int:
    """Run a subcommand. Bad input gets one line on standard error and exit status 2."""
    argv = sys.argv[1:] if argv is None else argv
    cut = argv.index("--") if "--" in argv and argv[0] == "lab" else len(argv)
    arguments = parser().parse_args(argv[:cut])
    arguments.jupyter = argv[cut + 1 :]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        return int(arguments.run(arguments))
    except LadderError as error:
        print(f"ladder: {error}", file=sys.stderr)
    except BrokenPipeError:  # The reader, such as `head`, has all that it wants.
        return 0
    except OSError as error:
        print(f"ladder: {error}. Check the path, and that you may write there.", file=sys.stderr)
    except KeyboardInterrupt:
        print("ladder: stopped before it finished.", file=sys.stderr)
        return 130
    return 2


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="ladder", description="A word ladder course for JupyterLab.")
    commands = top.add_subparsers(required=True, metavar="COMMAND")

    def command(run: object, name: str, summary: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary)
        sub.set_defaults(run=run)
        return sub

    sub = command(run_lab, "lab", "copy the course to a folder and open it in JupyterLab")
    sub.epilog = "Anything after -- goes to JupyterLab, as in: ladder lab -- --port 9000"
    sub.add_argument("dir", nargs="?", type=Path, default=Path("ladder-course"), metavar="DIR",
                     help="the working folder (default: ladder-course)")  # fmt: skip
    sub.add_argument("--copy-only", action="store_true", help="stop after the copy")
    sub.add_argument("--no-solutions", action="store_true", help="leave the solved notebooks out")

    sub = command(run_solve, "solve", "print a shortest ladder; exit 1 when there is none")
    sub.add_argument("start")
    sub.add_argument("goal")
    sub.add_argument("--all", action="store_true", help=f"every shortest ladder, up to {SHOWN}")
    add_word_options(sub)

    sub = command(run_morph, "morph", "solve a Word Morph puzzle from standard input")
    sub.add_argument("--greedy", action="store_true", help="take the first step and never go back")

    sub = command(run_puzzles, "puzzles", "write a printable sheet of fresh puzzles, and its key")
    sub.add_argument("--length", type=int, default=4, help="letters in each word (default: 4)")
    sub.add_argument("--steps", type=int, default=4, help="steps in each ladder (default: 4)")
    sub.add_argument("--count", type=int, default=3, help="puzzles for each group (default: 3)")
    sub.add_argument("--groups", type=int, default=1, help="different sheets (default: 1)")
    sub.add_argument("--seed", type=int, help="the same seed gives the same puzzles again")
    sub.add_argument("--out", type=Path, default=Path("puzzles"), help="folder (default: puzzles)")
    add_word_options(sub)

    sub = command(run_grade, "grade", "run a folder of notebooks and grade them (no sandbox)")
    sub.add_argument("dir", type=Path, metavar="DIR", help="the folder of submissions")
    sub.add_argument(
        "--out", type=Path, required=True, help="folder for grades.csv and report.html"
    )
    sub.add_argument(
        "--timeout", type=int, default=15, help="seconds for one statement (default: 15)"
    )
    sub.add_argument("--jobs", type=int, default=2, help="notebooks run at once (default: 2)")
    return top


def add_word_options(sub: argparse.ArgumentParser) -> None:
    sub.add_argument("--words", type=Path, metavar="FILE", help="use your own word list")
    sub.add_argument("--column", help="the list's word column: a heading, a number, or all")
    sub.add_argument("--drop-names", action="store_true", help="leave out its capitalised entries")


def own_words(arguments: argparse.Namespace, length: int) -> list[str] | None:
    """The list named by --words, or None for the bundled ones."""
    if arguments.words is None:
        if arguments.column or arguments.drop_names:
            raise LadderError("--column and --drop-names describe a file. Add --words FILE.")
        return None
    from ladder.words.reader import read_words

    return read_words(
        arguments.words, length, column=arguments.column, drop_names=arguments.drop_names
    )


def run_solve(arguments: argparse.Namespace) -> int:
    start, goal = tidy(arguments.start), tidy(arguments.goal)
    require_same_length(start, goal)
    own = own_words(arguments, len(start))
    words = own or load_words(len(start))
    solver = Solver(words)
    ladder = solver.ladder(start, goal) if own or (start in words and goal in words) else None
    if not ladder and not own:
        require_puzzle(large := load_words(size="large"), start, goal)
        solver = Solver(large)
        if ladder := solver.ladder(start, goal):
            print("The common words have no such ladder, so this uses the large list.")
    if not ladder:
        print(
            f"There is no ladder from {start} to {goal} in {arguments.words or 'the large list'}."
        )
        return 1
    ladders = (
        list(islice(solver.all_ladders(start, goal), SHOWN + 1)) if arguments.all else [ladder]
    )
    for ladder in ladders[:SHOWN]:
        print(" -> ".join(ladder))
    size = f"{plural(len(ladder) - 1, 'step')} ({plural(len(ladder), 'word')})"
    if len(ladders) > SHOWN:
        size = f"Showing only the first {SHOWN} shortest ladders, of {size}; there are more."
    elif arguments.all:
        size = f"{plural(len(ladders), 'shortest ladder')} of {size}"
    print(size)
    return 0


def run_morph(arguments: argparse.Namespace) -> int:
    from ladder.words.decoding import decode

    if sys.stdin.isatty():
        prompts = "Initial word: ", "Target: ", "Dictionary, with commas between the words: "
        text = ""
        for prompt in prompts:
            print(prompt, end="", file=sys.stderr, flush=True)
            text += sys.stdin.readline()
    else:
        try:
            text = decode(sys.stdin.buffer.read())
        except LadderError as error:
            raise LadderError(f"The input {error}") from None
    print(format_morph(morph(*parse_puzzle(text), greedy=arguments.greedy)))
    return 0


def run_lab(arguments: argparse.Namespace) -> int:
    from ladder.classroom.lab import copy_course, open_lab

    print(copy_course(arguments.dir, solutions=not arguments.no_solutions), flush=True)
    return 0 if arguments.copy_only else open_lab(arguments.dir, arguments.jupyter)


def run_puzzles(arguments: argparse.Namespace) -> int:
    from ladder.classroom.puzzles import choose_puzzles, fresh_seed
    from ladder.classroom.sheets import write_sheets

    own = own_words(arguments, arguments.length)
    seed = fresh_seed() if arguments.seed is None else arguments.seed
    words = own or load_words(arguments.length)
    groups = choose_puzzles(words, arguments.steps, arguments.count, arguments.groups, seed)
    sheet, key = write_sheets(groups, seed, arguments.out)
    print(
        f"Sheet: {sheet}\nKey:   {key}\nOpen them in a browser to print. To repeat: --seed {seed}"
    )
    return 0


def run_grade(arguments: argparse.Namespace) -> int:
    from ladder.classroom.grading import grade_folder

    grade_folder(arguments.dir, arguments.out, arguments.timeout, arguments.jobs)
    return 0
