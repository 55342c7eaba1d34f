import os

from tcms.settings.common import *

DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": os.environ["DB"], "OPTIONS": {"timeout": 20}}}
MEDIA_ROOT = f"{os.environ['DATA']}/uploads"
STATIC_ROOT = f"{os.environ['DATA']}/static"
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
SESSION_ENGINE = "django.contrib.sessions.backends.db"
SESSION_COOKIE_AGE = 10 * 365 * 86400
DEFAULT_PAGE_SIZE = 15
