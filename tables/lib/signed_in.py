from django.http import HttpRequest


def user_id_of(request: HttpRequest) -> int:
    """For views behind `login_required`."""
    assert request.user.pk is not None
    return request.user.pk
