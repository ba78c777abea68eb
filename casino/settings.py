"""Django's settings. docs/settings.md lists the environment variables that they read."""

import os
from datetime import timedelta

import django_stubs_ext
from csp.constants import NONE, SELF

from casino import backends, environment, resources
from casino.data_folder import load_secret_key, open_data_folder, voice_folder
from casino.environment import host_of, public_url, smtp, time_zone, whole_number
from casino.server import logs

# Lets ModelAdmin[User] and the like be written at run time.
django_stubs_ext.monkeypatch()

DATA_FOLDER = open_data_folder()
SECRET_KEY = environment.secret_key() or load_secret_key(DATA_FOLDER)
DEBUG = os.environ.get("CUTCARD_DEBUG") == "1"
# `cutcard serve` adds those under which it can be reached.
ALLOWED_HOSTS = ["localhost", ".localhost", "127.0.0.1", "[::1]"]
PUBLIC_URL = public_url()
if PUBLIC_URL:
    ALLOWED_HOSTS += [host_of(PUBLIC_URL)]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]

# uvicorn reads the forwarded headers, and only from these.
TRUSTED_PROXIES = environment.trusted_proxies()
_is_https = PUBLIC_URL.startswith("https:")
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _is_https
LANGUAGE_COOKIE_SECURE = SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = _is_https
SECURE_SSL_HOST = PUBLIC_URL.removeprefix("https://") if _is_https else None
# Under a year, so that nobody can put the host on browsers' preload list unless this is raised.
SECURE_HSTS_SECONDS = whole_number("CUTCARD_HSTS_SECONDS", 180 * 24 * 60 * 60) if _is_https else 0
# Over plain HTTP a browser ignores it, with an error in its console.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _is_https else None

_smtp = smtp()
EMAIL_HOST = _smtp.host
EMAIL_PORT = _smtp.port
EMAIL_HOST_USER = _smtp.user
EMAIL_HOST_PASSWORD = _smtp.password
EMAIL_USE_TLS = _smtp.security == "starttls"
EMAIL_USE_SSL = _smtp.security == "tls"
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = _smtp.sender

INSTALLED_APPS = [
    "casino.accounts",
    "casino.server",
    "trainer",
    "trainer.school",
    "trainer.classtables",
    "tables",
    "tables.wallets",
    "tables.houserules",
    "axes",
    "django_htmx",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "casino.server.hosts.our_hosts_middleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "casino.sessions.AuthenticationMiddleware",
    "casino.accounts.session_renewal.SessionRenewalMiddleware",
    "casino.accounts.going_back.NoStoreMiddleware",
    "casino.accounts.language.user_language_middleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "axes.middleware.AxesMiddleware",
    "casino.accounts.htmx.SignInRedirectMiddleware",
    "tables.houserules.unreadable.UnreadableRulesMiddleware",
    "trainer.school.exams.closed_book.ClosedBookMiddleware",
]

# Where a table sends the person who holds its shoe. It takes the table's id.
DEALER_PAGE = "trainer:class_deal"

ROOT_URLCONF = "casino.urls"
ASGI_APPLICATION = "casino.asgi.application"
CHANNEL_LAYERS = {"default": backends.channel_layer()}
CSRF_FAILURE_VIEW = "casino.accounts.htmx.csrf_failure"

REQUEST_MAX_BYTES = 1024 * 1024
# The largest form: a roster's preview sends its file of 5 MiB back, a third longer as text.
DATA_UPLOAD_MAX_MEMORY_SIZE = 7 * 1024 * 1024
# A lesson's hours come with a tick for each trainee, and one roster can bring 10,000.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000
# A few of a dealer's inputs. static/trainer/seat/line.js posts any more than that.
SOCKET_MESSAGE_MAX_BYTES = 4096
SOCKETS_PER_USER = whole_number("CUTCARD_SOCKETS_PER_USER", 20)
MOVES_PER_SECOND = whole_number("CUTCARD_MOVES_PER_SECOND", 10)
SIGN_UPS_PER_HOUR = whole_number("CUTCARD_SIGN_UPS_PER_HOUR", 500)

VOICE_MODEL = voice_folder()
# One core is left for the server itself.
_spare_cores = (os.cpu_count() or 1) - 1
VOICE_WORKERS = whole_number("CUTCARD_VOICE_WORKERS", min(_spare_cores, 4) or 1, most=16)

DATABASES = {"default": backends.database(DATA_FOLDER)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [resources.TEMPLATE_FOLDER],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.i18n",
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
    # Only for the live table's frames: see tables/felt/fragments.py.
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [resources.TEMPLATE_FOLDER / "jinja2"],
        "OPTIONS": {"environment": "tables.templatetags.jinja.environment", "autoescape": True},
    },
]
FORM_RENDERER = "casino.form_renderer.FormRenderer"

STATIC_URL = "/static/"
STATICFILES_DIRS = [resources.STATIC_FOLDER]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "casino.server.static_files.VersionedStorage"},
}

LANGUAGE_CODE = "en"
LANGUAGES = resources.LANGUAGES
LOCALE_PATHS = [resources.LOCALE_FOLDER]
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
LANGUAGE_COOKIE_HTTPONLY = True
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = time_zone()

SESSION_ENGINE = "casino.sessions"
AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {
        "NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator",
        "OPTIONS": {"user_attributes": ["username", "display_name"]},
    },
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]
# For activation links too, which are printed before a course starts.
PASSWORD_RESET_TIMEOUT = 14 * 24 * 60 * 60
OPENID = environment.openid()
LOGIN_URL = "accounts:login"
LOGIN_REDIRECT_URL = "/tables/"
LOGOUT_REDIRECT_URL = "home"

# Both together: a classroom shares one address, and nobody can lock out a user from afar.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
# The log names the address but not the username, where people mistype their password.
AXES_SENSITIVE_PARAMETERS = ["username"]
AXES_USERNAME_CALLABLE = "casino.accounts.throttle.attempted_username"
AXES_LOCKOUT_CALLABLE = "casino.accounts.throttle.locked_out"
# Its pages have no Japanese; the list of users has an action that unlocks.
AXES_ENABLE_ADMIN = False

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        # This covers WebSockets to the page's own host and port too.
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

LOG_LEVEL = environment.log_level()
LOGGING = logs.configuration(LOG_LEVEL, secrets=(SECRET_KEY,))
