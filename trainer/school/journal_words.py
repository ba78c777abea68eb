"""What an entry of the log says."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tables.wording.sentences import list_text
from trainer.course.material import skill_named
from trainer.dealing.notation import Json

from .links import Source
from .models import JournalEntry


def particulars_of(entry: JournalEntry, *, quotes_questions: bool = True) -> str:
    """A question may be for exams only, so it is quoted only to those who teach."""
    is_a_question = entry.action in (
        JournalEntry.Action.QUESTION_SAVED,
        JournalEntry.Action.QUESTION_DELETED,
    )
    if is_a_question and "shelf" in entry.details and not quotes_questions:
        return _change_in_words(entry.details | {"title": None})
    told = _what_was_done(entry), entry.details.get("reason")
    return " · ".join(part for part in told if part)


def _what_was_done(entry: JournalEntry) -> str | None:
    match entry.details:
        case {"shelf": _shelf}:
            return _change_in_words(entry.details)
        case {"title": name} if entry.action.startswith("feed_token"):
            return str(name)
        case {"exam": title, "extra_minutes": None}:
            return str(title)
        case {"exam": title, "extra_minutes": minutes}:
            return f"{title} · " + _("%(minutes)s min") % {"minutes": minutes}
        case {"old": old, "new": new} if entry.subject:
            roles = dict(entry.subject._meta.get_field("role").flatchoices)
            return _("From %(old)s to %(new)s") % {"old": roles[old], "new": roles[new]}
        case {"link": source}:
            return {
                Source.INSTRUCTOR: _("An instructor’s slip"),
                Source.ADMIN: _("An admin’s slip"),
                Source.MAIL: _("A link sent by mail"),
            }[source]
        case {"school_class": name, "slips_for": users}:
            slips = ngettext("%(count)s slip", "%(count)s slips", len(users))
            return f"{name} · {slips % {'count': len(users)}}"
        case {"company_account": name}:
            return str(name)
        case {"passed": passed}:
            return _("Passed") if passed else _("Not passed")
        case {"certificate": number, "not_passed": titles}:
            words = _("Certificate no. %(number)s, without a pass in %(exams)s")
            return words % {"number": number, "exams": list_text(titles)}
        case {"certificate": number, "has_old_results": _is_so}:
            return _("Certificate no. %(number)s, renewed on earlier results") % {"number": number}
        case {"certificate": number}:
            return _("Certificate no. %(number)s") % {"number": number}
        case {"school_class": name, "rule_version": number, "day": day}:
            version = _("%(name)s, version %(number)s") % {"name": name, "number": number}
            return f"{version} · {day}" if day else version
        case {"company_account": name} | {"school_class": name}:
            return str(name)
    return None


def _change_in_words(details: dict[str, Json]) -> str:
    whose = _("Class %(name)s") if details["of_a_class"] else _("Rule set %(name)s")
    told = [whose % {"name": details["shelf"]}, details.get("title")]
    if count := len(details.get("imported", ())):
        told.append(ngettext("%(count)s question", "%(count)s questions", count) % {"count": count})
    for name, change in details.get("targets", {}).items():
        skill = skill_named(name)
        was, now = (_target_in_words(*change[when]) for when in ("was", "now"))
        told.append(f"{skill.title if skill else name}: {was} → {now}")
    return " · ".join(filter(None, told))


def _target_in_words(percent: int | None, milliseconds: int | None) -> str:
    seconds = milliseconds and _("%(seconds)s s") % {"seconds": f"{milliseconds / 1000:g}"}
    return f"{f'{percent}%' if percent else '–'} / {seconds or '–'}"
