"""Help that is not about one order: the articles, and a person."""

from prompts.replies import Replies
from tools.cards import Button, ChoicesCard, FormField, HandoffCard
from tools.signature import arguments, text
from tools.tool import Context, Result, Tool


async def search_help(context: Context, query: str) -> Result:
    found = context.articles.search(query, context.say.language)
    message = context.say("help.found", article=found[0]) if found else context.say("help.none")
    data = {"articles": [{"title": each.title, "text": each.text} for each in found]}
    return Result("ok", message, data, articles=found)


async def handoff(context: Context, reason: str) -> Result:
    say = context.say
    reference, is_new = await context.open_ticket("handoff", reason, urgent=False)
    message = say("handoff.opened" if is_new else "handoff.already", reference=reference)
    result = Result(
        "ok",
        message,
        {"reference": reference},
        cards=[HandoffCard(reference=reference, note=say("handoff.note"))],
    )
    return with_hours(context, result)


def with_hours(context: Context, result: Result) -> Result:
    """Outside the team's hours, it says so and asks for a way to reach the customer."""
    if not context.say.shop.is_open(context.now):
        result.notices.append(context.say("handoff.closed"))
        result.cards.append(contact_card(context.say))
    return result


def contact_card(say: Replies) -> ChoicesCard:
    field = FormField(name="contact", label=say("field.contact"))
    return ChoicesCard(
        buttons=[Button(label=say("button.leave_contact"), intent="leave_contact", form=[field])]
    )


TOOLS = [
    Tool(
        "search_help",
        "Search the shop's help articles: shipping, returns, refunds, payment and other policies.",
        arguments(query=text("A few words, in the customer's language.", 500)),
        search_help,
    ),
    Tool(
        "handoff",
        "Pass the conversation to a person. Use it when the customer asks for one, or you cannot help.",
        arguments(reason=text("What the customer needs, for the person who takes over.", 1000)),
        handoff,
    ),
]
