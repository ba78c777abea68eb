"""Where the files that ship with the code are. Importing this touches nothing."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates and static files inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

TEMPLATE_FOLDER = _ROOT / "templates"
STATIC_FOLDER = _ROOT / "static"
LOCALE_FOLDER = _PACKAGE / "locale"

# Each language under its own name, so that a reader who is lost can find theirs.
LANGUAGES = [("en", "English"), ("ja", "日本語")]
