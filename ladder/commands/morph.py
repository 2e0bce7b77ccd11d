"""`ladder morph`: solve a Word Morph puzzle from standard input."""

import argparse
import sys

from ladder.support.errors import LadderError
from ladder.word_morph import format_morph, morph, parse_puzzle
from ladder.words.decoding import decode


def add_arguments(sub: argparse.ArgumentParser) -> None:
    sub.add_argument("--greedy", action="store_true", help="take the first step and never go back")


def run(arguments: argparse.Namespace) -> int:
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
