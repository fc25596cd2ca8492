"""The sample shop's made-up customers, products and orders, dated from today."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from tools.money import Money
from tools.records import (
    Account,
    Address,
    Item,
    Order,
    Parcel,
    Payment,
    PaymentMethod,
    Product,
    Status,
    Variant,
)


@dataclass(frozen=True)
class Customer:
    id: str
    name: str
    locale: str
    phone: str
    address: Address

    @property
    def email(self) -> str:
        return f"{self.id}@example.com"


def _in_us(line1: str, city: str, region: str, postcode: str) -> Address:
    return Address(line1=line1, city=city, region=region, postcode=postcode, country="US")


IN_CHENGDU = Address(
    line1="示例路 88 号 2 栋 501", city="成都", region="四川", postcode="610000", country="CN"
)
C1 = Customer("c1", "Customer 1", "en", "+1 202 555 0101", _in_us("18 Alder Lane", "Chicago", "IL", "60614"))
C2 = Customer("c2", "Customer 2", "en", "+1 202 555 0102", _in_us("7 Harbor Road", "Boston", "MA", "02110"))
C3 = Customer("c3", "顾客 3", "zh", "+86 138 0013 8000", IN_CHENGDU)
C4 = Customer("c4", "Customer 4", "en", "+1 202 555 0104", _in_us("240 Juniper Way", "Denver", "CO", "80205"))
CUSTOMERS = (C1, C2, C3, C4)


DESCRIPTIONS = {
    "fleece": "A warm mid-layer of recycled polyester, with a full zip. It is not waterproof.",
    "lamp": "400 lumens, charged by USB-C. It stands up to rain.",
    "socks": "Cushioned walking socks of merino wool. Wash them at 30 °C.",
    "boots": "Waterproof leather walking boots.",
    "canoe": "A hand-built canoe for two, of red cedar.",
    "flask": "It holds 750 ml, and keeps a drink hot for 12 hours.",
    "jacket": "三层压胶面料，防水透气，带可调节风帽。",
    "pack": "容量 35 升，自带防雨罩。",
}


def _product(product_id: str, name: str, price: str, option: str, *values: str) -> Product:
    variants = [
        Variant(id=f"{product_id}-{number}", options={option: value}, price=Money.of(price, "USD"))
        for number, value in enumerate(values, 1)
    ]
    return Product(id=product_id, name=name, description=DESCRIPTIONS[product_id], variants=variants)


FLEECE = _product("fleece", "Ridge fleece", "59.00", "size", "M", "S", "L")
LAMP = _product("lamp", "Trail headlamp", "48.50", "colour", "Slate", "Orange")
SOCKS = _product("socks", "Merino socks", "18.00", "size", "M", "L")
BOOTS = _product("boots", "Summit boots", "129.00", "size", "US 9", "US 10", "US 11")
CANOE = _product("canoe", "Cedar canoe", "8000.00", "length", "16 ft")
FLASK = _product("flask", "Steel flask", "42.00", "colour", "Forest", "Sand")
JACKET = _product("jacket", "冲锋衣", "139.00", "尺码", "L", "M", "XL")
PACK = _product("pack", "登山背包", "76.00", "颜色", "墨绿", "黑色")
PRODUCTS = (FLEECE, LAMP, SOCKS, BOOTS, CANOE, FLASK, JACKET, PACK)
METHODS = [
    PaymentMethod(id="card", name="Visa 4242"),
    PaymentMethod(id="paypal", name="PayPal"),
    PaymentMethod(id="gift", name="Gift card", gift_balance=Money.of(100, "USD")),
]


def sample_records(now: datetime) -> list[Order | Product | Account]:
    def ago(days: float) -> datetime:
        return now - timedelta(days=days)

    def order(
        order_id: str,
        customer: Customer,
        status: Status,
        placed_at: datetime,
        products: list[Product],
        parcels: dict[str, float] | None = None,  # tracking number: days since it shipped
    ) -> Order:
        items = [
            Item(
                **product.variants[0].model_dump(),
                product_id=product.id,
                name=product.name,
                quantity=products.count(product),
            )
            for product in {product.id: product for product in products}.values()
        ]
        total = sum((item.price * item.quantity for item in items), Money.zero("USD"))
        paid = Payment(kind="payment", amount=total, method_id="card", method="Visa 4242", at=placed_at)
        refunded = paid.model_copy(update={"kind": "refund", "at": ago(2)})
        shipped = [
            Parcel(
                tracking_number=number,
                carrier="示例速运" if customer.locale == "zh" else "Demo Post",
                item_ids=[item.id for item in items[position :: len(parcels or {})]],
                shipped_at=ago(days),
            )
            for position, (number, days) in enumerate((parcels or {}).items())
        ]
        return Order(
            id=order_id,
            customer_id=customer.id,
            email=customer.email,
            phone=customer.phone,
            status=status,
            placed_at=placed_at,
            delivered_at=ago(min(parcels.values()) - 3) if parcels and status == "delivered" else None,
            total=total,
            items=items,
            address=customer.address,
            parcels=shipped,
            payments=[paid, refunded] if status == "cancelled" else [paid],
        )

    last_month = min(now.replace(day=1, hour=12) - timedelta(days=2), ago(5))
    return [
        *PRODUCTS,
        *(Account(id=each.id, address=each.address, payment_methods=METHODS) for each in CUSTOMERS),
        order("1001", C1, "paid", now, [FLEECE]),
        order("1002", C1, "shipped", last_month, [LAMP, SOCKS, SOCKS], {"WB1002003004": 3}),
        order("1003", C1, "delivered", ago(9), [BOOTS], {"WB1003004005": 8}),
        order("1004", C1, "delivered", ago(10), [CANOE], {"WB1004005006": 8}),
        order("2001", C2, "shipped", ago(4), [FLASK], {"WB2001009009": 3}),
        order("3001", C3, "shipped", last_month, [JACKET], {"WB3001001001": 2}),
        order("3002", C3, "delivered", ago(8), [PACK], {"WB3002001001": 7}),
        order("3003", C3, "paid", now, [PACK, JACKET]),
        order("4001", C4, "shipped", ago(5), [BOOTS, FLASK], {"WB4001001001": 4, "WB4001001002": 3}),
        order("4002", C4, "shipped", ago(13), [LAMP], {"WB4002001001": 12}),
        order("4003", C4, "delivered", ago(6), [FLEECE], {"WB4003001001": 5}),
        order("4004", C4, "shipped", ago(15), [SOCKS], {"WB4004001001": 14}),
        order("4005", C4, "cancelled", ago(3), [FLASK]),
    ]
