"""Runs Calibre-Web so that it keeps no records between requests, and a reset needs no restart."""
from calibreweb.__main__ import main
from cps import app, ub

app.before_request_funcs.setdefault(None, []).insert(0, lambda: ub.session.expire_all())
main()
