"""The words by which the editor's search finds a setting, whichever language the page is in."""

from collections import defaultdict
from functools import cache

from django import forms
from django.conf import settings
from django.utils import translation

from ..settings.entries import BLOCKS
from ..settings.groups import GROUPS

# What the trade calls them, where their labels do not say so.
_ALSO_CALLED = {
    "min_bet": "limits リミット 最低 下限",
    "max_bet": "limits リミット 最高 上限",
    "bettors_per_spot": "bet behind, back betting, バックベット",
    "spots": "boxes seats 席 ボックス",
    "shuffler": "CSM shuffling machine シャッフラー",
    "penetration": "cut card カットカード",
    "dealer_hits_soft_17": "H17 S17",
    "dealer_22": "push 22",
    "hole_card": "ENHC European",
    "blackjack_takes": "OBO BB+1",
    "double_after_split": "DAS",
    "max_split_hands": "resplit リスプリット",
    "resplit_aces": "RSA リスプリット",
    "five_under": "five-card Charlie 5 チャーリー",
    "six_under": "six-card Charlie 6 チャーリー",
    "seven_under": "seven-card Charlie 7 チャーリー",
    "procedure-burn_at_relief": "relief",
    "#routines": "checklist duties procedure steps チェックリスト 手順",
    "#side-bets": "buster bust lucky ladies royal match バスト バースト",
}


@cache
def search_words() -> dict[str, str]:
    """By the name of a field, or by "#" and a group's anchor."""
    words: dict[str, list[str]] = defaultdict(list)
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            for group in GROUPS:
                words[f"#{group.anchor}"].append(str(group.title))
            for block in BLOCKS:
                for name, field in block.fields().items():
                    words[name] += _words_of(field)
    for name, others in _ALSO_CALLED.items():
        words[name].append(others)
    return {name: " ".join(dict.fromkeys(its)) for name, its in words.items()}


def _words_of(field: forms.Field) -> list[str]:
    is_worded = isinstance(field.widget, forms.RadioSelect)
    choices = [label for _value, label in field.widget.choices] if is_worded else []
    return [str(words) for words in (field.label, field.help_text, *choices) if words]
