"""What the three adapters share: sending a request through an SDK, with the team's own fields in it."""

from typing import Any

import httpx2
from pydantic_core import to_json

from fallbacks.errors import FallbackError
from service.models.errors import answer_to, require_read_whole
from service.models.messages import Completion, Request

Json = dict[str, Any]


class Adapter:
    """It sends the plainest request, and guesses nothing from a model's name."""

    path: str
    sdk: Any  # the SDK's module, for its error classes

    def __init__(self, name: str, base_url: str, api_key: str, extra_body: Json) -> None:
        self.name = name
        self._extra_body = extra_body
        self._client = self._connect(base_url, api_key)

    async def complete(self, request: Request) -> Completion:
        """A refusal that shows what the server wants is followed by one more request."""
        body = self._body(request)
        try:
            return await self._send(body)
        except FallbackError as error:
            if error.code != "bad_request":
                raise
            self._learn(str(error))
            if (mended := self._body(request)) == body:
                raise
        return await self._send(mended)

    async def close(self) -> None:
        await self._client.close()

    def _body(self, request: Request) -> bytes:
        fields = {"model": self.name, **self._encode(request), **self._extra_body}
        return to_json({name: value for name, value in fields.items() if value is not None})

    async def _send(self, body: bytes) -> Completion:
        completion = self._decode(await answer_to(self._post(body), self.sdk))
        require_read_whole(len(body), completion.input_tokens)
        return completion

    async def _post(self, body: bytes, **options: Any) -> httpx2.Response:
        """As bytes, because an SDK's typed methods walk every message and schema in Python, twice."""
        response: httpx2.Response = await self._client.post(
            self.path, content=body, cast_to=httpx2.Response, options=options
        )
        return response

    def _connect(self, base_url: str, api_key: str) -> Any:
        raise NotImplementedError

    def _encode(self, request: Request) -> Json:
        raise NotImplementedError

    def _decode(self, response: httpx2.Response) -> Completion:
        raise NotImplementedError

    def _learn(self, refusal: str) -> None:
        """Adjust all later requests to what the words of this refusal ask for."""
