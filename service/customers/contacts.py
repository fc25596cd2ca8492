"""Finds an email address, a phone number or a one-time code in what a customer typed."""

import re
import unicodedata

EMAIL = re.compile(r"(?<![\w.+'-])[\w.+'-]+@[\w-]+(\.[\w-]+)+", re.ASCII)
PHONE = re.compile(r"\+?[\d ().-]{7,25}")
# Within a sentence a phone has its usual groups, so that an order number beside it is not taken in.
_PHONE_IN_TEXT = re.compile(
    r"(?<![\w+])(\+\d{1,3}[ .-]?|[01][ .-])?(\(?\d{2,3}\)?|0\d{3,4})[ .-]?\d{3,4}[ .-]?\d{3,4}(?!\w)",
    re.ASCII,
)
_CODE = re.compile(r"(?<!\d)\d{3} ?\d{3}(?!\d)")


def contact_in(text: str) -> str:
    text = unicodedata.normalize("NFKC", text)
    match = EMAIL.search(text) or _PHONE_IN_TEXT.search(text)
    return match[0][:254] if match else ""


def contacts_in(text: str) -> list[str]:
    """All that may be one, as it is typed. The longest comes first."""
    found = (
        match[0].strip(" .-") for each in (EMAIL, PHONE, _PHONE_IN_TEXT) for match in each.finditer(text)
    )
    return sorted(found, key=len, reverse=True)


def code_in(text: str) -> str:
    match = _CODE.search(unicodedata.normalize("NFKC", text))
    return match[0].replace(" ", "") if match else ""
