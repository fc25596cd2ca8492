"""What shops call each column and each status. Add your own words here."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal

from tools.records import Status

# If a file has two headers for the same column, the one listed first here is read.
HEADERS = {
    "order": "order number, order id, order no, order, 订单号, 订单编号",
    "date": "order date, placed at, created at, date, 下单时间, 下单日期, 订单日期, 订单创建时间, 创建时间",
    "status": "status, order status, fulfillment status, fulfilment status, 订单状态, 状态",
    "payment status": "payment status, financial status, 支付状态, 付款状态",
    "total": "total, order total, total amount, 实付金额, 买家实际支付金额, 订单金额, 总金额",
    "shipping": "shipping, shipping cost, shipping total, shipping fee, 运费, 邮费, 买家应付邮费",
    "currency": "currency, 币种, 货币",
    "customer id": "customer id, 客户编号, 客户id, 会员id, 用户id",
    "email": "email, customer email, email address, 邮箱, 电子邮箱, 客户邮箱",
    "phone": "phone, customer phone, phone number, mobile, 手机号, 手机号码, 手机, 联系电话, 电话",
    "shipping phone": "shipping phone, 收货人电话, 收件人电话, 联系手机",
    "item": "item, item name, product, product name, lineitem name, 商品名称, 商品标题, 商品",
    "sku": "sku, lineitem sku, 商品编码, 商家编码, 货号",
    "quantity": "quantity, qty, lineitem quantity, 数量, 商品数量, 购买数量",
    "price": "price, unit price, item price, lineitem price, 单价, 商品单价",
    "tracking number": "tracking number, tracking numbers, tracking no, tracking, 快递单号, 物流单号, 运单号",
    "carrier": "carrier, tracking company, courier, 快递公司, 物流公司",
    "shipped at": "shipped at, ship date, fulfilled at, 发货时间",
    "delivered at": "delivered at, 签收时间, 确认收货时间",
    "cancelled at": "cancelled at, canceled at, 取消时间",
    "paid at": "paid at, 付款时间, 支付时间",
    "payment method": "payment method, 支付方式",
    "refunded": "refunded, refunded amount, 退款金额",
    "refunded at": "refunded at, 退款时间",
    "recipient": "recipient, shipping name, customer name, name, 收货人, 收货人姓名, 收件人",
    "address": "address, address 1, shipping address 1, shipping address, 详细地址, 收货地址, 地址",
    "address 2": "address 2, shipping address 2",
    "city": "city, shipping city, 城市, 市",
    "region": "region, state, province, shipping province, 省份, 省",
    "postcode": "postcode, postal code, zip, zip code, shipping zip, 邮编",
    "country": "country, shipping country, 国家",
}
AMOUNTS = ("total", "shipping", "price", "refunded")
DATES = ("date", "shipped at", "delivered at", "cancelled at", "paid at", "refunded at")
# Excel rounds these if it takes them for numbers.
NUMBERED = ("order", "customer id", "tracking number")
CODES = (*NUMBERED, "phone", "shipping phone", "sku", "postcode")
# A file needs one column of each group.
REQUIRED = (
    ("order",),
    ("date",),
    ("status", "payment status"),
    ("total",),
    ("email", "phone", "shipping phone", "customer id"),
)

# "unshipped" says nothing about money, so it takes a payment status to make it "paid".
Progress = Status | Literal["unshipped", "unpaid", "refunded"]
STATUSES: dict[Progress, str] = {
    "paid": "paid, 已付款, 已支付, 待发货, 等待卖家发货, 买家已付款等待卖家发货",
    "shipped": "shipped, fulfilled, partial, partially fulfilled, in transit, completed, "
    "已发货, 部分发货, 运输中, 待收货, 已完成, 卖家已发货等待买家确认",
    "delivered": "delivered, 已签收, 已送达, 已收货, 交易成功",
    "cancelled": "cancelled, canceled, 已取消, 已关闭, 交易关闭",
    "return_requested": "return requested, 退货中",
    "exchange_requested": "exchange requested, 换货中",
    "refunded": "refunded, 已退款",
    "unshipped": "unshipped, unfulfilled, processing, 未发货, 处理中",
    "unpaid": "unpaid, pending payment, awaiting payment, failed, 待付款, 未付款, 待支付, 等待买家付款",
    "unknown": "unknown, pending, on hold, scheduled, restocked, returned, 未知, 退款中, 已退货",
}
Paid = Literal["paid", "partly refunded", "refunded", "unpaid"]
PAYMENT_STATUSES: dict[Paid, str] = {
    "paid": "paid, 已付款, 已支付",
    "partly refunded": "partially refunded, 部分退款",
    "refunded": "refunded, 已退款",
    "unpaid": "unpaid, pending, authorized, partially paid, due, voided, expired, failed, "
    "未付款, 未支付, 待付款, 待支付",
}


@lru_cache(1024)
def key(words: str) -> str:
    """`Order_No.` is `orderno`, and `单价（元）` is `单价`."""
    return re.sub(r"\(元\)|[\W_]", "", unicodedata.normalize("NFKC", words).casefold())


def columns_in(header: list[str]) -> dict[str, int]:
    """The position of each column that the header names."""
    keys = [key(cell) for cell in header]
    if "lineitemname" in keys:  # Shopify, whose `Name` is the order's and not a person's
        keys = ["ordernumber" if each == "name" else each for each in keys]
    found: dict[str, int] = {}
    for name, column in _COLUMNS.items():
        if name in keys:
            found.setdefault(column, keys.index(name))
    return found


_COLUMNS = {key(name): column for column, names in HEADERS.items() for name in names.split(",")}
STATUS_WORDS = {key(word): status for status, words in STATUSES.items() for word in words.split(",")}
PAYMENT_WORDS = {key(word): paid for paid, words in PAYMENT_STATUSES.items() for word in words.split(",")}
