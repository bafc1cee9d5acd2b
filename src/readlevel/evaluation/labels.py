"""Work out a scale, and above all its order, from the labels in a catalogue."""

import os
import re
from collections import Counter
from collections.abc import Callable, Sequence

from readlevel.core.errors import DataError
from readlevel.core.scale import Scale, as_number, label_key

_MOST_WHOLE_NUMBER_LEVELS = 30
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_CARDINALS = "one two three four five six seven eight nine ten eleven twelve"
_NUMERALS = "一 二 三 四 五 六 七 八 九 十 十一 十二"
_NUMBER_WORDS = {
    word: number
    for words in (_ORDINALS, _CARDINALS, _NUMERALS)
    for number, word in enumerate(words.split(), 1)
}
_NUMBER_WORD = re.compile(r"[一二三四五六七八九十]+|[a-z]+")
_GRADE = re.compile(r"(?:grade|gr\.?|g|year|小学)? ?(\d+)(?:st|nd|rd|th)?[ -]?(?:grade|年级|年級)?")
_SECONDARY = re.compile(r"(初|高)中?([1-3])(?:年级|年級)?")
_NAMED_GRADES = {"pre-k": -1, "prek": -1, "k": 0, "grade k": 0, "kindergarten": 0, "college": 13}
# Each runs from easiest to hardest; a bar separates spellings of one step.
_LADDERS = (
    "prea1 a1 a1+ a2 a2+ b1 b1+ b2 b2+ c1 c1+ c2",
    "ket pet fce cae cpe",
    "starter beginner|beginning|novice elementary|ele|basic preintermediate|lowerintermediate"
    " intermediate|int upperintermediate advanced|adv proficient|proficiency|expert",
    "veryeasy easy|simple medium|moderate|intermediate|average hard|difficult|complex"
    " veryhard|verydifficult",
    "verylow low medium|mid|middle high veryhigh",
    "elementary|elementaryschool|primary middle|middleschool high|highschool|secondary"
    " college|university",
    "入门|入門 初级|初級 中级|中級 高级|高級",
    "小学|小學 初中 高中 大学|大學",
    "易|容易|简单|簡單 中|中等 难|難|困难|困難",
    "低|低年级|低年級 中|中年级|中年級 高|高年级|高年級",
    " ".join("abcdefghijklmnopqrstuvwxyz") + " z1|z+ z2",
    "i ii iii iv v vi vii viii ix x xi xii",
)

Place = tuple[float, ...]


def plain_number(label: object) -> object:
    """A number typed with a comma, as 1,5 or 1,200, in the form that Python reads."""
    text = str(label).strip()
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", text):
        return text.replace(",", "")
    return text.replace(",", ".") if re.fullmatch(r"-?\d+,\d+", text) else label


def infer_scale(name: str, labels: Sequence[object], levels: Sequence[object] | None) -> Scale:
    """Names are never sorted alphabetically: without a plain order, the user must give one."""
    names = _spellings(labels)
    if levels is not None:
        return _given_scale(name, [str(level).strip() for level in levels])
    if len(names) < 2:
        raise DataError(f"The column '{name}' needs at least two different levels.")
    numbers = [number for key in names if (number := as_number(key)) is not None]
    if len(numbers) == len(names):
        if len(numbers) > _MOST_WHOLE_NUMBER_LEVELS or not all(map(float.is_integer, numbers)):
            return Scale(name)
        return Scale(name, tuple(map(label_key, sorted(numbers))), tuple(sorted(numbers)))
    keys = list(names)
    for read in (_grades, _ladder_steps, _numbered):
        places = read(keys) or read(_without_shared_words(keys))
        if places and len(set(places)) == len(keys):
            order = sorted(range(len(keys)), key=places.__getitem__)
            values = (
                [places[i][0] for i in order]
                if read is _grades and _grades(keys)
                else range(len(keys))
            )
            return Scale(name, tuple(names[keys[i]] for i in order), tuple(map(float, values)))
    shown = ", ".join(list(names.values())[:30])
    raise DataError(
        f"The order of the levels in '{name}' is not plain: {shown}. "
        "List them from easiest to hardest with --levels a,b,c, and spell each in one way."
    )


def _spellings(labels: Sequence[object]) -> dict[str, str]:
    """Each level's key, with the way that it is most often spelt."""
    counts = Counter(" ".join(str(label).split()) for label in labels)
    names: dict[str, str] = {}
    for spelling in sorted(counts, key=lambda spelling: (-counts[spelling], spelling)):
        key = label_key(spelling)
        names.setdefault(key, spelling.upper() if re.fullmatch(r"[abc][12]\+?", key) else spelling)
    return names


def _given_scale(name: str, levels: list[str]) -> Scale:
    keys = list(map(label_key, levels))
    if len(set(keys)) != len(keys) or len(keys) < 2 or "" in keys:
        raise DataError("--levels needs at least two levels, each named once.")
    grades = _grades(keys)
    rising = grades is not None and grades == sorted(set(grades))
    values = [place[0] for place in grades] if grades and rising else range(len(keys))
    return Scale(name, tuple(levels), tuple(map(float, values)))


def _each(keys: Sequence[str], place_of: Callable[[str], Place | None]) -> list[Place] | None:
    places = [place for key in keys if (place := place_of(key)) is not None]
    return places if len(places) == len(keys) else None


def _in_digits(key: str) -> str:
    return _NUMBER_WORD.sub(lambda word: str(_NUMBER_WORDS.get(word[0], word[0])), key)


def _grades(keys: Sequence[str]) -> list[Place] | None:
    def grade(key: str) -> Place | None:
        if key in _NAMED_GRADES:
            return (_NAMED_GRADES[key],)
        if match := _SECONDARY.fullmatch(_in_digits(key)):
            return (int(match[2]) + (6 if match[1] == "初" else 9),)
        match = _GRADE.fullmatch(_in_digits(key))
        return (int(match[1]),) if match else None

    return _each(keys, grade)


def _ladder_steps(keys: Sequence[str]) -> list[Place] | None:
    for ladder in _LADDERS:
        steps = {
            name: (rank,) for rank, step in enumerate(ladder.split()) for name in step.split("|")
        }
        if places := _each([re.sub(r"[ _-]", "", key) for key in keys], steps.get):
            return places
    return None


def _numbered(keys: Sequence[str]) -> list[Place] | None:
    """Names that differ only in their numbers, such as "Stage 3", "500L" or "4-5"."""
    parts = [
        re.split(r"(\d+(?:\.\d+)?)", re.sub(r"^k(?=[-–])", "0", _in_digits(key))) for key in keys
    ]
    if len({"".join(part[::2]).strip(" +-–").replace(" ", "") for part in parts}) > 1:
        return None
    places = [tuple(map(float, part[1::2])) for part in parts]
    return places if all(places) else None


def _without_shared_words(keys: Sequence[str]) -> list[str]:
    """ "Level A" and "Level B" are ordered as A and B are."""
    start = os.path.commonprefix(list(keys))  # noqa: RUF071
    return [key[start.rfind(" ") + 1 :] for key in keys]
