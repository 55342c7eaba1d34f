# MLflow (AG Grid, Du Bois dialogs and menus, a search language), with the experiments and models of a made-up grocer.
PORT=8143
PACKAGES=(mlflow==2.22.2 'setuptools<81' 'sqlalchemy<2.1')

install() { pip_install "${PACKAGES[@]}"; }

seed() {
  "$PROGRAM/bin/python" "$SOURCE/sample_data.py"
  save_database
  # There is no signing in. The browser's state is that of a user who has closed the tour of the model registry.
  jq -n '{cookies: [], origins: [{origin: env.URL,
    localStorage: [{name: "_mlflow_model_registry_promo_modal_dismissed", value: "true"}]}]}' >state.json
}

# This is the server that `mlflow server` starts, without a parent process that would leave it behind when stopped.
start() {
  launch env "_MLFLOW_SERVER_FILE_STORE=sqlite:///$DB" "_MLFLOW_SERVER_ARTIFACT_ROOT=$DATA/artifacts" \
    "$PROGRAM/bin/gunicorn" --bind "127.0.0.1:$PORT" --workers 1 --threads 2 mlflow.server:app
  # The first requests open the database, which takes seconds.
  curl -fsS -o /dev/null "$URL/api/2.0/mlflow/experiments/get?experiment_id=0"
  curl -fsS -o /dev/null "$URL/api/2.0/mlflow/registered-models/search"
}

reset() { restore_database; }

# A deleted run or experiment keeps its row, and is left out.
dump() {
  sql "select 'experiment', experiment_id, name from experiments where lifecycle_stage = 'active';
    select 'experiment-tag', experiment_id || '/' || key, trim(value) from experiment_tags;
    select 'run', ltrim(run_uuid, '0'), name from runs where lifecycle_stage = 'active';
    select 'run-tag', ltrim(run_uuid, '0') || '/' || key, trim(value) from tags where key != 'mlflow.runName';
    select 'model', name, trim(description) from registered_models;
    select 'model-tag', name || '/' || key, value from registered_model_tags;
    select 'alias', name || '/' || alias, version from registered_model_aliases;
    select 'version', name || '/' || version, current_stage, trim(description) from model_versions where current_stage != 'Deleted_Internal';
    select 'version-tag', name || '/' || version || '/' || key, value from model_version_tags"
}
