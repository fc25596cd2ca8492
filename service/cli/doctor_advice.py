"""What to set when a model fails one of `waybill doctor`'s requests."""

import json
import re

from fallbacks.errors import AgentError
from service.models.vendors import ModelRole, endpoint
from service.settings import Settings

# In advice, $ stands for the start of the role's variables, such as WAYBILL_PRIMARY_.
THINK_LESS = "Turn its thinking down with $EXTRA_BODY: docs/models.md has the field for each vendor."
TOOL_CALLS = (
    "On your own server, check that its chat template lists the tools, and that it has a parser for this "
    "model's calls. Otherwise choose a model that is made for tools."
)
SMALLEST_WINDOW = 16_000  # the rules and the tools take about 7,000 tokens
BY_CODE = {
    "key": "Access was refused. Check $API_KEY.",
    "quota": "The account is out of credit, or at its limit. Top it up, or use another key.",
    "rate_limit": "The account is over its rate limit. Try again in a minute, or raise the limit.",
    "not_found": "Check the model's name, and $BASE_URL: it ends in /v1, but not for anthropic:.",
    "connection": "It cannot be reached. Check $BASE_URL, and that the server is running.",
    "timeout": "No answer in {seconds} seconds. If it is only slow, raise WAYBILL_MODEL_TIMEOUT and "
    f"WAYBILL_DEADLINE. If it is thinking: {THINK_LESS}",
    "bad_reply": "That is no model's answer. Check $BASE_URL, and the prefix before its name.",
    "bad_request": "It refused the request. Check the model's name, and the prefix before it.",
    "refusal": "It, or its vendor's filter, declined a plain question about an order. Choose another model.",
    "cut_off": f"Its answer was empty or cut off. {THINK_LESS} Or raise its limit on tokens there.",
    "no_tool_call": f"It called no tool when it was told to. {TOOL_CALLS}",
    **dict.fromkeys(("garbled_call", "bad_json", "bad_schema"), f"Its tool call was unusable. {TOOL_CALLS}"),
    "context_overflow": "Its window is too small, so prompts are refused or cut. Start the server with "
    "OLLAMA_CONTEXT_LENGTH={window}, --max-model-len {window} or -c {window}. WAYBILL_CONTEXT_WINDOW must be "
    f"no more than the server's, and at least {SMALLEST_WINDOW}.",
}
# Advice by words in the refusal. It comes before the advice by code.
BY_WORDS = {
    "enable_thinking": 'Set $EXTRA_BODY={"enable_thinking": false}',
    "reasoning_effort": 'Write openai: before its name, or set $EXTRA_BODY={"reasoning_effort": "none"}',
    "enable-auto-tool-choice": "Start vLLM with --enable-auto-tool-choice and a --tool-call-parser.",
    "--jinja": "Start llama-server with --jinja.",
    "single tool-call": 'Set $EXTRA_BODY={"parallel_tool_calls": false}',
    "support tool": "It has no tools. Choose a model that does.",
}
SHORTEST_SECRET = 6  # a local server's key is often a letter or two


def advice_for(error: AgentError, settings: Settings, role: ModelRole) -> str:
    said = _what_it_said(error, settings, role)
    extra_fields = re.findall(r'"(\w+)":', json.dumps(getattr(settings, f"{role}_extra_body")))
    if blamed := [name for name in extra_fields if re.search(rf"\b{name}\b", said)]:
        advice = f"Remove {blamed[0]} from $EXTRA_BODY, or correct it."
    else:
        by_words = (advice for words, advice in BY_WORDS.items() if words in said)
        advice = next(by_words, None) or _by_code(error.code, settings, role)
    advice = advice.replace("$", f"WAYBILL_{role.upper()}_")
    return f"{advice}\n      It said: {said}" if said else advice


def _by_code(code: str, settings: Settings, role: ModelRole) -> str:
    advice = BY_CODE.get(code, "The server is in trouble. Try again in a minute.").format(
        window=max(settings.context_window, SMALLEST_WINDOW), seconds=f"{settings.model_timeout:g}"
    )
    vendor, _, name = getattr(settings, f"{role}_model").partition(":")
    may_be_another_api = code in ("not_found", "bad_request", "bad_reply")
    if may_be_another_api and vendor == "openai" and getattr(settings, f"{role}_base_url"):
        advice += f" Most servers but OpenAI's and Azure's need $MODEL=openai-chat:{name}"
    return advice


def _what_it_said(error: AgentError, settings: Settings, role: ModelRole) -> str:
    """The server's own words. Those of a 401 are left out, since they may quote part of the key."""
    if not re.match(r"HTTP (?!401|200)", str(error)):
        return ""
    message = re.search(r'"message": ?"((?:[^"\\]|\\.)*)', str(error))
    said = "".join(filter(str.isprintable, message[1] if message else str(error)))
    key = endpoint(settings, role)[1]
    secret = key.get_secret_value() if key else ""
    return said.replace(secret, "•••") if len(secret) >= SHORTEST_SECRET else said
