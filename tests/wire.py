"""Counts round trips to PostgreSQL on the wire, so that pings, BEGINs and COMMITs count too."""

import asyncio
import tempfile
from contextlib import asynccontextmanager, closing, suppress

SOCKET = ".s.PGSQL.5432"


class Wire:
    """Stands between a worker and the server. A round trip begins when a client speaks after the server."""

    def __init__(self, postgres):
        self._postgres = postgres
        self.round_trips = 0

    @asynccontextmanager
    async def new_database(self):
        """Its URL, which leads through here."""
        with tempfile.TemporaryDirectory() as folder:
            async with await asyncio.start_unix_server(self._connect, f"{folder}/{SOCKET}"):
                yield self._postgres.new_database().replace(str(self._postgres.folder), folder)

    async def _connect(self, from_client, to_client):
        from_server, to_server = await asyncio.open_unix_connection(self._postgres.folder / SOCKET)
        is_answered = True

        async def requests():
            nonlocal is_answered
            while data := await from_client.read(65536):
                self.round_trips += is_answered
                is_answered = False
                to_server.write(data)
            to_server.write_eof()

        async def answers():
            nonlocal is_answered
            while data := await from_server.read(65536):
                is_answered = True
                to_client.write(data)

        with closing(to_server), closing(to_client), suppress(ConnectionError, asyncio.CancelledError):
            await asyncio.gather(requests(), answers())

    async def count(self, work):
        """Also whatever the timers did meanwhile."""
        before = self.round_trips
        await work
        return self.round_trips - before
