from django.contrib import admin, messages
from django.contrib.auth.decorators import permission_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.lib.amounts import display_amount
from tables.lib.record_admin import ReadOnly
from tables.lib.signed_in import user_id_of

from . import grants
from .forms import AdjustmentForm
from .ledger import LedgerError, OverdraftError
from .models import Entry, Transfer, Wallet


@permission_required("wallets.add_transfer", raise_exception=True)
def adjust(request: HttpRequest, wallet_id: int) -> HttpResponse:
    wallet = get_object_or_404(Wallet, pk=wallet_id, kind=Wallet.Kind.PLAYER)
    assert wallet.user_id is not None
    form = AdjustmentForm(request.POST or None)
    if form.is_valid():
        try:
            grants.adjust(
                wallet.user_id,
                form.cleaned_data["amount"],
                reason=form.cleaned_data["reason"],
                by_id=user_id_of(request),
                key=form.cleaned_data["key"].hex,
            )
        except OverdraftError as error:
            balance = display_amount(error.balance)
            form.add_error(
                "amount", gettext("The wallet holds only %(balance)s.") % {"balance": balance}
            )
        except LedgerError:
            form.add_error(None, gettext("This form was used already. Open it again."))
        else:
            messages.success(request, gettext("The adjustment is in the ledger."))
            return redirect("admin:wallets_wallet_changelist")
    return render(request, "wallets/adjust.html", {"form": form, "wallet": wallet})


@admin.register(Wallet)
class WalletAdmin(ReadOnly, admin.ModelAdmin[Wallet]):
    list_display = fields = ("key", "kind", "user", "chips", "links")
    list_filter = ("kind",)
    list_select_related = ("user",)
    search_fields = ("key", "user__username", "user__display_name")

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(adjust)
        return [path("<int:wallet_id>/adjust/", view, name="wallets_adjust"), *super().get_urls()]

    @admin.display(description=_("balance"), ordering="balance")
    def chips(self, wallet: Wallet) -> str:
        return display_amount(wallet.balance)

    @admin.display(description=_("Ledger"))
    def links(self, wallet: Wallet) -> str:
        entries = f"{reverse('admin:wallets_entry_changelist')}?wallet__id__exact={wallet.pk}"
        link = format_html('<a href="{}">{}</a>', entries, gettext("Entries"))
        if wallet.user_id is None:
            return link
        form = reverse("admin:wallets_adjust", args=[wallet.pk])
        return format_html('{} · <a href="{}">{}</a>', link, form, gettext("Adjust balance"))


class EntryColumns:
    @admin.display(description=_("amount"))
    def change(self, entry: Entry) -> str:
        return display_amount(entry.amount, signed=True)

    @admin.display(description=_("balance"))
    def balance(self, entry: Entry) -> str:
        return display_amount(entry.balance_after)


class EntryInline(ReadOnly, EntryColumns, admin.TabularInline[Entry, Transfer]):
    model = Entry
    fields = readonly_fields = ("wallet", "change", "balance")


@admin.register(Entry)
class EntryAdmin(ReadOnly, EntryColumns, admin.ModelAdmin[Entry]):
    list_display = fields = ("transfer", "wallet", "change", "balance")
    list_select_related = ("transfer", "wallet")
    show_full_result_count = False


@admin.register(Transfer)
class TransferAdmin(ReadOnly, admin.ModelAdmin[Transfer]):
    list_display = ("key", "made_at", "kind", "moved", "round_number", "note", "made_by")
    list_filter = ("kind",)
    search_fields = ("key", "note")
    inlines = (EntryInline,)
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Transfer]:
        return super().get_queryset(request).select_related("made_by").prefetch_related("entries")

    @admin.display(description=_("amount"))
    def moved(self, transfer: Transfer) -> str:
        return display_amount(sum(max(entry.amount, 0) for entry in transfer.entries.all()))
