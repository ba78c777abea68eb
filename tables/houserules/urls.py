from django.urls import path

from .views import cards, comparing, editing, files, sets

app_name = "houserules"
urlpatterns = [
    path("", sets.rule_set_list, name="list"),
    path("new/", editing.create, name="create"),
    path("new/figures/", editing.figures, name="figures"),
    path("presets/", files.presets, name="presets"),
    path("import/", files.import_file, name="import"),
    path("compare/", comparing.compare, name="compare"),
    path("drafts/<int:pk>/discard/", editing.discard_draft, name="discard_draft"),
    path("<int:pk>/", editing.edit, name="edit"),
    path("<int:pk>/figures/", editing.figures, name="figures"),
    path("<int:pk>/versions/", sets.versions, name="versions"),
    path("<int:pk>/retire/", sets.set_retired, {"is_retired": True}, name="retire"),
    path("<int:pk>/bring-back/", sets.set_retired, {"is_retired": False}, name="bring_back"),
    path("versions/<int:pk>/delete/", sets.delete_version, name="delete_version"),
    path("versions/<int:pk>/export/", files.export, name="export"),
    path("versions/<int:pk>/rules-card/", cards.rules_card, name="rules_card"),
    path("versions/<int:pk>/strategy-card/", cards.strategy_card, name="strategy_card"),
]
