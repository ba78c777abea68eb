from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from tables.models import Table

_HOSTS = Table.objects.order_by().values_list("host_id", flat=True)


def table_or_404(request: HttpRequest, table_id: int) -> Table:
    return get_object_or_404(Table.objects.visible_to(request.user), pk=table_id)


def check_access(request: HttpRequest, table_id: int) -> None:
    """As `table_or_404`, but quicker for a public table."""
    if list(_HOSTS.filter(pk=table_id)) != [None]:
        table_or_404(request, table_id)
