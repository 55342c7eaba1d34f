import os

DEBUG = True
SECRET_KEY = "sample"
SITE_ID = 1
TIME_ZONE = "UTC"
ROOT_URLCONF = "urls"
LOGIN_URL = "/login/"
STATIC_URL = "/static/"
MEDIA_ROOT = f"{os.environ['DATA']}/media"
SESSION_COOKIE_AGE = 10 * 365 * 86400
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": os.environ["DB"]}}
INSTALLED_APPS = [
    *(f"django.contrib.{name}" for name in "admin auth contenttypes humanize messages sessions sites staticfiles".split()),
    "rest_framework",
    "helpdesk",
]
MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
]
TEMPLATES = [{
    "BACKEND": "django.template.backends.django.DjangoTemplates",
    "APP_DIRS": True,
    "OPTIONS": {"context_processors": [
        "django.template.context_processors.request",
        "django.contrib.auth.context_processors.auth",
        "django.contrib.messages.context_processors.messages",
    ]},
}]

HELPDESK_TEAMS_MODE_ENABLED = False
HELPDESK_TICKETS_TIMELINE_ENABLED = False
HELPDESK_REDIRECT_TO_LOGIN_BY_DEFAULT = True
