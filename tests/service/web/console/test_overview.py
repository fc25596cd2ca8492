import re

from service.store.tables import TurnRecord
from tests.vendors import Vendor


async def test_the_overview_has_what_support_is_judged_by(launch, sign_in):
    site = await launch(primary=Vendor("[[hello]]"), primary_input_price=1000, primary_output_price=1000)
    lead = await sign_in(site)
    for text in ("where is my order?", "where is 1002?"):
        await (chat := await site.chat()).say(text)
    await chat.say("where is 1001?")
    for minutes in (2, 4, 9, None):
        await (chat := await site.chat()).press("human")
        if minutes:
            site.clock.advance(minutes=minutes)
            await lead.post(f"/conversations/{chat.id}/take")
            await lead.post(f"/conversations/{chat.id}/write", text="Hello")
    await site.wait()
    page = await lead.get("/overview")
    figures = {name: value for value, name in re.findall(r"<b>([^<]+)</b>([^<]+)<small>", page)}
    cost = (
        sum(
            span.input_tokens + span.output_tokens
            for turn in await site.rows(TurnRecord)
            for span in turn.spans
        )
        / 1000
    )
    assert figures["Ended without a person"] == "33.3%"
    assert (figures["Time to a first human reply"], "left out: 1" in page) == ("4 minutes", True)
    assert figures["Cost of a conversation"] == f"{cost / 6:.4f}" != "0.0000"
    bars = dict(re.findall(r'class="bar"><span>(.*?)</span>.*?<b>(\d+)</b>', page))
    assert (bars["Where an order is"], bars["Asking for a person"]) == ("2", "4")
