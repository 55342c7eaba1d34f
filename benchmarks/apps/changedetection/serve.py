"""Runs changedetection.io with no scheduler and no outgoing connections, and adds routes for the sample data."""
import os
import sys

import changedetectionio
from changedetectionio import flask_app, store

import sample_data

UNITS = {"weeks": 604800, "days": 86400, "hours": 3600, "minutes": 60, "seconds": 1}
WATCH_OPTIONS = """include_filters subtractive_selectors ignore_text trigger_text text_should_not_be_present extract_text
    notification_urls notification_title notification_body check_unique_lines remove_duplicate_lines sort_text_alphabetically
    trim_text_whitespace ignore_status_codes headers body""".split()
SETTINGS = """pager_size ignore_whitespace global_ignore_text global_subtractive_selectors rss_hide_muted_watches rss_reader_mode
    empty_pages_are_a_change shared_diff_access render_anchor_tag_content api_access_token_enabled notification_urls password
    filter_failure_notification_threshold_attempts fetch_backend""".split()


def refuse_connections(event, args):
    if event == "socket.connect" or (event == "socket.getaddrinfo" and args[0] != "127.0.0.1"):
        raise OSError("This sample makes no connections")


def show(value):
    if isinstance(value, list):
        return ",".join(value)
    return str(int(value) if isinstance(value, bool) else value or "")


def seconds(interval):
    return sum((interval.get(unit) or 0) * size for unit, size in UNITS.items())


def options(record):
    return ";".join(f"{name}={show(record[name])}" for name in WATCH_OPTIONS if record.get(name))


def records(data):
    application, requests = data["settings"]["application"], data["settings"]["requests"]
    groups = application["tags"]
    for key, watch in data["watching"].items():
        yield (
            "watch", key, watch.get("title"), watch["url"].removeprefix(os.environ["URL"]),
            sorted(groups[tag]["title"] for tag in watch["tags"] if tag in groups),
            bool(watch["paused"]), bool(watch["notification_muted"]),
            "default" if watch["time_between_check_use_default"] else seconds(watch["time_between_check"]), options(watch),
        )
        if watch.history_n:
            yield "history", key, watch.history_n
            yield "unread", key, bool(watch.has_unviewed)
    for key, group in groups.items():
        yield "group", key, group["title"], bool(group.get("notification_muted")), options(group)
    yield from (("setting", name, application.get(name)) for name in SETTINGS)
    yield from (("setting", name, bool(value)) for name, value in application["ui"].items())
    yield from (("setting", name, requests[name]) for name in ("jitter_seconds", "timeout", "workers"))
    yield "setting", "interval", seconds(requests["time_between_check"])


sys.addaudithook(refuse_connections)
flask_app.ticker_thread_check_time_launch_checks = lambda: None
datastore = store.ChangeDetectionStore(os.path.abspath("store"), False, changedetectionio.__version__)
reset = sample_data.load(datastore)
flask_app.app.add_url_rule("/sample/reset", "reset", lambda: reset() or "")
flask_app.app.add_url_rule("/sample/dump", "dump", lambda: "".join("|".join(map(show, row)) + "\n" for row in records(datastore.data)))
store.ChangeDetectionStore = lambda **_: datastore
sys.argv[1:] = ["-h", "127.0.0.1", "-p", os.environ["PORT"], "-d", datastore.datastore_path, "-l", "WARNING"]
changedetectionio.main()
