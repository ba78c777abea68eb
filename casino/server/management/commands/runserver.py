"""`manage.py runserver` on uvicorn, because Django's own server has no sockets and no clock."""

import os
from contextlib import nullcontext
from typing import Any

from django.conf import settings
from django.core.management.commands import runserver
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import autoreload

from casino import backends
from casino.data_folder import sole_server
from casino.errors import CannotRun
from casino.server.database import prepare_database
from casino.server.hosts import allow_hosts_of
from casino.server.listener import listen
from casino.server.presence import present
from casino.server.runner import Server


class Command(runserver.Command):
    help = "Starts uvicorn for development, with sockets and the clock."
    addr: str
    port: str

    def inner_run(self, *args: Any, **options: Any) -> None:
        autoreload.raise_last_exception()
        if not options["skip_checks"]:
            self.check(display_num_errors=True)
        try:
            self._serve()
        except CannotRun as error:
            self.stderr.write(str(error))
            # Under the reloader this is a thread, which sys.exit would end alone.
            os._exit(1)
        except KeyboardInterrupt:
            pass

    def _serve(self) -> None:
        with (
            nullcontext() if backends.is_shared() else sole_server(settings.DATA_FOLDER),
            listen(self.addr, int(self.port)) as listener,
            present(),
        ):
            # Only a new database: a reload must not apply a migration that is half written.
            if not MigrationRecorder(connection).has_table():
                prepare_database()
            self.check_migrations()
            connection.close()
            allow_hosts_of(listener)
            port = listener.getsockname()[1]
            Server(on_listening=lambda: self.on_bind(port), access_log=True).run([listener])

    def on_bind(self, server_port: int) -> None:
        super().on_bind(server_port)
        self.stdout.flush()
