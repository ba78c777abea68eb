from tables.houserules.versions import save_version
from tables.live import management
from tables.models import Table
from tests.fixtures import house_with


def test_closed_tables_take_up_new_rules_all_at_once(make_rule_set, monkeypatch):
    rule_set = make_rule_set("Rules")
    first = rule_set.current
    closed, running = (management.open_table(Table(name=n, rule_set=rule_set)) for n in "ab")
    management.change_table(closed.pk, {"is_open": False})
    closed.refresh_from_db()
    seen, changed = closed.version, []
    with monkeypatch.context() as patch:
        patch.setattr(management, "change_table", lambda table_id, _: changed.append(table_id))
        save_version(rule_set, house_with(decks=1))
        newest = save_version(rule_set, house_with(decks=2))
    assert changed == [running.pk] * 2
    closed.refresh_from_db()
    assert (closed.rules, closed.former_rules, closed.version) == (newest, first, seen + 2)
    management.change_table(closed.pk, {"is_open": True})
    closed.refresh_from_db()
    assert closed.shoe.rules == newest
