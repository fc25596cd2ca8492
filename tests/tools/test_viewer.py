from tests.tools.shops.samples import order
from tools.viewer import proves


def test_a_phone_that_the_shop_stored_in_full_width_digits_still_proves_its_order():
    stored = order("1001").model_copy(update={"phone": "１３８００１３８０００"})
    assert [proves(stored, typed) for typed in ("138 0013 8000", "138 0013 8001")] == [True, False]
