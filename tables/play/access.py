from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from tables.live.quick_reads import is_public
from tables.models import Table


def table_or_404(request: HttpRequest, table_id: int) -> Table:
    return get_object_or_404(Table.objects.visible_to(request.user), pk=table_id)


def check_access(request: HttpRequest, table_id: int) -> None:
    """As `table_or_404`, but quicker for a public table."""
    if not is_public(table_id):
        table_or_404(request, table_id)
