"""Questions, their keys and their explanations. No database: of Django, only gettext."""
