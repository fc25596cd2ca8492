"""Who is asking. It comes from the session, never from a message or a model."""

import hashlib
import unicodedata

from pydantic import BaseModel

from tools.phones import same_phone
from tools.records import Order
from tools.shops.addresses import country_code


class Viewer(BaseModel, frozen=True):
    customer_id: str | None = None
    verified_email: str | None = None
    proven_order: str | None = None  # a guest's one order

    @property
    def is_guest(self) -> bool:
        return not (self.customer_id or self.verified_email)

    @property
    def is_stranger(self) -> bool:
        return self.is_guest and not self.proven_order

    @property
    def caller(self) -> str:
        """A key for a signed-in customer, with nothing personal in it."""
        return hashlib.sha256(repr((self.customer_id, self.verified_email)).encode()).hexdigest()[:32]

    def owns(self, order: Order) -> bool:
        if self.is_guest:
            return order.id == self.proven_order
        same_id = bool(self.customer_id) and order.customer_id == self.customer_id
        same_email = bool(self.verified_email) and order.email.lower() == self.verified_email
        return same_id or same_email


def proves(order: Order, contact: str) -> bool:
    """Whether `contact` is the order's email, or any of its phones."""
    contact = unicodedata.normalize("NFKC", contact).strip().lower()
    if "@" in contact:
        return contact == order.email.lower()
    country = country_code(order.address.country) or ""
    return any(same_phone(phone, contact, country) for phone in order.phones)
