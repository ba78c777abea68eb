from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "casino.accounts"
    verbose_name = _("Accounts")

    def ready(self) -> None:
        from .session_renewal import renew

        user_logged_in.connect(renew)
