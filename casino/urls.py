from django.contrib import admin
from django.urls import include, path
from django.views.generic import TemplateView

from casino.accounts.language import set_language

handler400 = "casino.server.error_pages.bad_request"
handler500 = "casino.server.error_pages.server_error"
urlpatterns = [
    path("", TemplateView.as_view(template_name="home.html"), name="home"),
    path("accounts/", include("casino.accounts.urls")),
    path("language/", set_language, name="set_language"),
    path("tables/", include("tables.urls")),
    path("wallet/", include("tables.wallets.urls")),
    path("rules/", include("tables.guide.urls")),
    path("trainer/", include("trainer.urls")),
    path("school/", include("trainer.school.urls")),
    # First, because the admin site answers everything under its prefix.
    path("admin/rules/", include("tables.houserules.urls")),
    path("admin/", admin.site.urls),
]
