"""Guesses what each column of a list of questions holds, and in which language."""

import re
from collections import defaultdict
from typing import NamedTuple

from trainer.school.sheets.headings import bare_heading
from trainer.school.sheets.limits import MAX_COLUMNS
from trainer.school.sheets.rows import Row

TEXT, RIGHT, WRONG, WHY, FOR_EXAMS = "text", "right", "wrong", "why", "for-exams"
# Each letter is a part too: the choice of that name.
LETTERS = "ABCDEF"
_ANY_CHOICE = "choice"

_CHOICE = "choice|option|answer|alternative|選択肢?|回答|解答|答え"
_LABELS = {
    label: letter
    for labels in ("abcdef", "123456", "アイウエオカ")
    for label, letter in zip(labels, LETTERS, strict=True)
}
_SPELLINGS = {
    TEXT: "question(s|text)?|prompt|stem|(問題|質問|設問)(文|内容)?|問い",
    RIGHT: "(right|correct)(answers?|choice|option|letter|number)?|answer(key|letter|number)?"
    "|ans|key|正誤|(正解|正答|解答|回答|答え?)(の?(番号|記号|選択肢|肢))?",
    WRONG: r"((wrong|incorrect)(answers?|choice|option)?|distract[eo]r|誤答|不正解|誤り|間違い"
    r"|ダミー)[\da-f]?",
    WHY: "why(itisright)?|reason|explanation|rationale|feedback|解説文?|理由|説明",
    FOR_EXAMS: "(for|onlyfor)?(exam|test)s?only|(only)?forexams?|(試験|テスト)(専用|用|のみ)",
    _ANY_CHOICE: "choice|option|選択肢",
}
_LANGUAGE_NAMES = {"en": "english|英語|英文|eng|en", "ja": "japanese|日本語|和文|jpn|ja|jp"}
_JAPANESE = re.compile("[\u3040-\u30ff\u3400-\u9fff\uff66-\uff9f]")
_ROWS_SAMPLED = 50
WHOLE_HEADER = 5


class Heading(NamedTuple):
    word: str
    part: str
    # The language that it names, if any, and the one that it is written in.
    names: str
    script: str
    # A choice's own letter, number or kana, as a bare heading.
    label: str = ""


def use_of(language: str, part: str) -> str:
    return part if part == FOR_EXAMS else f"{language}-{part}"


def read_heading(written: str) -> Heading | None:
    word = bare_heading(written)
    readings = [(word, "")]
    for language, names in _LANGUAGE_NAMES.items():
        if found := re.fullmatch(f"(?:{names})(.+)|(.+?)(?:{names})", word):
            readings.append((found[1] or found[2], language))
    script = "ja" if _JAPANESE.search(word) else "en"
    for rest, language in readings:
        for part, spelling in _SPELLINGS.items():
            if re.fullmatch(spelling, rest):
                return Heading(word, part, language, script)
        if (label := re.sub(f"^({_CHOICE})", "", rest)) in _LABELS:
            return Heading(word, _LABELS[label], language, script, label)
    return None


def headings_in(row: Row) -> dict[int, Heading]:
    columns = range(min(len(row.cells), MAX_COLUMNS))
    return {column: heading for column in columns if (heading := read_heading(row.cell(column)))}


def strength(row: Row) -> int:
    """A question's own choices may be 1, 2 and 3, so such headings alone are no header."""
    parts = {heading.part for heading in headings_in(row).values()}
    # Whole headers are equal, so that the first is taken and no question is left above it.
    if {TEXT, RIGHT} <= parts and _ANY_CHOICE not in parts:
        return WHOLE_HEADER
    if TEXT in parts:
        return min(len(parts) + 1, WHOLE_HEADER)
    return min(len(parts), WHOLE_HEADER - 1) if RIGHT in parts else 0


def guess_uses(header: Row, rows: list[Row]) -> dict[int, str]:
    found = headings_in(header)
    below = [row for row in rows if row.number > header.number][:_ROWS_SAMPLED]
    asked_in = {
        column: heading.names or _language_of(column, below) or heading.script
        for column, heading in found.items()
        if heading.part == TEXT
    }
    languages = list(dict.fromkeys(asked_in.values())) or [_language_of_headings(found)]
    uses = {column: use_of(language, TEXT) for column, language in asked_in.items()}
    by_part: dict[str, dict[int, Heading]] = defaultdict(dict)
    for column, heading in found.items():
        if heading.part != TEXT:
            by_part[heading.part][column] = heading
    for part, alike in by_part.items():
        letters = {language: iter(LETTERS) for language in _LANGUAGE_NAMES}
        for column, language in _languages_of(alike, languages).items():
            # With too many choices the last letter comes twice, and the preview says so.
            named = next(letters[language], LETTERS[-1]) if part == _ANY_CHOICE else part
            uses[column] = use_of(language, named)
    return dict(sorted(uses.items()))


def _language_of_headings(found: dict[int, Heading]) -> str:
    return "ja" if any(heading.script == "ja" for heading in found.values()) else "en"


def _language_of(column: int, rows: list[Row]) -> str:
    """English headings may stand over Japanese questions, and the other way round."""
    texts = [text for row in rows if any(map(str.isalpha, text := row.cell(column)))]
    if not texts:
        return ""
    return "ja" if 2 * sum(bool(_JAPANESE.search(text)) for text in texts) >= len(texts) else "en"


def _languages_of(alike: dict[int, Heading], languages: list[str]) -> dict[int, str]:
    """For the columns of one part, given the languages of the questions in their order."""
    named = {heading.names for heading in alike.values()}
    unnamed = [language for language in languages if language not in named]
    scripts = {heading.script for heading in alike.values()}
    guessed = {}
    for place, (column, heading) in enumerate(alike.items()):
        if heading.names:
            guessed[column] = heading.names
        elif len(languages) == 1 or len(unnamed) == 1:
            guessed[column] = (unnamed or languages)[0]
        elif len(scripts) > 1 or len(alike) == 1:
            guessed[column] = heading.script
        else:
            guessed[column] = _by_turn(list(alike.values()), place, languages)
    return guessed


def _by_turn(alike: list[Heading], place: int, languages: list[str]) -> str:
    """A heading that comes twice is in the first language, and then in the second."""
    same = [at for at, heading in enumerate(alike) if heading.word == alike[place].word]
    return languages[2 * same.index(place) // len(same)]
