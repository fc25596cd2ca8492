"""Payment card numbers are masked before a message is stored, or sent to a model."""

import re
import unicodedata

# Digits that follow a letter are part of something else, such as a tracking number.
START = re.compile(r"(?<![\dA-Za-z])\d")
GROUP = re.compile(r"[\s.－–-]{0,3}(\d+)")
# By the issuers' prefixes and lengths, so that most long order and tracking numbers are left alone.
ISSUED = re.compile(r"4\d{15}(\d{3})?|(5[1-5]|2[2-7]|35|6[045])\d{14}|3[47]\d{13}|3[068]\d{12}|62\d{14,17}")
LONGEST = 19


def mask_cards(text: str) -> str:
    parts, done = [], 0
    for start in (match.start() for match in START.finditer(text)):
        if start >= done and (card := _card_at(text, start)):
            digits, end = card
            parts.append(f"{text[done:start]}•••• {digits[-4:]}")
            done = end
    return "".join(parts) + text[done:]


def _card_at(text: str, position: int) -> tuple[str, int] | None:
    """Its digits and its end. An expiry date may follow, so each group of digits is tried as the last."""
    digits = ""
    while len(digits) < LONGEST and (group := GROUP.match(text, position)):
        digits += "".join(str(unicodedata.decimal(each)) for each in group[1])
        position = group.end()
        if ISSUED.fullmatch(digits) and _passes_luhn(digits):
            return digits, position
    return None


def _passes_luhn(digits: str) -> bool:
    total = 0
    for place, digit in enumerate(map(int, reversed(digits))):
        if place % 2:  # every second digit from the right is doubled, and its own digits are added up
            digit = sum(divmod(digit * 2, 10))
        total += digit
    return total % 10 == 0
