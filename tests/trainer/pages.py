from django.utils.html import strip_tags


def words(response):
    """The text of a page, with single spaces."""
    return " ".join(strip_tags(response.text).split())
