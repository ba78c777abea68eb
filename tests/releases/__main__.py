"""Start on CUTCARD_DATA as a server does, and visit it. Usage: python -m tests.releases RELEASE"""

import sys

from casino.commands import setup_django
from tests.releases import HOME, facts_of


def main(release):
    setup_django()
    from django.conf import settings

    from casino.server.database import prepare_database
    from tests.releases import visit

    # The moves come faster than a person's.
    settings.MOVES_PER_SECOND = 1000
    prepare_database()
    visit.check(facts_of(HOME / release))
    print("All is as it was.")


if __name__ == "__main__":
    main(*sys.argv[1:])
