"""Fills MLflow's database with a grocer's experiments, runs and models."""

import itertools
import os
import uuid
from unittest import mock

from mlflow import MlflowClient

# Each run has a name, an owner, a learning rate, a depth and an error.
EXPERIMENTS = {
    "demand-forecast": [
        ("baseline", "maya", 0.1, 3, 14.2),
        ("deeper-trees", "tom", 0.1, 8, 11.7),
        ("slow-learner", "lena", 0.01, 6, 12.4),
        ("with-holidays", "maya", 0.05, 6, 9.8),
        ("with-weather", "tom", 0.05, 7, 10.3),
        ("smoke-test", "omar", 0.5, 2, 25.1),
        ("weekly-lags", "lena", 0.03, 5, 10.9),
    ],
    "customer-churn": [
        ("logistic", "lena", 0.2, 1, 0.41),
        ("random-forest", "omar", 0.1, 12, 0.35),
        ("boosted", "maya", 0.07, 4, 0.31),
    ],
    "delivery-times": [("distance-only", "tom", 0.1, 3, 8.6), ("with-traffic", "tom", 0.04, 9, 6.2)],
    "scratch": [("first-try", "omar", 0.3, 2, 40.5)],
}

# Each model has a description, a team, and the runs that its versions came from.
MODELS = {
    "demand-model": ("Daily sales by shop", "supply", ["baseline", "deeper-trees", "with-holidays"]),
    "churn-model": ("Who may stop ordering", "marketing", ["logistic", "boosted"]),
    "eta-model": ("Minutes until delivery", "logistics", ["with-traffic"]),
    "legacy-pricing": ("No longer in use", "finance", ["first-try"]),
}

FIRST_START_MS = 1_740_996_000_000
HOUR_MS = 3_600_000

client = MlflowClient(f"sqlite:///{os.environ['DB']}")
numbers = itertools.count(1)
runs = {}

for experiment, rows in EXPERIMENTS.items():
    experiment_id = client.create_experiment(experiment, f"{os.environ['DATA']}/artifacts/{experiment}")
    for name, owner, rate, depth, error in rows:
        number = next(numbers)
        start = FIRST_START_MS + number * HOUR_MS
        # The checks name runs by their ids, so those must not be random.
        with mock.patch("uuid.uuid4", return_value=uuid.UUID(f"{number:032d}")):
            run = client.create_run(experiment_id, start, {"mlflow.user": owner, "data": "2024"}, name).info
        client.log_param(run.run_id, "learning_rate", rate)
        client.log_param(run.run_id, "max_depth", depth)
        client.log_metric(run.run_id, "rmse", error)
        client.set_terminated(run.run_id, "FAILED" if name == "smoke-test" else "FINISHED", start + depth * 60_000)
        runs[name] = run

client.delete_run(runs["weekly-lags"].run_id)

for model, (description, team, sources) in MODELS.items():
    client.create_registered_model(model, {"team": team}, description)
    for name in sources:
        client.create_model_version(model, f"{runs[name].artifact_uri}/model", runs[name].run_id)

client.set_registered_model_alias("demand-model", "champion", 2)
