"""What a request says about who sent it."""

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
    return request.client.host if request.client else "unknown"
