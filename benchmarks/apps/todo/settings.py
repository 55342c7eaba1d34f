import os

DEBUG = True
SECRET_KEY = "sample"
SITE_ID = 1
TIME_ZONE = "UTC"
USE_TZ = False
ROOT_URLCONF = "urls"
LOGIN_URL = LOGOUT_REDIRECT_URL = "/login/"
LOGIN_REDIRECT_URL = "/"
STATIC_URL = "/static/"
STATICFILES_DIRS = [f"{os.environ['PROGRAM']}/node_modules/{name}/dist" for name in ("bootstrap", "jquery")]
MEDIA_ROOT = f"{os.environ['DATA']}/media"
SESSION_COOKIE_AGE = 10 * 365 * 86400
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": os.environ["DB"]}}
# The admin has no pages here: it supplies Select2 for the merge picker.
INSTALLED_APPS = [
    "dal",
    "dal_select2",
    *(f"django.contrib.{name}" for name in "admin auth contenttypes messages sessions sites staticfiles".split()),
    "todo",
]
MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
]
TEMPLATES = [{
    "BACKEND": "django.template.backends.django.DjangoTemplates",
    "DIRS": [os.environ["DATA"]],
    "APP_DIRS": True,
    "OPTIONS": {"context_processors": [
        "django.template.context_processors.request",
        "django.contrib.auth.context_processors.auth",
        "django.contrib.messages.context_processors.messages",
    ]},
}]

TODO_DEFAULT_LIST_SLUG = "tickets"
