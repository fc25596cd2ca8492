"""Options that take a duration or a moment."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta

import click

from service.cli.common import current_clock
from service.ops.times import parse_duration


def duration(_context: object, _option: object, text: str | None) -> timedelta | None:
    try:
        return None if text is None else parse_duration(text)
    except ValueError as error:
        raise click.BadParameter(str(error)) from error


def moment(_context: object, _option: object, text: str | None) -> datetime | None:
    if text is None:
        return None
    with suppress(ValueError):
        return current_clock().now() - parse_duration(text)
    with suppress(ValueError, OverflowError):
        at = datetime.fromisoformat(text)
        return at.astimezone(UTC) if at.tzinfo else at.replace(tzinfo=UTC)
    raise click.BadParameter("write how long ago (30m, 2h, 1d), or a time (2026-03-18T14:00, in UTC)")
