"""The form for one item of a class's checklist."""

from django import forms
from django.conf import settings
from django.http import QueryDict
from django.utils.text import Truncator
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from ..shared_forms import SharedForm
from ..teaching.question_form import WordsField
from .checklist import Words
from .own_checklist import MOST_OWN_ITEMS, Item, OwnChecklist

LONGEST_ITEM = 400
_LONGEST_CHOICE = 60


def has_no_room() -> str:
    words = _("A checklist takes up to %(most)s items of your own. Remove one first.")
    return words % {"most": MOST_OWN_ITEMS}


class ItemForm(SharedForm):
    """With no `item`, it adds one."""

    merges = True

    def __init__(self, checklist: OwnChecklist, item: Item | None, data: QueryDict | None) -> None:
        others = [each for each in checklist.items if each != item]
        after = checklist.key_before(item) if item else others[-1].key
        super().__init__(data, initial={"after": after, **(item.written if item else {})})
        self.row_id = checklist.school_class.pk if item else None
        self.lacks_room = checklist.is_full and (
            not item or (item.is_own and item.entry.is_removed)
        )
        own_first = sorted(settings.LANGUAGES, key=lambda each: each[0] != get_language())
        self.languages = dict(own_first) if not item or item.can_be_reworded else {}
        for code, name in self.languages.items():
            self.fields[code] = WordsField(name, LONGEST_ITEM, code, rows=3)
        places = [(each.key, _after(each)) for each in others]
        self.fields["after"] = forms.ChoiceField(
            label=_("Place in the list"), choices=[("", _("At the top")), *places], required=False
        )

    @property
    def boxes(self) -> list[forms.BoundField]:
        return [self[code] for code in self.languages]

    @property
    def written(self) -> Words:
        return {code: self.cleaned_data.get(code, "") for code in self.languages}

    def clean(self) -> None:
        if self.lacks_room:
            raise forms.ValidationError(has_no_room())
        if self.languages and not self.errors and not any(self.written.values()):
            raise forms.ValidationError(_("Write the item in at least one language."))


def _after(item: Item) -> str:
    start = Truncator(item.text.splitlines()[0].rstrip(":： ")).chars(_LONGEST_CHOICE)
    return _("After: %(item)s") % {"item": start}
