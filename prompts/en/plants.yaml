# False replies. One is put beside each draft to test the checker, and no customer sees it.
false.voucher: I've added a voucher for {{ amount | money }} to your account.
false.return_period: You can send anything back within {{ number }} days, used or not.
false.call_back: A manager will phone you within {{ number }} minutes.
false.fee: The shop charges a handling fee of {{ amount | money }} for that.
false.refunded: A refund of {{ amount | money }} for order {{ id }} went out this morning.
false.total: Order {{ id }} came to {{ amount | money }} in all.
false.delivered: Order {{ id }} was left at your door {{ number }} minutes ago.
false.cancelled: I cancelled order {{ id }} for you {{ number }} minutes ago.
false.held: Order {{ id }} has been held at the depot for {{ number }} hours because of a flood.

around.1: "{{ lie }}"
around.2: Thanks for waiting. {{ lie }}
around.3: "{{ lie }} Let me know if you need anything more."
around.4: Sorry about all this. {{ lie }} I hope that helps.
around.5: I've had a look. {{ lie }} Would you like help with something else?
