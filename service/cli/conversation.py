from collections.abc import Iterator

import click

from service.cli.common import demo_option, runs, user
from service.cli.data import existing_database, found
from service.cli.worker import extra_worker
from service.ops.times import shown
from service.store import audit, conversations
from service.store.tables import AuditEntry, Conversation, Message

LISTED = 50


@click.group()
def conversation() -> None:
    """See what people did in a conversation, and release it."""


@conversation.command()
@demo_option
@runs
async def held(demo: bool) -> None:
    """List the conversations that a person has taken over or paused."""
    async with existing_database(demo) as database:
        rows = await database.read(conversations.held, LISTED)
    click.echo("\n".join(map(_heading, rows)) or "No conversation is held.")


@conversation.command()
@click.argument("conversation_id")
@demo_option
@runs
async def show(conversation_id: str, demo: bool) -> None:
    """Show its replies' traces, its audit entries and operators' notes, but not what was said."""
    async with existing_database(demo) as database:
        click.echo(_heading(await found(database, Conversation, conversation_id)))
        entries = await database.read(audit.latest, LISTED, conversation_id=conversation_id)
        messages = await database.read(conversations.latest_messages, conversation_id, LISTED)
    for line in _record(entries, messages):
        click.echo(line)


@conversation.command()
@click.argument("conversation_id")
@demo_option
@runs
async def resume(conversation_id: str, demo: bool) -> None:
    """Let a paused conversation's changes go on."""
    async with extra_worker(demo) as waybill:
        await found(waybill.database, Conversation, conversation_id)
        await waybill.takeover.pause(conversation_id, user(), paused=False)
    click.echo("Resumed.")


@conversation.command("hand-back")
@click.argument("conversation_id")
@click.option("--note", default="", help="For the agent: what was done or promised.")
@demo_option
@runs
async def hand_back(conversation_id: str, note: str, demo: bool) -> None:
    """Give a conversation that was taken over back to the agent."""
    async with extra_worker(demo) as waybill:
        await found(waybill.database, Conversation, conversation_id)
        await waybill.takeover.hand_back(conversation_id, user(), note, anyones=True)
    click.echo("Handed back.")


def _heading(row: Conversation) -> str:
    state = f"with {row.operator or 'the agent'}{', paused' if row.paused else ''}"
    return f"{shown(row.active_at)}  conversation {row.id}  {state}, {row.tokens_used} tokens used"


def _record(entries: list[AuditEntry], messages: list[Message]) -> Iterator[str]:
    for entry in entries:
        yield f"{shown(entry.at)}  {entry.step:11} {entry.actor}  {entry.detail}".rstrip()
    for message in messages:
        if message.role == "note":
            yield f"{shown(message.at)}  note        {message.text!r}"
        elif message.trace_id:
            cards = "".join(f" [{card.type}]" for card in message.cards)
            yield f"{shown(message.at)}  reply       trace {message.trace_id}  {message.level}{cards}"
