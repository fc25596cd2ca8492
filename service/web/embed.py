"""The widget's script and settings."""

import gzip
import hashlib
import json
from pathlib import Path
from typing import Any

from litestar import Response, Router, get
from litestar.di import NamedDependency

from prompts.catalog import Catalog
from service.settings import Settings
from service.web.requests import AnyRequest

WIDGET = Path(__file__).parent / "widget"


def widget_script() -> bytes:
    """The widget's files, joined in name order. That is all the building there is."""
    css = json.dumps((WIDGET / "widget.css").read_text(encoding="utf-8"))
    parts = "\n".join(path.read_text(encoding="utf-8") for path in sorted(WIDGET.glob("*.js")))
    return f'(() => {{\n"use strict";\nconst CSS = {css};\n{parts}\n}})();\n'.encode()


def widget_routes() -> Router:
    script = widget_script()
    compressed = gzip.compress(script)
    headers = {
        "ETag": f'W/"{hashlib.sha256(script).hexdigest()[:16]}"',
        "Cache-Control": "public, max-age=300",
        "Vary": "Accept-Encoding",
    }

    @get("/widget.js", media_type="text/javascript", include_in_schema=False)
    async def widget(request: AnyRequest) -> Response[bytes]:
        if request.headers.get("If-None-Match") == headers["ETag"]:
            return Response(b"", status_code=304, headers=headers)
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            return Response(compressed, headers=headers | {"Content-Encoding": "gzip"})
        return Response(script, headers=headers)

    @get("/api/widget")
    async def configuration(
        catalog: NamedDependency[Catalog], settings: NamedDependency[Settings]
    ) -> dict[str, Any]:
        return {
            "name": catalog.shop.name,
            "colour": catalog.shop.colour,
            "link_hosts": catalog.shop.link_hosts(settings.link_hosts),
            "strings": catalog.widget,
        }

    return Router("/", route_handlers=[widget, configuration])
