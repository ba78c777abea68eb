"""Wiring: settings, URLs, the ASGI application and the cutcard command."""
