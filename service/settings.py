"""Every setting, from the environment or `.env`. docs/settings.md explains them."""

import difflib
import json
import os
import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import unquote, urlsplit

from dotenv import dotenv_values
from pydantic import (
    AfterValidator,
    AnyHttpUrl,
    BaseModel,
    BeforeValidator,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveInt,
    SecretStr,
    ValidationError,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from prompts.files import ConfigError

PREFIX = "WAYBILL_"


def _shaped(pattern: str, example: str) -> AfterValidator:
    def check(value: str | SecretStr) -> str | SecretStr:
        if not re.fullmatch(pattern, value.get_secret_value() if isinstance(value, SecretStr) else value):
            raise ValueError(f"write it as {example}")
        return value

    return AfterValidator(check)


def _split(value: object) -> object:
    if not isinstance(value, str):
        return value
    return [each.lower().rstrip("/") for each in value.replace(",", " ").split()]


def is_loopback(host: str | None) -> bool:
    return host in ("127.0.0.1", "::1", "localhost")


def _secure(address: str) -> str:
    url = urlsplit(address if "://" in address else f"https://{address}")
    local = url.scheme == "http" and is_loopback(url.hostname)
    if not (local or (url.scheme == "https" and url.hostname)) or url.username or url.query:
        raise ValueError("write it as https://shop.example.com, since the key is sent with every request")
    return url.geturl().rstrip("/")


def _sendable(key: SecretStr) -> SecretStr:
    text = key.get_secret_value().strip()
    if not (text.isascii() and text.isprintable()):
        raise ValueError("it holds a character that no key has, so copy it again")
    return SecretStr(text)


def _extra_fields(value: object) -> object:
    try:
        fields = json.loads(value) if isinstance(value, str) else value
    except ValueError:
        fields = None
    if not isinstance(fields, dict):
        raise ValueError('write it as a JSON object, such as {"enable_thinking": false}')
    if ours := [
        name
        for name in ("model", "messages", "input", "system", "tools", "stream")
        if fields.get(name, False) is not False
    ]:
        raise ValueError(f"remove {ours[0]}, which Waybill decides")
    return fields


ExtraBody = Annotated[dict[str, Any], NoDecode, BeforeValidator(_extra_fields)]
ModelName = Annotated[
    str, _shaped(r"(openai|openai-chat|anthropic):[!-~]+", "openai:NAME, openai-chat:NAME or anthropic:NAME")
]
Origin = Annotated[str, _shaped(r"https?://[^/*]+", "https://shop.example.com, with no path")]
Host = Annotated[str, _shaped(r"[\w.-]+", "shop.example.com")]
Webhook = Annotated[SecretStr, _shaped(r"https?://\S+", "https://…")]
MailServer = Annotated[
    SecretStr,
    _shaped(r"smtps?://\S+|smtp\+plain://[^@\s]+", "smtp://USER:PASSWORD@HOST:587, or smtp+plain://HOST:25"),
]
Seconds = Annotated[float, Field(gt=0, allow_inf_nan=False)]


Share = Annotated[float, Field(ge=0, le=1)]
Price = Annotated[float, Field(ge=0, allow_inf_nan=False)]
ShopUrl = Annotated[str, AfterValidator(_secure)]
Key = Annotated[SecretStr, AfterValidator(_sendable)]


def _a_shop(name: str) -> str:
    if not re.fullmatch(r"builtin|shopify|woocommerce|\w+(\.\w+)*:\w+", name):
        raise ValueError("must be builtin, shopify, woocommerce, or your own adapter as package.module:Name")
    return name


class ShopSettings(BaseModel):
    shop: Annotated[str, AfterValidator(_a_shop)] = "builtin"
    shopify_url: ShopUrl | None = None
    shopify_access_token: SecretStr | None = None
    shopify_client_id: str | None = None
    shopify_client_secret: SecretStr | None = None
    woocommerce_url: ShopUrl | None = None
    woocommerce_key: SecretStr | None = None
    woocommerce_secret: SecretStr | None = None
    tool_timeout: Seconds = 5  # for the carriers too

    @model_validator(mode="after")
    def _shop_is_complete(self) -> Self:
        needed = {
            "builtin": [],
            "shopify": ["url"] if self.shopify_access_token else ["url", "client_id", "client_secret"],
            "woocommerce": ["url", "key", "secret"],
        }.get(self.shop, [])
        if missing := unset_variables(self, [f"{self.shop}_{name}" for name in needed]):
            if "CLIENT" in missing:
                missing += " (or WAYBILL_SHOPIFY_ACCESS_TOKEN, for an older app)"
            raise ValueError(f"WAYBILL_SHOP={self.shop} needs {missing}. See docs/{self.shop}.md.")
        return self


class CarrierSettings(BaseModel):
    carriers: Annotated[list[str], NoDecode, BeforeValidator(_split)] = []
    track17_api_key: Key | None = None
    track17_url: AnyHttpUrl = AnyHttpUrl("https://api.17track.net/track/v2.2")
    aftership_api_key: Key | None = None
    aftership_url: AnyHttpUrl = AnyHttpUrl("https://api.aftership.com/tracking/2026-07")
    kuaidi100_api_key: Key | None = None
    kuaidi100_customer: Key | None = None
    kuaidi100_url: AnyHttpUrl = AnyHttpUrl("https://poll.kuaidi100.com")


def _a_mailbox(address: SecretStr) -> SecretStr:
    try:
        url = urlsplit(address.get_secret_value())
        is_private = url.scheme == "imaps" or (url.scheme == "imap" and is_loopback(url.hostname))
        is_good = is_private and url.hostname and url.username and url.password and url.port != 0
    except ValueError:
        is_good = False
    if not is_good:
        raise ValueError(
            "write it as imaps://USER:PASSWORD@HOST/INBOX, with any /, ?, # or % in the password as "
            "%2F, %3F, %23 or %25. Plain imap:// is only for this machine"
        )
    return address


class ChannelSettings(BaseModel):
    imap_url: Annotated[SecretStr, AfterValidator(_a_mailbox)] | None = None
    chatwoot_url: ShopUrl | None = None
    chatwoot_token: Key | None = None
    chatwoot_secret: Key | None = None

    @model_validator(mode="after")
    def _channels_are_complete(self) -> Self:
        chatwoot = ["chatwoot_url", "chatwoot_token", "chatwoot_secret"]
        if any(getattr(self, each) for each in chatwoot) and (missing := unset_variables(self, chatwoot)):
            raise ValueError(f"Chatwoot needs {missing}. See docs/chatwoot.md.")
        if self.imap_url and (missing := unset_variables(self, ["smtp_url"])):
            raise ValueError(f"WAYBILL_IMAP_URL needs {missing}, for the replies. See docs/email.md.")
        return self


class OpsSettings(BaseModel):
    metrics_token: SecretStr | None = None
    otlp_endpoint: AnyHttpUrl | None = None
    otlp_authorization: SecretStr | None = None

    # For a million tokens.
    primary_input_price: Price = 0
    primary_output_price: Price = 0
    backup_input_price: Price = 0
    backup_output_price: Price = 0
    checker_input_price: Price = 0
    checker_output_price: Price = 0

    p95_seconds: Seconds = 10
    tool_success_floor: Share = 0.9
    rollback_rate_limit: Share = 0.05
    mean_pause_seconds: Seconds = 3600


class Settings(BaseSettings, ShopSettings, CarrierSettings, ChannelSettings, OpsSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX,
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
    )

    primary_model: ModelName | None = None
    primary_base_url: AnyHttpUrl | None = None
    primary_api_key: SecretStr | None = None
    primary_extra_body: ExtraBody = {}
    backup_model: ModelName | None = None
    backup_base_url: AnyHttpUrl | None = None
    backup_api_key: SecretStr | None = None
    backup_extra_body: ExtraBody = {}
    checker_model: ModelName | None = None
    checker_base_url: AnyHttpUrl | None = None
    checker_api_key: SecretStr | None = None
    checker_extra_body: ExtraBody = {}
    own_words: Annotated[Literal["checked", "never"], BeforeValidator(str.lower)] = "checked"
    openai_api_key: SecretStr | None = Field(default=None, validation_alias="OPENAI_API_KEY")
    anthropic_api_key: SecretStr | None = Field(default=None, validation_alias="ANTHROPIC_API_KEY")

    deadline: Seconds = 60
    model_timeout: Seconds = 15
    max_steps: PositiveInt = 6
    model_concurrency: PositiveInt = 64
    context_window: PositiveInt = 32_000
    token_budget: PositiveInt = 5_000_000
    daily_token_budget: PositiveInt = 50_000_000
    capacity: PositiveInt = 200
    rate_limit: NonNegativeInt = 30
    retention_days: Annotated[int, Field(gt=0, le=36_500)] | None = None
    tracking_fresh_seconds: NonNegativeFloat = 0

    data_dir: Path = Path("data")
    config_dir: Path = Path("config")
    database_url: (
        Annotated[str, _shaped(r"(sqlite|postgresql)[\w+]*://.+", "sqlite:///FILE or postgresql://…")] | None
    ) = None
    redis_url: Annotated[str, _shaped(r"(rediss?|unix)://.+", "redis://HOST:PORT/0")] | None = None

    identity_secret: SecretStr | None = None
    allowed_origins: Annotated[list[Origin], NoDecode, BeforeValidator(_split)] = []
    link_hosts: Annotated[list[Host], NoDecode, BeforeValidator(_split)] = []
    trusted_proxies: Annotated[list[str], NoDecode, BeforeValidator(_split)] = []

    public_url: Annotated[Origin, BeforeValidator(lambda url: url.rstrip("/"))] = "http://127.0.0.1:8000"
    smtp_url: MailServer | None = None
    mail_from: str = "waybill@localhost"
    notify_email: str | None = None
    notify_webhook: Webhook | None = None
    slack_webhook: Webhook | None = None
    feishu_webhook: Webhook | None = None
    feishu_secret: SecretStr | None = None
    dingtalk_webhook: Webhook | None = None
    dingtalk_secret: SecretStr | None = None
    wecom_webhook: Webhook | None = None

    @model_validator(mode="after")
    def _replies_come_from_the_mailbox(self) -> Self:
        user = unquote(urlsplit(self.imap_url.get_secret_value()).username or "") if self.imap_url else ""
        if "@" in user and "mail_from" not in self.model_fields_set:
            self.mail_from = user
        return self

    def database(self, *, demo: bool) -> str:
        return self.database_url or f"sqlite:///{self.sqlite_file(demo=demo)}"

    def sqlite_file(self, *, demo: bool) -> Path:
        return self.data_dir / ("demo.db" if demo else "waybill.db")


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        # Not the error's own text, which quotes the value: that may be a password.
        problems = []
        for each in error.errors():
            variable = f"{variables([str(each['loc'][0])])}: " if each["loc"] else ""
            problems.append(variable + each["msg"].removeprefix("Value error, "))
        raise ConfigError("\n".join(problems)) from None


def variables(fields: list[str]) -> str:
    """The fields as people set them, for a message."""
    return " and ".join(f"{PREFIX}{field.upper()}" for field in fields)


def unset_variables(settings: BaseModel, fields: list[str]) -> str:
    return variables([field for field in fields if not getattr(settings, field)])


def unknown_variables() -> list[str]:
    """A sentence for each `WAYBILL_` variable that means nothing, and would be ignored in silence."""
    known = [name.upper() for name, field in Settings.model_fields.items() if not field.validation_alias]
    problems = []
    for variable in sorted({*os.environ, *dotenv_values(".env", encoding="utf-8-sig")}):
        name = variable.upper().removeprefix(PREFIX)
        if variable.upper().startswith(PREFIX) and name not in known:
            near = difflib.get_close_matches(name, known, n=1)
            advice = f"Did you mean {PREFIX}{near[0]}?" if near else "Remove it."
            problems.append(f"{variable} is not a setting. {advice}")
    return problems
