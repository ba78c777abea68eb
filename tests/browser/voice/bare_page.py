"""The site, with one more page that has only the microphone and notes what it is told."""

from django.http import HttpResponse
from django.template import RequestContext, Template
from django.urls import path

from casino import urls
from tables.houserules.models import RuleVersion

_PAGE = """{% extends "base.html" %}{% load voice %}
{% block content %}<h1>Voice</h1>{% microphone version %}{% endblock %}"""
_LISTEN = """async () => {
    const folder = document.querySelector("script[src$='voice/speech.js']").src;
    const { listen } = await import(new URL("microphone.js", folder));
    window.speech = await import(folder);
    window.told = [];
    window.lost = [];
    listen({
        onSwitch: (isOn) => told.push(isOn ? "on" : "off"),
        onStart: () => told.push("start"),
        onHeard: (answer) => told.push(answer.heard),
        onDoubt: (milliseconds) => told.push("doubt") && lost.push(milliseconds),
    });
}"""


def _page(request):
    context = RequestContext(request, {"version": RuleVersion.objects.latest("pk")})
    return HttpResponse(Template(_PAGE).render(context))


urlpatterns = [path("bare/", _page), *urls.urlpatterns]


def open_bare(page, origin=""):
    page.goto(f"{origin}/bare/")
    page.evaluate(_LISTEN)


def told(page, count):
    page.wait_for_function("count => told.length >= count", arg=count)
    return page.evaluate("told")
