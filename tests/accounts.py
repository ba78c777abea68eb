"""The cast's password, and signing up. It needs no Django, so that any check may use it."""

PASSWORD = "soft-seventeen"
SIGN_UP = "/accounts/signup/"


def sign_up(client, name="carol", headers=None, **fields):
    """Through Django's client or httpx's."""
    form = {"username": name, "display_name": name, "password1": PASSWORD, "password2": PASSWORD}
    return client.post(SIGN_UP, data=form | fields, headers=headers)


def fill_in_sign_up(page, name):
    """In a browser that shows the form. Enter sends it."""
    page.locator("[name=display_name]").fill(name)
    page.locator("[name=username]").fill(name.replace(" ", ""))
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
