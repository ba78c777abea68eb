from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from casino.accounts import activation, first_admin, reset_mail, views
from casino.accounts.forms import SignInForm

sign_in = LoginView.as_view(template_name="accounts/login.html", form_class=SignInForm)

app_name = "accounts"
urlpatterns = [
    path("signup/", views.signup, name="signup"),
    path("login/", sign_in, name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("password/", views.password_change, name="password_change"),
    path("profile/", views.profile, name="profile"),
    path("activate/", activation.activate, name="activate"),
    path("reset/", reset_mail.ask, name="reset"),
    path("first-admin/", first_admin.create, name="first_admin"),
]
