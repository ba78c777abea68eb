from django.contrib.auth.views import LogoutView
from django.urls import path

from casino.accounts import activation, first_admin, going_back, reset_mail, views
from casino.accounts.company import views as company

app_name = "accounts"
urlpatterns = [
    path("signup/", views.signup, name="signup"),
    path("login/", views.SignIn.as_view(), name="login"),
    path("company/", company.begin, name="company"),
    path("company/return/", company.come_back, name="company_return"),
    path("company/link/", company.link, name="company_link"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("reader/", going_back.reader, name="reader"),
    path("password/", views.password_change, name="password_change"),
    path("profile/", views.profile, name="profile"),
    path("activate/", activation.activate, name="activate"),
    path("reset/", reset_mail.ask, name="reset"),
    path("first-admin/", first_admin.create, name="first_admin"),
]
