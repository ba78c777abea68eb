from django.http import Http404, HttpRequest, HttpResponse


def history(request: HttpRequest) -> HttpResponse:
    raise Http404


def replay(request: HttpRequest, number: int) -> HttpResponse:
    raise Http404
