"""The peer: pydantic-ai with its harness and SQLite history, behind the same web server.

It has Waybill's prompt and tool schemas. Its tools answer from memory, and it checks no token and no reply,
all of which favours it.
"""

import secrets
import sys
from datetime import UTC, datetime
from typing import Any

import uvicorn
from litestar import Litestar, get, post
from litestar.params import FromPath, JSONBody
from pydantic_ai import Agent, Conversation, Tool
from pydantic_ai.capabilities import CompactionThreshold
from pydantic_ai.models.fallback import FallbackModel
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider
from pydantic_ai_harness.compaction import SummarizingCompaction
from pydantic_ai_harness.conversation_store import SqliteConversationStore
from pydantic_ai_harness.repair_tool_arguments import RepairToolArguments

from prompts.catalog import SAMPLE, Catalog
from service.demo.sample import BOOTS, sample_records
from tools.registry import TOOLS

ORDERS = [each for each in sample_records(datetime.now(UTC)) if getattr(each, "customer_id", "") == "c1"]
ANSWERS = {
    "list_orders": ORDERS,
    "get_product": BOOTS,
    "track_order": {"status": "in transit", "at": "Omaha"},
}


def tool(ours):
    async def run(**_arguments):
        return ANSWERS[ours.name]

    return Tool.from_schema(run, ours.name, ours.description, ours.parameters)


def create_app(model_url, model_name):
    model = OpenAIChatModel(model_name, provider=OpenAIProvider(base_url=model_url, api_key="none"))
    agent = Agent(
        FallbackModel(model, model),
        instructions=Catalog([SAMPLE]).prompt("primary"),
        tools=[tool(each) for each in TOOLS],
        capabilities=[RepairToolArguments(), CompactionThreshold(tokens=32_000), SummarizingCompaction()],
    )
    store = SqliteConversationStore(database="history.db")

    @get("/readyz")
    async def ready() -> None: ...

    @post("/api/conversations")
    async def start() -> dict[str, str]:
        return {"id": secrets.token_hex(12), "token": "unchecked"}

    @post("/api/conversations/{name:str}/messages")
    async def send(name: FromPath[str], data: JSONBody[dict[str, Any]]) -> dict[str, str]:
        conversation = await store.load(name) or Conversation(conversation_id=name)
        result = await agent.run(data["text"], conversation=conversation)
        await store.save(result)
        return {"level": "primary", "text": result.output}

    return Litestar([ready, start, send], logging_config=None)


if __name__ == "__main__":
    uvicorn.run(create_app(*sys.argv[2:]), port=int(sys.argv[1]), log_level="error")
