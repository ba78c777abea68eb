"""The migrations that a database or a backup has had, and the tables that they make.

A migration is named as in "tables.0001_initial".
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cache

from django.core.management.sql import emit_post_migrate_signal
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import BinaryField, Model

from casino.backups import sequences

# Any number would do, so long as every release uses the same.
ADVISORY_LOCK = int.from_bytes(b"cutcard")


def applied() -> list[str]:
    return sorted(map(".".join, MigrationRecorder(connection).applied_migrations()))


def unknown(migrations: Collection[str]) -> list[str]:
    """Those that this release lacks, and so a later one made."""
    loader = _loader()
    squashed = [key for each in loader.replacements.values() for key in each.replaces]
    return sorted(set(migrations) - set(map(".".join, [*loader.disk_migrations, *squashed])))


def pending(migrations: Collection[str]) -> list[str]:
    return sorted(set(map(".".join, _loader().graph.nodes)) - set(migrations))


def models_after(migrations: Collection[str]) -> dict[str, type[Model]]:
    """By table, as those migrations left them. The tables of many-to-many fields are included."""
    nodes = [key for key in _loader().graph.nodes if ".".join(key) in migrations]
    if not nodes:
        return {}
    models = _loader().project_state(nodes).apps.get_models(include_auto_created=True)
    stored = [model for model in models if model._meta.managed and not model._meta.proxy]
    return {model._meta.db_table: model for model in sorted(stored, key=lambda m: m._meta.db_table)}


def rows_at_a_time(model: type[Model]) -> int:
    # A stored strategy is over half a megabyte.
    return 1 if any(isinstance(field, BinaryField) for field in model._meta.fields) else 500


@cache
def _loader() -> MigrationLoader:
    return MigrationLoader(None)


@contextmanager
def changing() -> Iterator[None]:
    """One transaction in which tables may be changed, by one process at a time."""
    # SQLite alters tables only with its foreign keys off, and a transaction cannot turn them off.
    with connection.constraint_checks_disabled(), transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SET LOCAL statement_timeout = 0")
                cursor.execute("SET LOCAL lock_timeout = 0")
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [ADVISORY_LOCK])
        yield


def migrate_to(migrations: Collection[str]) -> None:
    """Apply those of them that are not applied yet. Only inside `changing`."""
    executor = MigrationExecutor(connection, between_migrations)
    executor.loader.check_consistent_history(connection)
    leaves = executor.loader.graph.leaf_nodes()
    plan = [step for step in executor.migration_plan(leaves) if str(step[0]) in migrations]
    if plan:
        with sequences.kept():
            executor.migrate(leaves, plan=plan)


def migrate() -> None:
    """To this release, with the content types and permissions of its models."""
    migrate_to(pending([]))
    emit_post_migrate_signal(0, False, connection.alias)


def between_migrations(action: str, *_: object) -> None:
    # PostgreSQL will not alter a table while checks of its rows are deferred.
    if action.endswith("apply_start") and connection.vendor == "postgresql":
        connection.check_constraints()
