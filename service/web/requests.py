"""What a request says about who sent it."""

from contextlib import suppress
from ipaddress import IPv6Address, IPv6Network
from typing import Any

from litestar import Request

from service.customers.access import Unauthorized

AnyRequest = Request[Any, Any, Any]


def token_of(request: AnyRequest) -> str:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        raise Unauthorized("Send the conversation's token as `Authorization: Bearer TOKEN`.")
    return token


def client_of(request: AnyRequest) -> str:
    """Its address. With IPv6 a household has a whole network to choose from, so that counts as one."""
    host = request.client.host if request.client else "unknown"
    with suppress(ValueError):
        address = IPv6Address(host)
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return host
