"""People's names, as students type them and as course sites write them."""

import re
import unicodedata

# Letters that Unicode neither decomposes nor describes as a plain letter with a mark.
SPELLINGS = str.maketrans({"æ": "ae", "œ": "oe", "þ": "th", "ð": "d", "ı": "i", "ŋ": "n", "ə": "e"})
MARKED_LETTER = re.compile(r"LATIN SMALL LETTER (\w) WITH ")


def words_of(name: str) -> list[str]:
    """A name's parts, with no capitals, accents or apostrophes.

    >>> words_of("Wójcik, Łukasz"), words_of("Đỗ O’Søren-Weiß")
    (['wojcik', 'lukasz'], ['do', 'osoren', 'weiss'])
    """
    text = unicodedata.normalize("NFKD", name).casefold().translate(SPELLINGS)
    text = re.sub("['‘’ʻʼ\u0300-\u036f]", "", text)
    return re.findall(r"[^\W_]+", text if text.isascii() else "".join(map(plain_letter, text)))


def plain_letter(letter: str) -> str:
    found = MARKED_LETTER.match(unicodedata.name(letter, ""))
    return found[1].lower() if found else letter


def split_names(text: str) -> list[str]:
    """The people of a group.

    >>> split_names("Ann Lee, Bo Ray and Cy Wu"), split_names("Lee, Ann; Ray, Bo")
    (['Ann Lee', 'Bo Ray', 'Cy Wu'], ['Lee, Ann', 'Ray, Bo'])
    """
    comma = "" if ";" in text else "|[,，、]"
    parts = re.split(rf"[;&\n]| and | \+ | / {comma}", text)
    return [part.strip(" ,") for part in parts if words_of(part)]


def share_a_person(names: str, others: str) -> bool:
    """Is someone in both groups, even if one gives only a part of their name?"""
    ones, twos = ([set(words_of(name)) for name in split_names(text)] for text in (names, others))
    return any(one <= two or two <= one for one in ones for two in twos)
