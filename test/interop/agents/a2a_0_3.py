"""Agents on A2A 0.3, which is what the A2UI packages for A2A and ADK are written for."""

import json

from a2a.server.agent_execution import AgentExecutor
from a2a.server.apps import A2AStarletteApplication
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.tasks import InMemoryTaskStore, TaskUpdater
from a2a.types import AgentCapabilities, AgentCard, TaskState
from a2a.utils import new_agent_parts_message, new_task
from a2ui.a2a import (
    get_a2ui_agent_extension,
    is_a2ui_part,
    stream_response_to_parts,
    try_activate_a2ui_extension,
)
from a2ui.adk import A2uiEventConverter, SendA2uiToClientToolset
from a2ui.core.schema import v0_9
from common import CATALOGS, URL, generator, model, serve
from google.adk.a2a.executor.a2a_agent_executor import A2aAgentExecutor
from google.adk.a2a.executor.config import A2aAgentExecutorConfig
from google.adk.agents import LlmAgent, RunConfig
from google.adk.agents.run_config import StreamingMode
from google.adk.runners import InMemoryRunner
from google.genai import types
from starlette.applications import Starlette
from starlette.routing import Mount


def card(name):
    return AgentCard(
        name=name,
        description=name,
        url=f"{URL}/{name}/",
        version="1",
        capabilities=AgentCapabilities(streaming=True, extensions=[get_a2ui_agent_extension("v0.9")]),
        default_input_modes=["text"],
        default_output_modes=["text"],
        skills=[],
    )


class ParsingExecutor(AgentExecutor):
    """Parses the model's text as it streams, sends each part as a status, and leaves the task waiting for input."""

    def __init__(self):
        self.runner = InMemoryRunner(LlmAgent(name="parser", model=model()))
        self.runner.auto_create_session = True

    async def execute(self, context, event_queue):
        version = try_activate_a2ui_extension(context, card("parser"))
        # The SDK's model of the capabilities allows no key but that of its version.
        capabilities = v0_9.A2uiClientCapabilities.model_validate(context.message.metadata["a2uiClientCapabilities"])
        if capabilities.v0_9.inline_catalogs:
            raise ValueError("This agent's card does not accept inline catalogs.")
        parser = generator.create_processor(capabilities).create_parser()

        sent = [part.root.data for part in context.message.parts if is_a2ui_part(part)]
        query = json.dumps(sent) if sent else context.get_user_input()
        task = context.current_task or new_task(context.message)
        if not context.current_task:
            await event_queue.enqueue_event(task)
        updater = TaskUpdater(event_queue, task.id, task.context_id)

        async for part in stream_response_to_parts(parser, self.tokens(query, task.context_id), version=version):
            await updater.update_status(TaskState.working, new_agent_parts_message([part], task.context_id, task.id))
        await updater.update_status(TaskState.input_required, final=True)

    async def tokens(self, query, session_id):
        events = self.runner.run_async(
            user_id="person",
            session_id=session_id,
            new_message=types.UserContent(query),
            run_config=RunConfig(streaming_mode=StreamingMode.SSE),
        )
        async for event in events:
            for part in event.content.parts if event.partial else []:
                if part.text and not part.thought:
                    yield part.text

    async def cancel(self, context, event_queue):
        await TaskUpdater(event_queue, context.task_id, context.context_id).cancel()


class ToolsetExecutor(A2aAgentExecutor):
    """ADK's executor, with a model that sends its UI through the tool `send_a2ui_json_to_client`."""

    def __init__(self, **config):
        self.catalogs = [entry.catalog for entry in CATALOGS]
        toolset = SendA2uiToClientToolset(a2ui_enabled=True, a2ui_catalogs=self.catalogs, a2ui_examples="")
        runner = InMemoryRunner(LlmAgent(name="toolset", model=model(), tools=[toolset]))
        super().__init__(runner=runner, config=A2aAgentExecutorConfig(**config))

    async def _prepare_session(self, context, run_request, runner):
        session = await super()._prepare_session(context, run_request, runner)
        # The event converter looks for the catalogs here.
        session.state["system:a2ui_catalogs"] = self.catalogs
        return session


def mount(name, executor):
    handler = DefaultRequestHandler(agent_executor=executor, task_store=InMemoryTaskStore())
    return Mount(f"/{name}", A2AStarletteApplication(agent_card=card(name), http_handler=handler).build())


executors = {
    "parser": ParsingExecutor(),
    "toolset": ToolsetExecutor(event_converter=A2uiEventConverter()),
    "unconverted": ToolsetExecutor(),
}
serve(Starlette(routes=[mount(name, executor) for name, executor in executors.items()]))
