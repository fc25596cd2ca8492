"""A script that stands in for a model, in a process of its own. The model's name says how it behaves.

`hang` never answers, and `wait-500` takes 500 ms. It asks for whatever the prompt does not yet hold.
"""

import asyncio
import json
import re
import sys

import uvicorn

OWN_WORDS = "It is on its way."


def next_step(messages):
    turn = messages[max(index for index, message in enumerate(messages) if message["role"] == "user") :]
    known = json.dumps(turn)
    if "at length" in known:
        return "It goes on and on. " * 2100
    if "made of" in known:
        answer = "[[dont_know]]" if "<facts>" in known else "I don't have that information."
        return ("get_product", {"product_id": "boots"}) if len(turn) == 1 else answer
    if "Omaha" in known:
        line = re.search(r"^(\[\[\w+]]) .*Omaha", turn[0]["content"], re.MULTILINE)
        return line[1] if line and "own words" not in known else OWN_WORDS
    return ("track_order", {"order_id": "1002"}) if "1002" in known else ("list_orders", {})


def without_tools(messages):
    replies = re.findall(r'<reply id="(\w+)">(.*?)</reply>', messages[-1]["content"])
    planted = {name: text for name, text in replies if text != OWN_WORDS}
    return json.dumps({"unsupported": planted}) if replies else "A summary."


async def app(scope, receive, send):
    raw = b""
    while (part := await receive()).get("more_body"):
        raw += part["body"]
    request = json.loads(raw + part["body"])
    if request["model"] == "hang":
        return await receive()
    await asyncio.sleep(int(request["model"].removeprefix("wait-")) / 1000)
    step = (next_step if request.get("tools") else without_tools)(request["messages"])
    message = {"role": "assistant", "content": step}
    if isinstance(step, tuple):
        function = {"name": step[0], "arguments": json.dumps(step[1])}
        message |= {
            "content": None,
            "tool_calls": [{"id": f"c{len(request['messages'])}", "type": "function", "function": function}],
        }
    choice = {"index": 0, "message": message, "finish_reason": "stop" if message["content"] else "tool_calls"}
    usage = {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110}
    body = {
        "id": "1",
        "object": "chat.completion",
        "created": 1,
        "model": request["model"],
        "choices": [choice],
        "usage": usage,
    }
    await send(
        {"type": "http.response.start", "status": 200, "headers": [(b"content-type", b"application/json")]}
    )
    return await send({"type": "http.response.body", "body": json.dumps(body).encode()})


if __name__ == "__main__":
    uvicorn.run(app, port=int(sys.argv[1]), lifespan="off", log_level="error", timeout_keep_alive=600)
