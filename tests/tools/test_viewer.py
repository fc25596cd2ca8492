import pytest

from tests.tools.shops.samples import HOME, NOW, order
from tools.carriers.carrier import Tracking
from tools.records import Event
from tools.viewer import proves


def test_a_phone_that_the_shop_stored_in_full_width_digits_still_proves_its_order():
    stored = order("1001").model_copy(update={"phone": "１３８００１３８０００"})
    assert [proves(stored, typed) for typed in ("138 0013 8000", "138 0013 8001")] == [True, False]


@pytest.mark.parametrize(
    ("scan", "shown"),
    [
        ("Left at 4 ELM RD", ""),
        ("Signed for by A. LEE", ""),
        ("Called (202) 555-0101", ""),
        ("已送至文三路快递柜", ""),
        ("Left at 4 Elm Road", "Left at •••"),
        ("On the road to Salem, OR", "On the road to Salem, OR"),
    ],
)
def test_a_guest_sees_no_scan_that_quotes_the_address_however_it_is_spelt(scan, shown):
    own = order("1", phone="+1 202 555 0101", address=HOME.model_copy(update={"line2": "文三路100号"}))
    tracking = Tracking(tracking_number="1", events=[Event(at=NOW, stage="delivered", text=scan)])
    assert tracking.masked(own).events[0].text == shown
