"""What the agents share: the scripted model, the catalog, and a server on loopback."""

import os
import socket

import uvicorn
from a2ui.core.basic_catalog import BasicCatalog
from a2ui.processor import A2uiGenerator, CatalogConfig
from starlette.middleware.cors import CORSMiddleware

CATALOGS = [CatalogConfig(BasicCatalog("v0.9"))]
generator = A2uiGenerator(CATALOGS)

# Bound before the app is built, so that an agent card can name it.
listener = socket.create_server(("127.0.0.1", 0))
PORT = listener.getsockname()[1]
URL = f"http://127.0.0.1:{PORT}"


def model():
    """ADK's own Gemini client, pointed at the test's scripted model."""
    from google.adk.models import Gemini

    return Gemini(model="gemini-scripted", base_url=os.environ["MODEL_URL"])


def serve(app):
    """Prints the URL, which tells the test that requests are accepted."""
    allowed = CORSMiddleware(
        app,
        allow_origin_regex=r"http://127\.0\.0\.1:\d+",
        allow_methods=["*"],
        allow_headers=["*"],
        expose_headers=["Mcp-Session-Id"],
    )
    print(URL, flush=True)
    uvicorn.Server(uvicorn.Config(allowed, log_level="warning")).run(sockets=[listener])
