"""Agents on A2A 1.0, and ADK behind AG-UI with no JavaScript middleware."""

import json

from a2a.helpers import new_task_from_user_message
from a2a.server.agent_execution import AgentExecutor
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import create_agent_card_routes, create_jsonrpc_routes
from a2a.server.tasks import InMemoryTaskStore, TaskUpdater
from a2a.types import AgentCapabilities, AgentCard, AgentExtension, AgentInterface, Part
from ag_ui_adk import ADKAgent, add_adk_fastapi_endpoint
from common import URL, model, serve
from fastapi import FastAPI
from google.adk.a2a.converters.request_converter import convert_a2a_request_to_agent_run_request
from google.adk.a2a.executor.a2a_agent_executor import A2aAgentExecutor
from google.adk.a2a.executor.config import A2aAgentExecutorConfig
from google.adk.agents import LlmAgent
from google.adk.agents.run_config import StreamingMode
from google.adk.runners import InMemoryRunner
from google.protobuf.json_format import MessageToDict
from starlette.applications import Starlette

app = FastAPI()


def streaming_request(context, convert_part):
    request = convert_a2a_request_to_agent_run_request(context, convert_part)
    request.run_config.streaming_mode = StreamingMode.SSE
    return request


class WaitingExecutor(AgentExecutor):
    """Keeps one task waiting for input, and lets an exception escape."""

    async def execute(self, context, event_queue):
        task = context.current_task or new_task_from_user_message(context.message)
        await event_queue.enqueue_event(task)
        updater = TaskUpdater(event_queue, task.id, task.context_id)
        contents = json.dumps([MessageToDict(part) for part in context.message.parts])
        gemini = model()
        answer = await gemini.api_client.aio.models.generate_content(model="gemini-scripted", contents=contents)
        await updater.requires_input(updater.new_agent_message([Part(text=answer.text)]))

    async def cancel(self, context, event_queue):
        await TaskUpdater(event_queue, context.task_id, context.context_id).cancel()


def adk_executor(**options):
    return A2aAgentExecutor(runner=InMemoryRunner(LlmAgent(name="assistant", model=model())), **options)


def mount_a2a(name, executor):
    card = AgentCard(
        name=name,
        supported_interfaces=[AgentInterface(url=f"{URL}/{name}/", protocol_binding="JSONRPC", protocol_version="1.0")],
        capabilities=AgentCapabilities(
            streaming=True, extensions=[AgentExtension(uri="https://a2ui.org/a2a-extension/a2ui/v0.9")]
        ),
    )
    handler = DefaultRequestHandler(agent_executor=executor, task_store=InMemoryTaskStore(), agent_card=card)
    app.mount(f"/{name}", Starlette(routes=[*create_agent_card_routes(card), *create_jsonrpc_routes(handler, "/")]))


streaming = A2aAgentExecutorConfig(request_converter=streaming_request)
mount_a2a("whole", adk_executor())
mount_a2a("statuses", adk_executor(config=streaming))
mount_a2a("artifacts", adk_executor(config=streaming, force_new_version=True))
mount_a2a("waiting", WaitingExecutor())

for path, options in {"/ag-ui": {}, "/ag-ui-snapshots": {"emit_messages_snapshot": True}}.items():
    agent = ADKAgent(
        adk_agent=LlmAgent(name="assistant", model=model()),
        app_name=path[1:].replace("-", "_"),
        user_id="person",
        a2ui={"inject_a2ui_tool": True},
        **options,
    )
    add_adk_fastapi_endpoint(app, agent, path=path)

serve(app)
