"""Claims of action that neither the journal nor an order's status confirms."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import chain, islice, takewhile
from typing import Literal, get_args

from service.agent.claims import mentions
from service.agent.claims.clauses import Clause, Sentence, doubted
from service.agent.claims.evidence import Deed
from service.agent.claims.grammar import Grammar
from service.agent.claims.known import Known, Order, occurs, sums

_EDITS = {"change_address", "change_account_address", "change_items", "change_payment"}
_TOOLS = {
    "cancel": {"cancel_order"},
    "refund": {"request_refund", "cancel_order", "change_items", "change_payment"},
    "return": {"return_items"},
    "exchange": {"exchange_items", "change_items"},
    "address": {"change_address", "change_account_address"},
    "account": {"change_account_address"},
    "items": {"change_items", "exchange_items"},
    "payment": {"change_payment"},
    "charge": {"change_items", "change_payment", "exchange_items"},
    "change": _EDITS | {"exchange_items"},
}
_REQUESTS = {"return_items", "exchange_items"}
"""Done, these have only asked for money to move."""
_BUILT_IN = {tool for tools in _TOOLS.values() for tool in tools}
_FIELDS = ("address", "account", "payment", "items")
_VAGUE = ("change", "any", "put")
_MOST_VERBS = 12  # in one clause
_REACH = 40  # sentences searched each way for the order meant
_STATUS = {"cancel": "cancelled", "return": "return_requested", "exchange": "exchange_requested"}

Form = Literal["own", "done", "state", "chained", "expected", "errand", "withdrawn"]
_FORMS: tuple[Form, ...] = get_args(Form)


@dataclass(frozen=True)
class Claim:
    kind: str
    form: Form
    clause: Clause
    sentence: int


def unconfirmed(sentences: Sequence[Sentence], known: Known) -> Iterator[str]:
    """Quote each clause that claims an action without support."""
    for claim in _claims(sentences, known.grammar):
        if not _holds(claim, sentences, known):
            yield claim.clause.quote


def _claims(sentences: Sequence[Sentence], grammar: Grammar) -> Iterator[Claim]:
    proposing = any(grammar.words.asks.search(sentence.text) for sentence in sentences)
    for index, sentence in enumerate(sentences):
        claimed = False
        for clause in sentence.clauses:
            kinds: set[str | None] = {None, "nothing"}
            for form in _FORMS:
                if (form == "chained" and not claimed) or (form == "expected" and proposing):
                    continue
                for match in islice(getattr(grammar.words, form).finditer(clause.text), _MOST_VERBS):
                    kind = _kind(form, match, clause, grammar)
                    if (
                        kind
                        and kind not in kinds
                        and _asserted(form, match, clause, sentence, proposing, grammar)
                    ):
                        claimed = True
                        kinds.add(kind)
                        yield Claim(kind, form, clause, index)


def _asserted(
    form: Form, match: re.Match[str], clause: Clause, sentence: Sentence, proposing: bool, grammar: Grammar
) -> bool:
    words = grammar.words
    if doubted(clause, match.start(), grammar) or (proposing and words.draft.search(clause.text)):
        return False
    if form == "withdrawn":
        return not (words.condition.search(sentence.text) or words.awaits.search(sentence.text))
    if form in ("own", "done", "chained", "errand"):
        return not words.transfer.match(clause.text, match.start())
    # With no completed aspect, the same words also serve for policies, plans and denials.
    before = clause.text[: match.end()]
    if words.negation.search(before) or words.none.search(before):
        return False
    if form == "state" and (words.modal.search(before) or words.modal.search(sentence.heading)):
        return False
    so_far = f"{sentence.heading} {sentence.text.partition(clause.text)[0]}{clause.text}"
    return not (words.condition.search(so_far) or words.general.search(so_far.strip()))


def _kind(form: Form, match: re.Match[str], clause: Clause, grammar: Grammar) -> str | None:
    """What was done. A verb such as "cancelled" says so; "processed" leaves it to the nouns around it."""
    if form == "errand":
        return "other"
    if form == "withdrawn":
        return form
    verb = _first([each.lastgroup for each in grammar.verbs.finditer(match[0])])
    topics = [each.lastgroup for each in grammar.topics.finditer(clause.text)]
    topics = topics or [each.lastgroup for each in grammar.topics.finditer(clause.scope)]
    topic = _first(topics)
    if verb not in (None, *_VAGUE):
        if topics[:1] == ["nothing"] and verb in ("return", "exchange", "charge") and form != "own":
            return None  # "the parcel was returned" is the carrier's doing
        return topic if verb in ("return", "exchange") and topic in ("refund", "address", "payment") else verb
    if form == "own" and verb is None and topic in (None, *_FIELDS):
        return topic or "any"  # whatever "I did" that is not looking or talking
    if topic in _FIELDS and verb is None and "change" not in topics:
        return None  # "it was sent to your address" changes no address
    if topic is None or (topic == "any" and verb == "change"):
        return verb if verb != "put" else "any" if form == "own" else None
    return topic


def _first(kinds: list[str | None]) -> str | None:
    return next((kind for kind in kinds if kind not in _VAGUE), kinds[0] if kinds else None)


def _holds(claim: Claim, sentences: Sequence[Sentence], known: Known) -> bool:
    sentence = sentences[claim.sentence]
    if claim.kind in ("address", "account") and _wrong_address(claim, sentences, known):
        return False
    named = known.orders_in(claim.clause.scope)
    if claim.form == "withdrawn":
        return not _still_pending(claim, named, known)
    if not named and sentence.text.endswith(":"):
        items = takewhile(lambda each: each.heading, sentences[claim.sentence + 1 :])
        named = [order for item in items for order in known.orders_in(item.text)]
    if named:
        return all(_confirmed(claim, sentence, {order}, known, len(set(named))) for order in set(named))
    if known.grammar.words.several.search(claim.clause.text):
        return sum(_confirmed(claim, sentence, {order}, known, 2) for order in known.orders) > 1
    return _confirmed(claim, sentence, _meant(claim, sentences, known), known, 0)


def _still_pending(claim: Claim, named: list[str], known: Known) -> bool:
    """Whether an action that is said to be dropped can still go through."""
    text, grammar = claim.clause.text, known.grammar
    kinds = {each.lastgroup for each in chain(grammar.verbs.finditer(text), grammar.topics.finditer(text))}
    specific = _TOOLS.keys() & kinds
    return any(
        deed.state == "pending"
        and (not specific or any(_fits(kind, deed, True) for kind in specific))
        and (not named or mentions.order_key(deed.order_id) in named)
        for deed in known.evidence.deeds
    )


def _meant(claim: Claim, sentences: Sequence[Sentence], known: Known) -> set[str]:
    """The orders that a claim naming none may be about: the nearest named, narrowed by the goods named."""
    sentence = sentences[claim.sentence]
    earlier = sentence.clauses[: sentence.clauses.index(claim.clause)]
    before: Iterator[Clause | Sentence] = chain(reversed(earlier), sentences[claim.sentence :: -1][:_REACH])
    after = sentences[claim.sentence + 1 :][:_REACH]
    named = _first_named(before, known)
    nearest = named or _first_named(after, known) | known.focus
    for text in (claim.clause.scope, "" if named else " ".join(each.text for each in sentences[:_REACH])):
        if goods := {key for key, order in known.orders.items() if any(name in text for name in order.names)}:
            return nearest & goods or goods
    return nearest


def _first_named(parts: Iterable[Clause | Sentence], known: Known) -> set[str]:
    return set(next(filter(None, (known.orders_in(part.text) for part in parts)), []))


def _wrong_address(claim: Claim, sentences: Sequence[Sentence], known: Known) -> bool:
    """Whether the new address is given with a house number that no present address has."""
    text = " ".join(each.text for each in sentences[claim.sentence : claim.sentence + 2])
    streets = [re.findall(r"\d+", street)[:1] for street in known.grammar.words.street.findall(text)]
    present = [text for order, text in known.addresses.items() if order is None or claim.kind == "address"]
    if None not in known.addresses and any(d.tool == "change_account_address" for d in known.evidence.deeds):
        return False  # no tool shows the account's address
    return bool(streets and present) and not any(occurs(number, present) for number in chain(*streets))


def _confirmed(claim: Claim, sentence: Sentence, orders: set[str], known: Known, named: int) -> bool:
    """Whether the claim, which names `named` orders, is true of one of `orders` (of any, if none)."""
    words = known.grammar.words
    asked_for = claim.form == "expected" or bool(words.requested.search(claim.clause.text))
    states = ("done", "pending") if asked_for and words.waiting.search(sentence.text) else ("done",)
    deeds = [deed for deed in known.evidence.deeds if _fits(claim.kind, deed, asked_for)]
    if orders and claim.kind != "account":
        deeds = [d for d in deeds if (mentions.order_key(d.order_id) in orders if d.order_id else not named)]
    if claim.kind in ("any", "address", "account", "payment"):
        deeds = deeds[-1:]  # an earlier success says nothing of the latest attempt
    deeds = [deed for deed in deeds if deed.state in states]
    records = [order for key, order in known.orders.items() if not orders or key in orders]
    stated = {each.cents for each in mentions.amounts(claim.clause.text, known.grammar)}
    # A record shows that something happened, not who did it. But only the shop can have paid an amount.
    if claim.form == "own" and not (
        claim.kind == "refund" and stated and words.shop.search(claim.clause.text)
    ):
        records = []
    if claim.kind not in ("refund", "charge"):
        return bool(deeds) or any(_STATUS.get(claim.kind) in order.statuses for order in records)

    journalled = [mentions.cents(amount) for deed in deeds for amount in deed.amounts]
    shown = [_shown(claim.kind, order, asked_for) for order in records]
    if not stated and words.whole.search(claim.clause.text) and not asked_for:
        totals = {order.total for key, order in known.orders.items() if not orders or key in orders}
        stated = set() if any(deed.tool != "request_refund" for deed in deeds) else totals - {0}
    if stated == {0}:
        return True
    if not stated or named > 1 or (deeds and not journalled):
        return bool(deeds) or any(shown)
    # Without an order's number, the amount may be the total over several orders.
    everything = [
        d.amounts for d in known.evidence.deeds if d.state in states and _fits(claim.kind, d, asked_for)
    ]
    total = {mentions.cents(sum(chain(*everything), Decimal()))} if deeds and not named else set()
    return bool(stated & total.union(sums(journalled), *map(sums, shown)))


def _fits(kind: str, deed: Deed, asked_for: bool) -> bool:
    if kind == "any":
        return True
    if deed.tool not in _BUILT_IN:
        return kind in ("other", "change") or kind in deed.tool
    if kind == "refund" and deed.tool != "request_refund":
        if asked_for:
            return deed.tool in _TOOLS[kind] | _REQUESTS
        return deed.tool in _TOOLS[kind] and any(deed.amounts)
    return deed.tool in _TOOLS.get(kind, ())


def _shown(kind: str, order: Order, asked_for: bool) -> list[int]:
    """The amounts that an order's own record shows to have moved, or to be due back."""
    if kind == "charge":
        return order.charges + order.lines
    if not asked_for:
        return order.refunds
    returned = order.lines if "return_requested" in order.statuses else []
    return order.refunds + order.refunds_under_way + returned
