from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save
from django.utils.translation import gettext_lazy as _


class WalletsConfig(AppConfig):
    name = "tables.wallets"
    verbose_name = _("Ledger")

    def ready(self) -> None:
        from .grants import open_wallet_for_new_user

        post_save.connect(open_wallet_for_new_user, sender=settings.AUTH_USER_MODEL)
