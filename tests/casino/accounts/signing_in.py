"""Attempts at the sign-in page."""

from django.test import Client

from tests.accounts import PASSWORD

LOGIN = "/accounts/login/"


def attempt(username, password=PASSWORD, url=LOGIN, **request):
    return Client().post(url, {"username": username, "password": password}, **request)


def lock_out(username, url=LOGIN):
    for _ in range(5):
        attempt(username, "wrong", url)
