"""WebKit's driver has no console log, so each page keeps its own errors, across page loads."""

from django.http import HttpResponse

ADDRESS = "/note-errors.js"
READ = "return JSON.parse(sessionStorage.errors ?? '[]')"
SCRIPT = """{
    const note = (error) => {
        const earlier = JSON.parse(sessionStorage.errors ?? "[]");
        sessionStorage.errors = JSON.stringify([...earlier, `${location.pathname}: ${error}`]);
    };
    addEventListener("error", ({ message, filename, lineno, target }) => note(
        message ? `${message} (${filename}:${lineno})` : `${target.src ?? target.href} did not load`
    ), { capture: true });
    addEventListener("unhandledrejection", ({ reason }) => note(reason));
    addEventListener("securitypolicyviolation", (event) => note(event.violatedDirective));
    console.error = (...parts) => note(parts.join(" "));
}"""


def middleware(get_response):
    def add_script(request):
        if request.path == ADDRESS:
            return HttpResponse(SCRIPT, content_type="text/javascript")
        response = get_response(request)
        if response.get("Content-Type", "").startswith("text/html"):
            response.content = response.text.replace(
                "<head>", f'<head><script src="{ADDRESS}"></script>', 1
            )
        return response

    return add_script
