import os

SECRET_KEY = "sample"
# In this mode Django's own server also serves the admin's scripts and styles.
DEBUG = True
ROOT_URLCONF = "urls"
STATIC_URL = "/static/"
MEDIA_ROOT = os.environ["DATA"] + "/media"
TIME_ZONE = "UTC"
SESSION_COOKIE_AGE = 10 * 365 * 86400
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": os.environ["DB"], "OPTIONS": {"transaction_mode": "IMMEDIATE"}}}

INSTALLED_APPS = [
    "garden",
    *(f"wagtail.{name}" for name in "contrib.redirects contrib.settings sites users snippets documents images search admin".split()),
    "wagtail",
    "taggit",
    *(f"django.contrib.{name}" for name in "auth contenttypes sessions messages staticfiles".split()),
]
MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "wagtail.contrib.redirects.middleware.RedirectMiddleware",
]
PROCESSORS = ["django.template.context_processors.request", "django.contrib.auth.context_processors.auth",
              "django.contrib.messages.context_processors.messages"]
TEMPLATES = [{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True,
              "DIRS": [os.environ["DATA"] + "/templates"], "OPTIONS": {"context_processors": PROCESSORS}}]

WAGTAIL_SITE_NAME = "Hillside Garden"
WAGTAILADMIN_BASE_URL = os.environ["URL"]

# Nothing may leave the machine.
WAGTAIL_ENABLE_UPDATE_CHECK = False
WAGTAIL_GRAVATAR_PROVIDER_URL = None
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"

# The banner's text changes with each release.
WAGTAIL_ENABLE_WHATS_NEW_BANNER = False
# The reset would not undo what the cache holds.
CACHES = {"default": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}}
