from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class TablesConfig(AppConfig):
    name = "tables"
    verbose_name = _("Tables")

    def ready(self) -> None:
        from .houserules.versions import version_saved
        from .live.broadcast import announce_balances
        from .live.management import offer_new_rules
        from .wallets.ledger import balances_changed

        version_saved.connect(offer_new_rules)
        balances_changed.connect(announce_balances)
