"""A payment card's details are masked before a message is stored, or sent to a model."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from fallbacks.deadline import Deadline
from fallbacks.dependency import Terms
from fallbacks.errors import AgentError
from service.customers.access import viewer_of
from service.store.tables import Conversation
from tools import order_numbers
from tools.lookups import SEARCHED, Lookups
from tools.sources import Sources

# Groups of digits, however they are spaced.
_RUN = re.compile(r"\d+(?:[\s.,/_，－–-]{1,3}\d+)*")
_GROUP = re.compile(r"\d+")
# By the issuers' prefixes and lengths, so that most long order and tracking numbers are left alone.
_ISSUED = re.compile(r"4\d{15}(\d{3})?|(5[1-5]|2[2-7]|35|6[045])\d{14}|3[47]\d{13}|3[068]\d{12}|62\d{14,17}")
_LENGTHS = range(14, 20)
_DOUBLED = str.maketrans("0123456789", "0246813579")  # twice a digit, with its own digits added up

# An expiry date and perhaps a code, with no space after the number.
_RUN_ON = re.compile(r"(?:0[1-9]|1[0-2])(?:20)?[2-4]\d(?:\d{3,4})?")
DETAILS_WITHIN = 80  # characters after the number
_EXPIRY = (
    r"(?:0?[1-9]|1[0-2]) ?[/|. -]? ?(?:20)?[2-4]\d|20[2-4]\d ?[年/-] ?\d\d?月?"
    r"|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? (?:20)?[2-4]\d"
)
_DETAIL = re.compile(
    rf"(?<![\d$€£¥#])(?:(?:{_EXPIRY})(?:\W{{1,3}}\d{{3,4}})?|\d{{3}}|(?<=code )\d{{4}})(?!\d|\.\d)",
    re.IGNORECASE,
)
_SAYS_CODE = r"(?<![a-z])c[vs][vc]2?|security code|安全码"
_NAMED_CODE = re.compile(rf"((?:{_SAYS_CODE})\D{{0,12}})\d{{3,4}}(?!\d)", re.IGNORECASE)
_SPEAKS_OF_A_CARD = re.compile(
    rf"{_SAYS_CODE}|\b(?:card|exp|visa|amex|master)|卡号|信用卡|银行卡|有效期", re.IGNORECASE
)


class _Card(NamedTuple):
    start: int
    end: int
    last_four: str


@dataclass(frozen=True)
class CardMasker:
    sources: Sources

    async def masked(self, text: str, conversation: Conversation, deadline: Deadline) -> str:
        """One long order number in ten passes for a card's. The number itself never goes to the shop."""
        if (masked := mask_cards(text)) == text:
            return text
        viewer = viewer_of(conversation)
        terms = Terms(conversation.caller, deadline.within(deadline.remaining / 4))
        try:
            orders = (await Lookups(self.sources, viewer).searchable(terms)).value
        except AgentError:  # the shop is down, or this guest has proven nothing yet
            orders = None
        own = {number for order in orders or [] for number in order.numbers}
        may_have_others = orders is None or viewer.is_guest or len(orders) >= SEARCHED
        if may_have_others and not _SPEAKS_OF_A_CARD.search(text):
            own.update(order_numbers.named(text))
        return mask_cards(text, own) if own else masked


def mask_cards(text: str, keep: Collection[str] = ()) -> str:
    """`keep` holds order and tracking numbers."""
    kept = {group for number in keep for group in _GROUP.findall(number)}
    cards: list[_Card] = []
    for run in _RUN.finditer(text):
        for card in _cards_in(list(_GROUP.finditer(text, run.start(), run.end())), kept):
            if not cards or card.start >= cards[-1].end:
                cards.append(card)

    def without_details(after_a_card: str) -> str:
        def mask(detail: re.Match[str]) -> str:
            is_one = detail.start() < DETAILS_WITHIN and kept.isdisjoint(_GROUP.findall(detail[0]))
            return "•••" if is_one else detail[0]

        return _DETAIL.sub(mask, after_a_card)

    starts = [*(card.start for card in cards), len(text)]
    masked = text[: starts[0]] + "".join(
        f"•••• {card.last_four}{without_details(text[card.end : until])}"
        for card, until in zip(cards, starts[1:], strict=True)
    )
    return _NAMED_CODE.sub(r"\1•••", masked)


def _cards_in(groups: list[re.Match[str]], kept: set[str]) -> Iterator[_Card]:
    """A card starts with a group. It ends with one too, or runs on into its expiry date."""
    digits = _ascii("".join(group[0] for group in groups))
    starts = [0, *accumulate(len(group[0]) for group in groups)]
    group_ending_at = {end: index for index, end in enumerate(starts[1:])}
    for first, start in enumerate(starts[:-1]):
        if not _ISSUED.match(digits, start):
            continue
        for end in (start + length for length in _LENGTHS):
            last = group_ending_at.get(end)
            if last is None and _RUN_ON.fullmatch(digits, end, starts[first + 1]):
                last = first
            if last is not None and _is_a_card(number := digits[start:end]):
                if not kept.issuperset(_ascii(group[0]) for group in groups[first : last + 1]):
                    yield _Card(groups[first].start(), groups[last].end(), number[-4:])
                break


def _is_a_card(digits: str) -> bool:
    """Luhn's check: every second digit from the right is doubled."""
    if not _ISSUED.fullmatch(digits):
        return False
    return sum(map(int, digits[::-2] + digits[-2::-2].translate(_DOUBLED))) % 10 == 0


def _ascii(digits: str) -> str:
    return digits if digits.isascii() else "".join(str(unicodedata.decimal(each)) for each in digits)
