from django.apps import AppConfig
from django.conf import settings
from django.contrib.auth.signals import user_logged_out
from django.db.models.signals import post_save
from django.utils.translation import gettext_lazy as _


class TablesConfig(AppConfig):
    name = "tables"
    verbose_name = _("Tables")

    def ready(self) -> None:
        from .houserules.deleting import finding_leftovers, version_deleting
        from .houserules.versions import version_saved
        from .houserules.visibility import finding_versions_in_use
        from .live.management import clear_leftovers, leftovers_of, offer_new_rules
        from .live.rules_in_use import versions_played_by
        from .live.sockets.broadcast import announce_balances, announce_sign_out, announce_user
        from .wallets.ledger import balances_changed

        version_saved.connect(offer_new_rules)
        finding_leftovers.connect(leftovers_of)
        version_deleting.connect(clear_leftovers)
        finding_versions_in_use.connect(versions_played_by)
        balances_changed.connect(announce_balances)
        user_logged_out.connect(announce_sign_out)
        post_save.connect(announce_user, sender=settings.AUTH_USER_MODEL)
