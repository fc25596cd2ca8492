"""An event loop on which a time-out means that something hangs, and never that the machine is slow.

Its clock runs only while the loop has nothing to do. So Waybill, the scripted models and the fake shops,
which all share it, take no time to compute, however busy the machine is.
"""

import asyncio
import selectors
import time

# The clock's speed while a thread, such as a transaction's, is at work. Not zero: a thread can hang too.
WHILE_THREADS_WORK = 0.02


class IdleSelector(selectors.DefaultSelector):
    def __init__(self):
        super().__init__()
        self.seconds = 0.0
        self.threads = 0

    def select(self, timeout=None):
        if (ready := super().select(0)) or timeout == 0:
            return ready
        speed, began = WHILE_THREADS_WORK if self.threads else 1, time.monotonic()
        limit = None if timeout is None else timeout / speed
        ready = super().select(limit)
        waited = (time.monotonic() - began) * speed
        self.seconds += waited if timeout is None else min(waited, timeout)
        return ready


class IdleLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        self.idle = IdleSelector()
        super().__init__(self.idle)

    def time(self):
        return self.idle.seconds

    def run_in_executor(self, executor, func, *args):
        def finished(_future):
            self.idle.threads -= 1

        self.idle.threads += 1
        future = super().run_in_executor(executor, func, *args)
        future.add_done_callback(finished)
        return future
