from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from tables.models import Table


def table_or_404(request: HttpRequest, table_id: int) -> Table:
    return get_object_or_404(Table.objects.visible_to(request.user), pk=table_id)
