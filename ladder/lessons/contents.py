"""The files that hold our exercises. Each `Exercise(...)` makes itself known to `check`."""

from ladder.lessons import (
    both_ends_ladder,
    build_graph,
    count_ladders,
    farthest_word,
    find_neighbors,
    five_letter_words,
    ladder_from_notes,
    morph,
    morph_program,
    one_letter_apart,
    parse_puzzle,
    print_ladder,
    reachable,
    scan_ladder,
    take_turns,
    walk_ladder,
)

MODULES = [
    both_ends_ladder,
    build_graph,
    count_ladders,
    farthest_word,
    find_neighbors,
    five_letter_words,
    ladder_from_notes,
    morph,
    morph_program,
    one_letter_apart,
    parse_puzzle,
    print_ladder,
    reachable,
    scan_ladder,
    take_turns,
    walk_ladder,
]
