"""Getting the database ready to serve."""

from django.core.management import call_command
from django.db import DatabaseError, connection

from casino.errors import CannotRun
from tables import defaults


def prepare_database() -> None:
    """Migrate, and on the first start create the default rules and tables."""
    try:
        call_command("migrate", interactive=False, verbosity=0)
        defaults.install()
    except DatabaseError as error:
        name = connection.settings_dict["NAME"]
        raise CannotRun(f"Cannot prepare the database {name}: {error}.") from error
    finally:
        connection.close()
