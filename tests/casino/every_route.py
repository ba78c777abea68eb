"""Every route of the site."""

from django.urls import URLResolver, get_resolver

SKILL = "hand-total"


def routes(resolver=None, namespace="", inherited=()):
    """Each route's full name, and the names of its parameters."""
    for entry in (resolver or get_resolver()).url_patterns:
        parameters = (*inherited, *entry.pattern.regex.groupindex)
        if isinstance(entry, URLResolver):
            inner = f"{namespace}{entry.namespace}:" if entry.namespace else namespace
            yield from routes(entry, inner, parameters)
        else:
            yield namespace + (entry.name or f"(unnamed) {entry.pattern}"), parameters
