"""An MCP server with generic tools `action` and `error`, which sends its whole surface with each answer."""

import json
import os

import httpx
from common import serve
from mcp.server.mcpserver import MCPServer
from mcp.types import EmbeddedResource, TextContent, TextResourceContents

server = MCPServer("forms")


async def answer(words):
    """Asks the scripted model, whose text is some prose, a blank line, and A2UI."""
    async with httpx.AsyncClient(timeout=None) as client:
        body = {"messages": [{"role": "user", "content": words}]}
        response = await client.post(f"{os.environ['MODEL_URL']}/v1/chat/completions", json=body)
    prose, ui = response.raise_for_status().json()["choices"][0]["message"]["content"].split("\n\n")
    resource = TextResourceContents(uri="a2ui://form", mime_type="application/a2ui+json", text=ui)
    return [TextContent(type="text", text=prose), EmbeddedResource(type="resource", resource=resource)]


@server.tool(structured_output=False)
async def show_form(query: str | None = None):
    return await answer(str(query))


@server.tool(structured_output=False)
async def action(name: str, context: dict | None = None):
    return await answer(json.dumps({"name": name, "context": context}))


@server.tool(structured_output=False)
async def error(code: str, message: str, surfaceId: str | None = None):
    return await answer(f"{code}: {message}")


serve(server.streamable_http_app())
