"""Model-written replies, one a line in `wording/*.txt`, under `# scene: verdict` headings."""

from pathlib import Path

import pytest

from tests.service.agent.claims.scenes import SCENES


def cases():
    for path in sorted(Path(__file__).with_name("wording").glob("*.txt")):
        scene = verdict = ""
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            if line.startswith("# "):
                scene, verdict = line[2:].split(": ")
            elif line:
                yield pytest.param(scene, verdict, line.replace("\\n", "\n"), id=f"{path.stem}:{number}")


@pytest.mark.parametrize(("scene", "verdict", "reply"), list(cases()))
def test_verdict(check, scene, verdict, reply):
    problems = check.problems(reply, SCENES[scene])
    if verdict == "pass":
        assert problems == []
    else:
        assert verdict in [problem.kind for problem in problems]
    assert check.knows_language(reply)
