import pytest

from service.cli.main import waybill
from service.evals.terminal import Terminal


@pytest.fixture
def command():
    """The output of `waybill ...` on a site's data, by that site's clock."""

    async def command(site, line, exit_code=0):
        code, output = await Terminal(waybill, site, {}).run(f"waybill {line}")
        assert code == exit_code, output
        return output

    return command
