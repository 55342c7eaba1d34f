"""Prints JupyterLab's files and saved settings as records. Workspaces are left out, since any click alters them."""
import json
import os
from pathlib import Path

import json5

LAB = Path(os.environ["DATA"], "lab")
SCHEMAS = Path(os.environ["PROGRAM"], "share/jupyter/lab/schemas")


def record(*fields):
    print("|".join(" ".join(str(field).replace("|", "/").split()) for field in fields))


def text_of(file):
    text = file.read_text(errors="replace")
    if file.suffix != ".ipynb":
        return text
    # Saving a notebook rewrites its metadata, so only the cells count.
    try:
        return " ".join("".join(cell["source"]) for cell in json.loads(text)["cells"])
    except (ValueError, KeyError, TypeError):
        return text


def flatten(name, value):
    if not isinstance(value, dict):
        return {name: value}
    return {key: leaf for part, inner in value.items() for key, leaf in flatten(f"{name}.{part}", inner).items()}


for path in sorted((LAB / "files").rglob("*")):
    name = path.relative_to(LAB / "files")
    if ".ipynb_checkpoints" in name.parts:
        continue
    if path.is_dir():
        record("folder", name)
    else:
        record("file", name, text_of(path))

for path in sorted((LAB / "settings").rglob("*.jupyterlab-settings")):
    schema = json.loads((SCHEMAS / path.relative_to(LAB / "settings")).with_suffix(".json").read_text())
    plugin = f"{path.parent.name.removesuffix('-extension')}.{path.stem}"
    defaults = flatten(plugin, {key: spec.get("default") for key, spec in schema.get("properties", {}).items()})
    for key, value in flatten(plugin, json5.loads(path.read_text())).items():
        # The settings editor saves defaults too, and they are no change.
        if value != defaults.get(key):
            record("setting", key, value if isinstance(value, str) else json.dumps(value))
