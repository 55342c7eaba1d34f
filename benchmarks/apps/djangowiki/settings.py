import os

DEBUG = True
SECRET_KEY = "sample"
SITE_ID = 1
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"
TIME_ZONE = "UTC"
ROOT_URLCONF = "urls"
LOGIN_REDIRECT_URL = "/"
STATIC_URL = "/static/"
MEDIA_URL = "/media/"
MEDIA_ROOT = f"{os.environ['DATA']}/media"
SESSION_COOKIE_AGE = 10 * 365 * 86400
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
CACHES = {"default": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}}
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": os.environ["DB"]}}
INSTALLED_APPS = [
    *(f"django.contrib.{name}" for name in "admin auth contenttypes humanize messages sessions sites staticfiles".split()),
    *"django_nyt mptt sekizai sorl.thumbnail wiki".split(),
    *(f"wiki.plugins.{name}" for name in "attachments globalhistory help links macros notifications".split()),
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
        "sekizai.context_processors.sekizai",
    ]},
}]

WIKI_ACCOUNT_SIGNUP_ALLOWED = False
