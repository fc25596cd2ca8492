"""What an export puts in place of real details: the sample shop's. A test keeps the two the same."""

from dataclasses import dataclass

from tools.records import Address

NO_SUCH_ORDER = "9999"
NO_SUCH_PARCEL = "WB0000000000"
NEW_ADDRESS = Address(
    name="Sam Sample", line1="9 Birch Street", city="Madison", region="WI", postcode="53703", country="US"
)


@dataclass(frozen=True)
class StandInOrder:
    id: str
    status: str
    product_id: str  # of its first item
    tracking_number: str = NO_SUCH_PARCEL


@dataclass(frozen=True)
class StandInCustomer:
    id: str
    email: str
    phone: str
    address: Address
    orders: list[StandInOrder]


ENGLISH = StandInCustomer(
    "c1",
    "c1@example.com",
    "+1 202 555 0101",
    Address(
        name="Customer 1", line1="18 Alder Lane", city="Chicago", region="IL", postcode="60614", country="US"
    ),
    [
        StandInOrder("1001", "paid", "fleece"),
        StandInOrder("1002", "shipped", "lamp", "WB1002003004"),
        StandInOrder("1003", "delivered", "boots", "WB1003004005"),
        StandInOrder("1004", "delivered", "canoe", "WB1004005006"),
    ],
)
CHINESE = StandInCustomer(
    "c3",
    "c3@example.com",
    "+86 138 0013 8000",
    Address(
        name="顾客 3",
        line1="示例路 88 号 2 栋 501",
        city="成都",
        region="四川",
        postcode="610000",
        country="CN",
    ),
    [
        StandInOrder("3001", "shipped", "jacket", "WB3001001001"),
        StandInOrder("3002", "delivered", "pack", "WB3002001001"),
        StandInOrder("3003", "paid", "pack"),
    ],
)
