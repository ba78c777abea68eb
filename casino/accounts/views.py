from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import LoginView
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from casino.accounts.company.links import unconfirmed_link_of
from casino.accounts.forms import (
    ChangePasswordForm,
    ProfileForm,
    SignInForm,
    SignUpForm,
    TraineeSignUpForm,
)
from casino.accounts.models import User
from casino.accounts.sign_up import is_live_join_link, may_sign_up, register
from casino.accounts.sign_up_limit import count_or_refuse
from tables.lib.locks import exclusively
from tables.lib.sent import posted
from trainer.school.slip_pages import password_ended


class SignIn(LoginView):
    template_name = "accounts/login.html"
    form_class = SignInForm

    def form_valid(self, form: Any) -> HttpResponse:
        if link := unconfirmed_link_of(form.get_user()):
            with translation.override(form.get_user().language):
                words = _(
                    "The company account %(name)s also opens your account. "
                    "If it is not yours, tell an admin."
                )
            messages.info(self.request, words % {"name": link.name})
        return super().form_valid(form)

    def form_invalid(self, form: Any) -> HttpResponse:
        if form.ended_account:
            return password_ended(self.request, form.ended_account)
        return super().form_invalid(form)

    def get_default_redirect_url(self) -> str:
        """Staff, trainees and certified dealers see first what needs them."""
        user: Any = self.request.user
        in_class = Q(left_at=None, school_class__is_archived=False)
        trained = user.enrolments.filter(in_class | Q(certificates__isnull=False))
        is_of_the_school = not user.is_only_a_player or trained.exists()
        return reverse("school:home") if is_of_the_school else super().get_default_redirect_url()


@never_cache
@sensitive_post_parameters()
def signup(request: HttpRequest) -> HttpResponse:
    destination = safe_next(request)
    if request.user.is_authenticated:
        return HttpResponseRedirect(destination or settings.LOGIN_REDIRECT_URL)
    if not may_sign_up(destination):
        return render(request, "accounts/signup_closed.html", {"next": destination}, status=403)
    form_class = TraineeSignUpForm if is_live_join_link(destination) else SignUpForm
    form = form_class(posted(request))
    if form.is_valid():
        if refusal := count_or_refuse(request):
            return refusal
        if register(request, form):
            return HttpResponseRedirect(destination or settings.LOGIN_REDIRECT_URL)
    return render(request, "accounts/signup.html", {"form": form, "next": destination})


@sensitive_post_parameters()
@login_required
def profile(request: HttpRequest) -> HttpResponse:
    # A copy, so that a name that is refused does not show in the page's header.
    user = User.objects.get(username=request.user.get_username())
    form = ProfileForm(posted(request), instance=user)
    if form.is_valid():
        # Only these fields, so as not to undo a change of role made meanwhile.
        user.save(update_fields=[*ProfileForm.Meta.fields, "is_email_confirmed", "email_typed_by"])
        with translation.override(user.language):
            messages.success(request, _("Your profile is saved."))
        return redirect("accounts:profile")
    return render(request, "accounts/profile.html", {"form": form})


@sensitive_post_parameters()
@login_required
def password_change(request: HttpRequest) -> HttpResponse:
    user = request.user
    assert isinstance(user, User)
    if not user.has_usable_password():
        # Nor may one be set here, or a classroom computer left signed in could set it.
        return render(request, "accounts/no_password.html")
    form = ChangePasswordForm(user, posted(request))
    if form.is_valid():
        unchanged = User.objects.filter(pk=user.pk, password=user.password)
        form.save(commit=False)
        with exclusively("activation", user.pk):
            # It may have been ended or reset while the new one was being hashed.
            if not unchanged.select_for_update(no_key=True).exists():
                return redirect("accounts:login")
            user.save(update_fields=["password"])
        update_session_auth_hash(request, user)
        messages.success(request, _("Your password is changed."))
        return redirect("accounts:profile")
    return render(request, "accounts/password_change.html", {"form": form})


def safe_next(request: HttpRequest) -> str:
    url = request.POST.get("next", request.GET.get("next", ""))
    is_ours = url_has_allowed_host_and_scheme(url, {request.get_host()}, request.is_secure())
    return url if is_ours else ""
