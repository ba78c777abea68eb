from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from tables.lib import rows
from tables.models import Table

_PUBLIC = f"SELECT 1 FROM {Table._meta.db_table} WHERE id = %s AND host_id IS NULL"


def table_or_404(request: HttpRequest, table_id: int) -> Table:
    return get_object_or_404(Table.objects.visible_to(request.user), pk=table_id)


def check_access(request: HttpRequest, table_id: int) -> None:
    """As `table_or_404`, but quicker for a public table."""
    if table_id > rows.LARGEST_ID or not rows.fetch(_PUBLIC, [table_id]):
        table_or_404(request, table_id)
