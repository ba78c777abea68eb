"""What an admin does to an account."""

from django.db import connection

USERS = "/admin/accounts/user/"


def change(client, user, **changes):
    names = ["username", "display_name", "language", "role", "is_active"]
    fields = {name: getattr(user, name) for name in names}
    response = client.post(f"{USERS}{user.pk}/change/", fields | changes)
    user.refresh_from_db()
    return response


def anonymise(client, user, **fields):
    fields = {"action": "anonymise_leavers", "_selected_action": user.pk} | fields
    return client.post(USERS, fields, follow=True)


def confirm(client, user, chosen=lambda mention: True):
    """Opens the page, ticks the chosen mentions and confirms."""
    asked = anonymise(client, user).context
    ticked = [mention.key for mention in asked["mentions"] if chosen(mention)]
    return anonymise(client, user, confirmed="yes", listed=asked["listed"], mention=ticked)


def tables_that_hold(text):
    with connection.cursor() as cursor:
        return {
            table
            for table in connection.introspection.table_names()
            if text in str(cursor.execute(f'SELECT * FROM "{table}"').fetchall()).lower()
        }
