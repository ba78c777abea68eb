"""The two exchanges with the provider. Authlib makes and checks them.

Nothing is kept between them, so new keys count at once, and an outage shows on our own page.
"""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from authlib.integrations.django_client import DjangoOAuth2App, OAuth
from django.conf import settings
from django.db import connection
from django.http import HttpRequest
from requests import RequestException

from casino.environment import OpenId
from casino.server.pages import MOST_THREADS

from .identity import Identity, identity_in

WAIT_SECONDS = 8
# The other threads are left for every other page.
turns = threading.BoundedSemaphore(MOST_THREADS // 4)

Answer = TypeVar("Answer")


class UnavailableError(Exception):
    """The provider is down, or too slow."""


class UntrustedError(Exception):
    """Its answer is a refusal, or fails a check."""


def begin(request: HttpRequest, return_url: str, destination: str) -> str:
    """The address of the provider's page. The session keeps the state, nonce and PKCE secret."""
    client = _client()
    asked = _exchange(lambda: client.create_authorization_url(return_url))
    client.save_authorize_data(request, redirect_uri=return_url, destination=destination, **asked)
    return str(asked["url"])


def destination_of(request: HttpRequest) -> str | None:
    """What `begin` was given, or None unless this browser began this sign-in lately."""
    begun = _client().framework.get_state_data(request.session, request.GET.get("state"))
    return str(begun["destination"]) if begun else None


def finish(request: HttpRequest) -> Identity:
    """Call `destination_of` first, which also reads the session from the database."""

    def redeem() -> Identity:
        token = _client().authorize_access_token(request)
        # Authlib passes an answer that has none, with whatever else it holds.
        if "id_token" not in token:
            raise ValueError("The answer has no ID token")
        return identity_in(token["userinfo"], _given().id_claim)

    return _exchange(redeem)


def _given() -> OpenId:
    assert settings.OPENID is not None
    return settings.OPENID


def _client() -> DjangoOAuth2App:
    given = _given()
    options: dict[str, Any] = {
        "scope": "openid email profile",
        "code_challenge_method": "S256",
        "default_timeout": WAIT_SECONDS,
    }
    client: DjangoOAuth2App = OAuth().register(
        "company",
        client_id=given.client_id,
        client_secret=given.client_secret,
        issuer=given.issuer,
        server_metadata_url=f"{given.issuer.rstrip('/')}/.well-known/openid-configuration",
        authorize_params={"prompt": given.prompt} if given.prompt else None,
        client_kwargs=options,
    )
    return client


def _exchange(work: Callable[[], Answer]) -> Answer:
    """In a thread of its own: a socket's time limit covers neither DNS nor a slow trickle."""
    if not turns.acquire(blocking=False):
        raise UnavailableError("Too many sign-ins are waiting for it")
    if not connection.in_atomic_block:
        # On PostgreSQL those who wait would otherwise hold the whole pool.
        connection.close_if_unusable_or_obsolete()
    answer: Future[Answer] = Future()

    def run(end_turn: Callable[[], None]) -> None:
        try:
            answer.set_result(work())
        except Exception as error:
            answer.set_exception(error)
        finally:
            end_turn()

    threading.Thread(target=run, args=[turns.release], daemon=True).start()
    try:
        return answer.result(WAIT_SECONDS)
    except TimeoutError:
        raise UnavailableError(f"No answer in {WAIT_SECONDS} seconds") from None
    except RequestException as error:
        raise UnavailableError(str(error)) from error
    except Exception as error:
        # Authlib lets an answer of the wrong shape raise whatever it will.
        raise UntrustedError(f"{type(error).__name__}: {error}") from error
