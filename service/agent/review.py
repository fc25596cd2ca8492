"""Nothing that a model wrote reaches a customer before it has been through here."""

import re
from collections.abc import Sequence
from urllib.parse import urlsplit

from jsonschema import Draft202012Validator

from fallbacks.dependency import Terms
from fallbacks.errors import OutputValidationError
from fallbacks.repair import parse_object
from fallbacks.trace import span
from prompts.catalog import Catalog
from service.actions.states import STATES
from service.agent.claims.check import ReplyCheck
from service.agent.claims.evidence import Deed, Evidence
from service.agent.models import GuardedModel
from service.agent.turn import Turn
from service.models.messages import Assistant, Message, Request, User
from service.store.tables import Action
from tools.signature import arguments

REASKS = 2
CALL_AS_TEXT = re.compile(
    r"""<[|｜]?/?(?:tool|function|invoke|facts)|\[TOOL_CALLS]|```|[{,]\s*["']\w+["']\s*:|\b[a-z]+_[a-z_]+\(|\bhandoff\(""",
    re.IGNORECASE,
)
# Small models say this by habit, with the order in front of them.
DENIAL = re.compile(
    r"\bI (?:don.t|do not|cannot|can.t|am unable to) (?:have )?(?:direct |the )?(?:access|ability)"
    r"[^.]{0,40}(?:your orders?|track orders|personal data)"
    r"|(?:无法|不能)(?:访问|获取)您?的?(?:订单|个人)(?:信息|数据)"
)
IMAGE = re.compile(r"!\[[^\[\]]*]\([^()]*\)")
LINK = re.compile(r"\[([^\[\]]*)]\(([^()\s]*)\)")
URL = re.compile(r"(?:\b[a-z]{2,10}://|\bwww\.)[!#-'*-;=?-~]*[\w/]", re.IGNORECASE | re.ASCII)
EMPHASIS = re.compile(r"\*\*|^#+ ", re.MULTILINE)
VERDICT = arguments(supported={"type": "boolean"}, quote={"type": "string"}) | {"required": ["supported"]}


class Review:
    def __init__(self, check: ReplyCheck, catalog: Catalog, link_hosts: Sequence[str]) -> None:
        self._check = check
        self._catalog = catalog
        self._link_hosts = link_hosts
        self._verdict = Draft202012Validator(VERDICT)

    async def passed(self, text: str, turn: Turn, model: GuardedModel, terms: Terms) -> str:
        """The text as it may be shown. Otherwise `OutputValidationError`, saying what to correct."""
        with span("reply_check", model.role):
            if CALL_AS_TEXT.search(text) or any("_" in name and name in text for name in turn.tools.tools):
                raise self._error("call_as_text", text)
            if not (plain := self._plain(text)):
                raise self._error("empty", text)
            evidence = evidence_of(turn)
            quotes = [problem.quote for problem in self._check.problems(plain, evidence)]
            if any(
                card.type == "order"
                for r in turn.tools.results.values()
                if r.status == "ok"
                for card in r.cards
            ):
                quotes += DENIAL.findall(plain)
            if not quotes and not self._check.knows_language(plain):
                quotes = await self._ask_model(plain, evidence, turn, model, terms)
            if quotes:
                raise self._error("unsupported", text, quotes=quotes)
            return plain

    def _plain(self, text: str) -> str:
        """Replies are plain text, with links only to the shop's own hosts."""

        def listed(url: re.Match[str]) -> str:
            address = url[0] if "://" in url[0] else f"https://{url[0]}"
            plain = not set(address) & set("\\[]")  # browsers and urlsplit disagree about these
            return url[0] if plain and urlsplit(address).hostname in self._link_hosts else ""

        text = LINK.sub(r"\1 \2", IMAGE.sub("", EMPHASIS.sub("", text.replace("\0", ""))))
        return URL.sub(listed, text).strip()

    async def _ask_model(
        self, text: str, evidence: Evidence, turn: Turn, model: GuardedModel, terms: Terms
    ) -> list[str]:
        messages: list[Message] = [User(self._catalog.prompt("verdict_input", evidence=evidence, reply=text))]
        for _ in range(1 + REASKS):
            raw = (
                await model.ask(turn, Request(self._catalog.prompt("verdict"), messages), terms)
            ).message.text
            try:
                verdict = parse_object(raw, self._verdict)
            except OutputValidationError as error:
                messages = [*messages, Assistant(raw or "(nothing)"), User(str(error))]
            else:
                return [] if verdict["supported"] else [verdict.get("quote") or text]
        return [text]  # no verdict is not a pass

    def _error(self, code: str, raw: str, **values: object) -> OutputValidationError:
        return OutputValidationError(code, self._catalog.prompt("correction", code=code, **values), raw)


def evidence_of(turn: Turn) -> Evidence:
    results = turn.tools.results.values()
    cards = [card.type for message in turn.history for card in message.cards]
    cards += [card.type for result in results for card in result.cards]
    return Evidence(
        today=turn.today,
        deeds=[_deed_of(action) for action in turn.actions],
        # Not the messages: they can quote an order number that the customer made up.
        facts=[result.for_model() | {"message": ""} for result in results]
        + [{"hotline": turn.say.shop.hotline, "hours": turn.say.shop.hours}],
        said=[message.text for message in turn.history if message.role in ("agent", "operator")],
        customer_words=[
            message.text for message in (*turn.history, *turn.asked) if message.role == "customer"
        ],
        handed_off="handoff" in cards or any(STATES[action.state].ticket for action in turn.actions),
    )


def _deed_of(action: Action) -> Deed:
    status = STATES[action.state].status
    amounts = tuple(transfer.amount.amount for transfer in (*action.plan.transfers, *action.plan.later))
    return Deed(action.tool, action.order_id, "failed" if status == "rejected" else status, amounts)
