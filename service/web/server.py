import signal
import socket
from types import FrameType

import uvicorn
from litestar import Litestar

from fallbacks.background import Background
from fallbacks.deadline import Deadline
from service.settings import Settings
from service.store.events import Events


class Server(uvicorn.Server):
    def __init__(self, app: Litestar, settings: Settings, background: Background, events: Events) -> None:
        self._grace = settings.deadline + 3 * settings.tool_timeout  # a turn, and then its write
        self._background = background
        self._events = events
        proxies = settings.trusted_proxies
        super().__init__(
            uvicorn.Config(
                app,
                log_level="warning",
                proxy_headers=bool(proxies),
                forwarded_allow_ips=proxies,
                timeout_graceful_shutdown=int(settings.deadline) + 1,
            )
        )

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # Uvicorn's own raises the signal again at the end, which kills the process before it has tidied up.
        self.force_exit = self.should_exit and sig == signal.SIGINT
        self.should_exit = True

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Event streams end at once. Turns and writes in flight are finished, awaited by a client or not."""
        deadline = Deadline.after(self._grace)
        self._background.stopping = True
        self._events.close()
        await super().shutdown(sockets)
        await self._background.close(grace=0 if self.force_exit else deadline.remaining)
