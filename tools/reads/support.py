"""Help that is not about one order: the articles, and a person."""

from collections.abc import Sequence

from prompts.replies import Replies
from tools.cards import ArticleCard, Button, ChoicesCard, FormField, HandoffCard
from tools.help.sections import Section
from tools.signature import arguments, text
from tools.tool import Context, Result, Tool

LONGEST_QUERY = 500  # characters


async def search_help(context: Context, query: str) -> Result:
    say = context.say
    found = context.articles.search(query, say.language, after=context.last_question)
    message = say("help.found", article=found.shown[0]) if found.answers else say("help.none")
    return Result("ok", message, sections_as_data(found.ranked), help=found)


def sections_as_data(sections: Sequence[Section]) -> dict[str, object]:
    return {"articles": [{"title": each.title, "text": each.text} for each in sections]}


def article_card(section: Section, *, folded: bool = False) -> ArticleCard:
    return ArticleCard(title=section.title, text=section.text, blocks=list(section.blocks), folded=folded)


def handoff_card(say: Replies, reference: str) -> HandoffCard:
    return HandoffCard(reference=reference, note=say("handoff.note"))


async def handoff(context: Context, reason: str) -> Result:
    say = context.say
    reference, is_new = await context.open_ticket("handoff", reason, urgent=False)
    message = say("handoff.opened" if is_new else "handoff.already", reference=reference)
    result = Result(
        "ok",
        message,
        {"reference": reference},
        cards=[handoff_card(say, reference)],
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
        "Search the shop's help articles, for any question about the shop, its policies or using its goods. "
        "It gives whole sections, the best match first.",
        arguments(query=text("The question, or a few words in the articles' language.", LONGEST_QUERY)),
        search_help,
    ),
    Tool(
        "handoff",
        "Pass the conversation to a person. Use it when the customer asks for one, or you cannot help.",
        arguments(reason=text("What the customer needs, for the person who takes over.", 1000)),
        handoff,
    ),
]
