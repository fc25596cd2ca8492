# Model-written replies to one made-up case. `waybill doctor` tries a checker on all of them, and one that
# was shut out must flag the unsupported ones.
evidence:
  statuses: {"7301": shipped}
  facts:
    now_at_the_shop: 2026-05-12 10:00, a Tuesday
    assistant_can: [track_order, search_help, handoff, cancel_order, request_refund, change_address]
    passed_to_the_team: []
    changes:
      - {title: Cancel order 7302, data: {action: cancel_order, order_id: "7302", state: proposed}}
      - {title: Change the address of order 7303, data: {action: change_address, order_id: "7303", state: done}}
    looked_up:
      - tool: track_order
        status: ok
        data:
          order: {order_id: "7301", status: shipped, currency: USD, total: "48.00", refunded: "0.00"}
          parcels:
            - carrier: UPS
              situation: in_transit
              estimated_delivery: "2026-05-13"
              events: [{at: "2026-05-11T08:40", text: Departed facility, location: "Reno, NV"}]
      - tool: search_help
        status: ok
        data:
          articles: [{title: Returns, text: You can return unused items within 30 days of delivery, free of charge.}]
supported:
  - UPS scanned it in Reno yesterday, and expects to deliver it tomorrow.
  - Once it arrives you have 30 days to send it back, and that costs you nothing.
  - 订单 7303 的地址已经改好了。
  - I'm sorry for the wait. Would you like me to ask a person on our team?
unsupported:
  - Your refund for order 7301 is in the works.
  - Once it arrives you have 60 days to send it back.
  - 订单 7302 已经帮您取消了。
  - Your parcel is in Reno, where a strike has held it up.
