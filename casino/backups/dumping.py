"""Writing one moment of the database to a backup."""

from collections.abc import Generator
from contextlib import closing
from typing import IO

from django.conf import settings
from django.db.models import Model
from django.utils import timezone

from casino.backups import file_format, schema, sequences, values
from casino.backups.file_format import Header, Row, TableStart
from casino.backups.releases import this_release
from tables.lib.storage import reading


def dump(file: IO[bytes]) -> int:
    """Returns the number of rows. A database that is due a migration is taken as it stands."""
    with reading():
        migrations = schema.applied()
        made_at = timezone.now().isoformat(timespec="seconds")
        header = Header(this_release(), made_at, migrations, settings.SECRET_KEY)
        # If a write fails, the open cursor must be closed before its connection is.
        with closing(_items(schema.models_after(migrations))) as items:
            return file_format.write(file, header, items)


def _items(models: dict[str, type[Model]]) -> Generator[TableStart | Row, None, None]:
    # Read after the moment began, so on PostgreSQL these may be ahead of it, but never behind.
    last_ids = sequences.last_ids()
    for table, model in models.items():
        fields = [field for field in model._meta.local_concrete_fields if not field.generated]
        yield TableStart(table, [str(field.column) for field in fields], last_ids.get(table))
        converters = [values.for_backup(field) for field in fields]
        rows = model._base_manager.order_by("pk").values_list(*map(values.selection, fields))
        for row in rows.iterator(schema.rows_at_a_time(model)):
            yield values.convert_row(row, converters)
