"""What to say about each of the usual mistakes in a ladder search."""

from ladder.checks.result import Mistake

NO_VISITED = Mistake(
    "No visited set",
    "The search goes round in circles: a word is a neighbour of its own neighbours, so the same "
    "words keep coming back. How could it tell that it has met a word before, and when should it "
    "note that down?",
)
STUCK_QUEUE = Mistake(
    "The loop never ends",
    "It runs for ever even when the start has no neighbours at all. Does each trip round the loop "
    "take a word out of the queue? Does every other loop move on?",
)
ENDLESS_TRACE = Mistake(
    "Tracing back never ends",
    "It finishes when there is no ladder, but not when there is one, so look at what happens once "
    "the goal is found. When you trace back, does each trip move one word closer to the start? "
    "Could the start itself have been recorded as coming from one of its neighbours?",
)
GREEDY = Mistake(
    "Greedy: gives up though a ladder exists",
    "It solves ladders that lead straight to the goal, but not this one. Here the first word that "
    "looks good is a dead end, or the way leads through a word that looks no closer. What happens "
    "to the neighbours that your search does not pick?",
)
REVERSED = Mistake(
    "Ladder is reversed",
    "The words are in backward order. Following where each word came from begins at the goal, so "
    "which end of your list does the goal land on?",
)
END_MISSING = Mistake(
    "Start or goal missing",
    "The steps are good, but the ladder lacks {what}. A ladder includes both its ends. Look at "
    "what your list holds before the loop that fills it, and at when that loop stops.",
)
ALL_VISITED = Mistake(
    "Returns all visited words",
    "These are the words that the search visited, side roads and all. The ladder is only the chain "
    "that leads to the goal. What would you need to remember about each word to find your way"
    " back?",
)
COUNT = Mistake(
    "Returns a count",
    "That is a number, but the exercise asks for the ladder itself, as a list of words. What would "
    "you need to remember about each word, besides how far away it is?",
)
YES_OR_NO = Mistake(
    "Returns True or False",
    "That says whether a ladder exists, but the exercise asks for the ladder itself. What would "
    "you need to remember about each word to find your way back from the goal?",
)
ONE_STRING = Mistake(
    "One string instead of a list",
    "That is one long string. Return a list with one word in each place, and leave the layout to "
    "whoever prints it.",
)
LETTERS = Mistake(
    "A word split into letters",
    "A word has been taken apart. `list`, `set`, `deque`, `extend` and `+=` all go through what you"
    " give them, and going through a string gives its letters. Where did you mean one whole word?",
)
NO_LADDER = Mistake(
    "No ladder not handled",
    "It is right whenever a ladder exists. Here none does, and the answer must be `None`. How does "
    "your search find out that it has run out of words, and what does it do next?",
)
SAME_ENDS = Mistake(
    "Start equals goal",
    "The start is already the goal, so the ladder is that one word, with no steps. Does your "
    "search ever ask whether the start itself is the goal?",
)
ALPHABET = Mistake(
    "Alphabet lacks a letter",
    "It fails whenever a step has to bring in the letter {letters}. If you make neighbours by "
    "trying each letter, go through your alphabet and count: are there 26?",
)
STACK = Mistake(
    "A stack instead of a queue",
    "Your search goes deep before it goes wide: it turns to a far word while nearer ones still "
    "wait, as a stack or a recursion does. Which waiting word must go next, the newest or the "
    "oldest, for the first ladder found to be a shortest one?",
)
SCANS = Mistake(
    "Scans every node instead of using the edges",
    "Your code goes looking for neighbours, as Part 1 did, but the graph has already done that "
    "work. How can you ask it for just the words that are joined to one word?",
)
