"""A Jupyter Server extension that saves each explorer as its still picture.

A saved widget points at a kernel that will be gone when the notebook is next opened, and
JupyterLab then shows "model not found". Installing the package enables this (see etc/).
"""

from typing import Any

WIDGET_TYPE = "application/vnd.jupyter.widget-view+json"
MARK = "cardlab"  # in the metadata of our own outputs; other people's widgets are left alone


def keep_stills(notebook: dict[str, Any]) -> None:
    """Drop the live half of every explorer's output."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if MARK in output.get("metadata", {}):
                output.get("data", {}).pop(WIDGET_TYPE, None)


def _before_save(model: dict[str, Any], **kwargs: Any) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        keep_stills(model["content"])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(_before_save)
