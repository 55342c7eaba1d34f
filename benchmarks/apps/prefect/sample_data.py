"""Fills a running Prefect server through its API, and prints a sed script that makes the random ids fixed ones."""
import itertools
import json
import os
from urllib.request import Request, urlopen


def call(path, body=None, method=None):
    data = None if body is None else json.dumps(body).encode()
    request = Request(f"{os.environ['URL']}/api{path}", data, {"Content-Type": "application/json"}, method=method)
    with urlopen(request) as response:
        return json.loads(response.read() or "null")


def maker(path, series):
    """Goals begin at addresses that hold ids, so the records of a kind are numbered in order."""
    numbers = itertools.count(1)

    def make(**fields):
        made = call(path, fields)["id"]
        print(f"s/{made}/00000000-0000-4000-8000-00000000{series}{next(numbers):03}/g")
        return made

    return make


for name, value, tags in [
    ("alert_email", "data-team@example.com", ["alerts"]),
    ("archive_bucket", "harbour-archive", ["storage"]),
    ("batch_size", 500, ["etl"]),
    ("currency", "EUR", ["finance"]),
    ("default_region", "eu-west-1", ["storage"]),
    ("forecast_days", 14, ["ml"]),
    ("invoice_prefix", "HB", ["finance"]),
    ("legacy_ftp_host", "ftp.example.com", ["etl"]),
    ("max_retries", 3, ["etl"]),
    ("model_version", "v7", ["ml"]),
    ("report_footer", "Harbour Bikes", []),
    ("support_channel", "data-help", ["alerts"]),
    ("vat_rate", 21, ["finance"]),
    ("warehouse_schema", "analytics", ["etl"]),
]:
    call("/variables/", {"name": name, "value": value, "tags": tags})

for name, description, limit, paused in [
    ("etl-pool", "Nightly loads", 8, False),
    ("ml-pool", "Training and scoring", 2, False),
    ("reports-pool", "Finance reports", 4, False),
    ("staging-pool", "Trying things out", None, True),
]:
    call("/work_pools/", {"name": name, "type": "process", "description": description, "concurrency_limit": limit, "is_paused": paused})
for name, limit in [("backfill", 1), ("urgent", 5)]:
    call("/work_pools/etl-pool/queues", {"name": name, "concurrency_limit": limit})

make_flow, make_deployment, make_run = maker("/flows/", 1), maker("/deployments/", 2), maker("/flow_runs/", 3)
flows = {name: make_flow(name=name) for name in ["load-orders", "sync-customers", "train-forecast", "build-report", "clean-up"]}
deployments = {}
for name, flow, pool, tags, cron, description in [
    ("orders-nightly", "load-orders", "etl-pool", ["etl", "prod"], "0 2 * * *", "Loads yesterday's orders"),
    ("orders-backfill", "load-orders", "etl-pool", ["etl"], None, "Loads older orders"),
    ("customers-hourly", "sync-customers", "etl-pool", ["crm", "prod"], "0 * * * *", "Copies customers from the CRM"),
    ("forecast-weekly", "train-forecast", "ml-pool", ["ml"], "0 5 * * 1", "Trains the demand model"),
    ("revenue-monthly", "build-report", "reports-pool", ["finance", "prod"], "0 7 1 * *", "Builds the revenue report"),
    ("stock-daily", "build-report", "reports-pool", ["finance"], "30 6 * * *", "Builds the stock report"),
    ("temp-files", "clean-up", "staging-pool", [], None, "Clears the scratch folder"),
]:
    schedules = [{"schedule": {"cron": cron, "timezone": "UTC"}}] if cron else []
    deployments[name] = {
        "flow_id": flows[flow],
        "tags": tags,
        "deployment_id": make_deployment(
            name=name, flow_id=flows[flow], work_pool_name=pool, tags=tags, schedules=schedules, description=description,
            entrypoint=f"flows.py:{flow.replace('-', '_')}", parameter_openapi_schema={"type": "object", "properties": {}},
        ),
    }

for name, deployment, state in [
    ("amber-otter", "orders-nightly", "Completed"),
    ("brisk-heron", "customers-hourly", "Failed"),
    ("calm-badger", "customers-hourly", "Completed"),
    ("daring-lynx", "forecast-weekly", "Running"),
    ("eager-finch", "stock-daily", "Completed"),
    ("fuzzy-marten", "orders-backfill", "Crashed"),
    ("gentle-ibis", "revenue-monthly", "Completed"),
    ("hasty-vole", "orders-nightly", "Failed"),
    ("ivory-crane", "temp-files", "Cancelled"),
]:
    run = make_run(name=name, **deployments[deployment])
    for step in dict.fromkeys(["Running", state]):
        call(f"/flow_runs/{run}/set_state", {"state": {"type": step.upper(), "name": step}, "force": True})

for name, limit, active in [("crm-api", 5, True), ("gpu-slots", 2, True), ("old-ftp", 1, False), ("warehouse-writes", 12, True)]:
    call("/v2/concurrency_limits/", {"name": name, "limit": limit, "active": active})
for tag, limit in [("database", 10), ("email", 3)]:
    call("/concurrency_limits/", {"tag": tag, "concurrency_limit": limit})

make_block = maker("/block_documents/", 4)
for name, slug, data in [
    ("raw-files", "local-file-system", {"basepath": "/srv/raw"}),
    ("report-output", "local-file-system", {"basepath": "/srv/reports"}),
    ("crm-token", "secret", {"value": "made-up"}),
]:
    kind = call(f"/block_types/slug/{slug}")["id"]
    schema = call("/block_schemas/filter", {"block_schemas": {"block_type_id": {"any_": [kind]}}})[0]["id"]
    make_block(name=name, block_type_id=kind, block_schema_id=schema, data=data)
