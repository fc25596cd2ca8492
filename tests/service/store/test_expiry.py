from service.store import expiry
from service.store.tables import Action, AuditEntry, Conversation, Message, Notification, Ticket, TurnRecord
from tests.console import paused_refund


async def test_machine_records_expire_and_words_and_money_stay(site, lead, monkeypatch):
    monkeypatch.setattr(expiry, "AT_ONCE", 1)
    chat = await paused_refund(site)
    await lead.decide("continue")
    await site.chat(None), await site.chat(None)
    await site.wait(hours=23)
    assert len(await site.rows(Conversation)) == 3
    await site.wait(days=28)
    assert await site.rows(TurnRecord) and await site.rows(Notification)

    kept = [await site.rows(table) for table in (Message, Action, AuditEntry, Ticket)]
    await site.wait(days=31)
    for _ in range(5):
        await site.wait(seconds=1)
    assert [each.id for each in await site.rows(Conversation)] == [chat.id]
    assert (await site.rows(TurnRecord), await site.rows(Notification)) == ([], [])
    assert [await site.rows(table) for table in (Message, Action, AuditEntry, Ticket)] == kept
