from contextlib import suppress

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from tables import rows
from tables.models import Table


def table_or_404(request: HttpRequest, table_id: int) -> Table:
    with suppress(Table.DoesNotExist):
        # Most tables are public, and every move asks.
        if (table := rows.get(Table, table_id)).host_id is None:
            return table
    return get_object_or_404(Table.objects.visible_to(request.user), pk=table_id)
