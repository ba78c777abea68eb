"""`manage.py migrate`, with the care that `cutcard serve` takes."""

from typing import Any

from django.core.management.commands import migrate
from django.db import connection

from casino.backups import schema, sequences
from casino.backups.upgrade_copy import keep_copy
from casino.server.database import known_migrations


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        with schema.changing(), sequences.kept():
            self.is_copy_due = bool(known_migrations()) and connection.vendor == "sqlite"
            super().handle(*args, **options)

    def migration_progress_callback(
        self, action: str, migration: Any = None, fake: bool = False
    ) -> None:
        # Only here is it known that the options given will change something.
        if self.is_copy_due and action in ("apply_start", "unapply_start"):
            self.is_copy_due = False
            keep_copy()
        schema.between_migrations(action)
        super().migration_progress_callback(action, migration, fake)
