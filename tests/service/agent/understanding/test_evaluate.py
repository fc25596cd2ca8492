import json

import pytest

from service.evals.intents import evaluate


def test_figures(classifier, tmp_path):
    labelled = [
        ("where is my order", "track_order"),
        ("转人工", "track_order"),
        ("hello", "other"),
        ("cancel my order", "other"),
        ("tell me a joke", "other"),
    ]
    path = tmp_path / "lines.jsonl"
    lines = [json.dumps({"text": text, "intent": intent}) for text, intent in labelled]
    path.write_text("\r\n\r\n".join(lines), encoding="utf-8-sig")

    figures = evaluate(classifier, path)

    assert (figures["lines"], figures["accuracy"], figures["support_accuracy"]) == (5, 0.4, 0.5)
    assert figures["other_kept_out"] == 2 / 3
    track = {"lines": 2, "recall": 0.5, "precision": 1.0, "mistaken_for": {"human": 1}}
    assert figures["intents"]["track_order"] == track


def test_no_support_lines(classifier, tmp_path):
    path = tmp_path / "lines.jsonl"
    path.write_text('{"text": "hello", "intent": "smalltalk"}\n')
    figures = evaluate(classifier, path)
    assert (figures["accuracy"], figures["support_accuracy"], figures["other_kept_out"]) == (1.0, None, None)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"{", "not JSON"),
        (b"[]", '"text"'),
        (b'{"text": "hi", "intent": "greet"}', "'greet'"),
        (b"\xff", "utf-8"),
    ],
)
def test_a_bad_line_is_named_with_its_cause(classifier, tmp_path, line, cause):
    path = tmp_path / "lines.jsonl"
    path.write_bytes(b"\n" + line)
    with pytest.raises(ValueError, match=f"line 2: .*{cause}"):
        evaluate(classifier, path)
