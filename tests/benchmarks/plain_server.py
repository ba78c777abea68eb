"""`cutcard serve`, with one more route: an empty view to measure the others against."""

import sys

from django.http import HttpResponse
from django.urls import path

from casino import cli
from casino.commands import setup_django

EMPTY = "/empty/"

if __name__ == "__main__":
    setup_django()
    from casino.urls import urlpatterns

    urlpatterns.insert(0, path(EMPTY.lstrip("/"), lambda request: HttpResponse()))
    sys.exit(cli.main(["serve", *sys.argv[1:]]))
