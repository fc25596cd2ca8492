"""Builds the channels that the settings ask for."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

import httpx

from fallbacks.background import Background
from fallbacks.clock import Clock
from fallbacks.database import Database
from fallbacks.dependency import Dependency, Read
from prompts.catalog import Catalog
from service.agent.understanding.classifier import Classifier
from service.channels.chatwoot.channel import ChatwootChannel
from service.channels.chatwoot.client import Chatwoot, ping
from service.channels.chatwoot.deliveries import Deliveries
from service.channels.chatwoot.posts import Poster
from service.channels.chatwoot.staff import Staff
from service.channels.mail.links import Links
from service.channels.reception import Reception
from service.channels.relay import Channel, Relay
from service.operators import smtp
from service.operators.takeover import Takeover
from service.ops.recorder import Recorder
from service.ops.timers import DueRows, Timer
from service.settings import Settings
from service.store import threads
from tools.sources import Sources

SECONDS = {"mailbox": 120, "smtp": 90, "chatwoot": 15}  # for one call


@dataclass(frozen=True)
class Channels:
    relay: Relay
    links: Links
    deliveries: Deliveries | None
    timers: list[Timer]


def pings(settings: Settings, http: httpx.AsyncClient) -> dict[str, Read]:
    """For each server that a channel needs, a request that changes nothing."""
    found: dict[str, Read] = {}
    if settings.imap_url:
        from service.channels.mail.mailbox import Mailbox  # only with a mailbox: its libraries are large

        found["mailbox"] = Mailbox(settings.imap_url.get_secret_value()).top
        found["smtp"] = partial(smtp.send, settings, None)
    if settings.chatwoot_url and settings.chatwoot_token:
        found["chatwoot"] = partial(
            ping, http, settings.chatwoot_url, settings.chatwoot_token.get_secret_value()
        )
    return found


def build_channels(
    settings: Settings,
    servers: Mapping[str, Dependency],
    http: httpx.AsyncClient,
    reception: Reception,
    sources: Sources,
    classifier: Classifier,
    takeover: Takeover,
    recorder: Recorder,
    background: Background,
    catalog: Catalog,
    database: Database,
    clock: Clock,
) -> Channels:
    channels: dict[str, Channel] = {}
    relay = Relay(channels, recorder, background, database, clock)
    links = Links(settings, reception, catalog, database, clock)
    timers: list[Timer] = []
    deliveries = None

    if settings.imap_url:
        from service.channels.mail.channel import EmailChannel
        from service.channels.mail.intake import Intake
        from service.channels.mail.mailbox import Mailbox
        from service.channels.mail.own_words import OwnWords
        from service.channels.mail.reading import Reader

        own_words, has_a_model = OwnWords(classifier, catalog), bool(settings.primary_model)
        reader = Reader(own_words, classifier, reception, sources, has_a_model, catalog, database, clock)
        mailbox = Mailbox(settings.imap_url.get_secret_value())
        intake = Intake(
            mailbox, servers["mailbox"], settings.mail_from, reader, catalog, recorder, database, clock
        )
        channels["email"] = EmailChannel(
            settings, servers["smtp"], reception, links, catalog, database, clock
        )
        timers.append(intake.poll)
    if settings.chatwoot_url and settings.chatwoot_token and settings.chatwoot_secret:
        chatwoot = Chatwoot(
            settings.chatwoot_url, settings.chatwoot_token.get_secret_value(), http, servers["chatwoot"]
        )
        poster, staff = Poster(chatwoot, database, clock), Staff(takeover, settings, catalog, clock)
        channels["chatwoot"] = ChatwootChannel(chatwoot, poster, staff, reception, catalog, database, clock)
        secret = settings.chatwoot_secret.get_secret_value()
        deliveries = Deliveries(secret, chatwoot, reception, relay, catalog, database, clock)
    if channels:
        timers.append(DueRows(database, clock, threads.due, relay.work, limit=20))
    return Channels(relay, links, deliveries, timers)
