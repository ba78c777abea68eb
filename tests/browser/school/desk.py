"""Finding one's way on the school's pages."""


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def link(within, name):
    return within.get_by_role("link", name=name, exact=True)


def open_tab(desk, name):
    link(desk.locator(".class-tabs"), name).click()
