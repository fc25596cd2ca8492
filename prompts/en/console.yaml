# The console's words, and the team's notifications. Braces are filled in.
title: Waybill console
nav.queue: Queue
nav.conversations: Conversations
nav.questions: Questions
nav.overview: Overview
nav.health: Health
nav.rollbacks: Rollbacks
nav.audit: Audit log
nav.sop: SOP
language: English
sign_in: Sign in
sign_out: Sign out
name: Name
password: Password
sign_in.failed: That name and password do not match.
sign_in.link_used: That link has been used or has expired. “waybill operator link” prints a new one.
sign_in.too_many: Too many attempts. Try again in 15 minutes, or from a browser in which you have signed in before. An administrator can also send you a link with “waybill operator link”.
sign_in.hint: An administrator adds accounts with “waybill operator add”.
none: None
more: Next page
guest: Guest
nobody: Nobody
search: Search
error.overtaken: Somebody else got there first, so nothing was changed. This is how it stands now.
error.unavailable: The shop is not answering, so nothing was changed. Try again in a moment.
error.database: Waybill's database is not answering, or is locked or full. Tell whoever runs Waybill.
error.bad_form: A field could not be read, so nothing was changed.
error.forbidden: Your role may not do that, or the page was too old. Go back and reload it.
error.edited: You changed a field, so nothing was done. Use “Edit and continue”, or put the field back.
error.nothing_ticked: Nothing was ticked, so nothing was rolled back.
kind.not_accepted: Suggestion not accepted
decide.not_accepted: The customer declined it, or did not answer in 24 hours. Suggest it again, go back to what they asked for, or settle it with them.
banner.writes_off: All changes are paused. Confirmed changes wait until they are switched on again.
banner.undelivered: Some notifications could not be delivered.

# Each kind of ticket or notification: what stopped, and what to decide.
kind.approval: Approval needed
decide.approval: Continue it, edit it, or abort it.
kind.escalated: Needs takeover
decide.escalated: Nobody has decided for two hours. After 24 it is abandoned.
kind.waiting: Confirmed, but not yet made
decide.waiting: The shop is down or changes are paused. It resumes by itself; hold the parcel if that may be too late.
kind.abandoned: Abandoned request
decide.abandoned: It waited 24 hours and can never run. Propose it afresh, or close it.
kind.unknown_outcome: Unknown outcome
decide.unknown_outcome: This was sent to the shop, and no result is known. Look in the shop's own system, and record whether it went through. Do not make it again before you are sure.
kind.mismatch: Change came out wrong
decide.mismatch: Compare what was intended with the shop, and put it right.
kind.broken: Change failed on a bug
decide.broken: Nothing was sent to the shop. Give the trace to a developer, then propose it afresh or make the change by hand.
kind.failed_rollback: Failed rollback
decide.failed_rollback: The undo did not go through. Put the order right in the shop's own system.
kind.irreversible: Could not be undone
decide.irreversible: The customer has had a correction notice. Settle it with them.
kind.refund_owed: Refund owed
decide.refund_owed: Waybill cannot move this money, and the customer was told that you will. Settle it in the shop's own system.
kind.refused: Refused by a hard rule
decide.refused: Waybill may not do this. Settle it in the shop's own system, and tell the customer.
kind.rejected: A hard rule rejected a change
decide.rejected: Nothing to decide. The customer was told why.
kind.handoff: Customer asks for a person
decide.handoff: Take over the conversation.
kind.problem: Problem with a delivery
decide.problem: Look at what the customer says and at any photos, then start a refund or a replacement.
kind.return: Goods on their way back
decide.return: When the parcel arrives, check the goods and mark them as received.
kind.instructions: Return instructions needed
decide.instructions: The customer was told that you will say how to send these back. To have Waybill say it, put “returns.instructions” in shop.yaml.
kind.unverified: Unverified guest's request
decide.unverified: Check that it is really the customer before you start this change.
kind.outage: Request during an outage
decide.outage: Take over the conversation, and do what the customer asked.
kind.outage_question: Question during an outage
decide.outage_question: Waybill answers this itself once the shop is back. You may answer sooner.
kind.token_budget: Token budget spent
decide.token_budget: Code now answers in this conversation. Continue to let the model spend more.
kind.bad_rules: The rules file was refused
decide.bad_rules: The last good rules still apply. Mend the file, and run “waybill rules check”.
kind.bad_file: A configuration file was refused
decide.bad_file: Its last good version still applies. Mend it before the next restart, and run “waybill doctor”.
kind.alert: Alert
decide.alert: Follow the runbook.
kind.recovered: Recovered
decide.recovered: Nothing to decide.
kind.test: Test notification
decide.test: This channel works.

queue.all: To do
queue.mine: Mine
queue.returns: Returns
queue.no_returns: No goods are expected back.
queue.empty: Nothing needs a person.
queue.urgent: Urgent
queue.with_people: With a person now
assignee: Assigned to
assign: Assign
notes: Private notes
note.add: Add a note
closed_by: Closed by {name}
asked: Asked for
suggested: Suggested by the team
contact: Contact
why: Why it stopped
rule: Rule
condition: Condition
actual: Actual
expected: Expected
intended: Intended
read_back: Read back
steps: Steps
payment_not_known: Payment is not known. The imported file does not say whether this order was paid, and it may be cash on delivery. Check before you refund it.
earlier_refunds: Earlier refunds on this order
decision: Decision
before: Before
after: After
field: Field
unchanged: Nothing changes in the shop.
fault: Was something at fault?
fault.none: No, it was right to stop
fault.rule: A rule
fault.agent: The agent
choice.continue: Continue
choice.continue_imported: I have done this in the real shop
choice.edit: Edit and continue
choice.abort: Abort
choice.handled: Handled elsewhere
choice.afresh: Propose afresh
choice.original: Approve the original request
choice.went_through: It went through
choice.did_not_go_through: It did not go through
choice.roll_back: Roll back
does.continue: The rules run again on fresh data, and the change is made.
does.continue_imported: This order is an imported copy. Make the change in the real shop first; the customer is then told that it is done.
does.continue_budget: The conversation gets a new token budget.
does.edit: The edit is checked again. If it differs from what the customer agreed to, they are asked first.
does.abort: The change is never made, and the customer is told.
does.handled: Waybill does nothing more, and the item is closed.
does.afresh: The same request is checked on today's data. It comes back here for review, or goes to the customer if it is no longer what they agreed to.
does.afresh_declined: The customer gets this suggestion again, as a card. Nothing changes unless they confirm it.
does.original: What the customer first asked for is checked on fresh data, and made.
does.went_through: It counts as made, and the customer gets their receipt. Nothing is sent to the shop.
does.did_not_go_through: It counts as failed, and the customer is told that nothing changed, so they may ask again. If the shop is down, only your word stands until it is back.
does.did_not_undo: The undo counts as failed, and the earlier change stands.
does.right_after_all: Only if the change is now in effect as it was asked for. It counts as made, and the customer gets their receipt.
does.handled_unknown: Only if neither is true. The customer is told that the team has dealt with it, and it does not count as made.
does.roll_back: The changes that you tick are undone, the latest first. A change that is still waiting is aborted.
cannot_undo: Cannot be undone; the customer gets a correction notice
stays: Stays
nothing_to_undo: This conversation has made no change that could be rolled back.
record.status: Status
record.address: Address
record.items: Items
record.total: Total
record.refunded: Refunded
record.refundable: Left to refund
record.paid_with: Paid with
record.returns: Return
record.replacements: To be sent
return.open: expected back
return.received: received
return.kept: refunded, and not sent back
problem.damaged: Damaged or faulty
problem.wrong: Wrong item
problem.missing: Missing
problem.lost: Not received
after_sales.order: Order {id}
after_sales.exchange: Exchange
after_sales.receive_return: Goods received
after_sales.close_return: Not coming back
after_sales.none_open: This order has no open return.
after_sales.of: "{item}: how many of {most}?"
after_sales.refund_items: Refund
after_sales.reship_items: Send a replacement
after_sales.as_reported: "For the items as reported:"
after_sales.by_hand: This shop cannot do that from here. Do it in the shop's own system, tell the customer, and close this item.
after_sales.review: Nothing moves until you approve it on the next page.
after_sales.waiting: "Waiting for approval: {title}"
after_sales.instructions: How to send the items back
after_sales.send: Send and close
error.no_units: Give a number for at least one item.
record.cancel_reason: Reason
record.items_changed: Items changed

conversation: Conversation
conversation.open: Open the conversation
conversation.search: Order number, email address, ticket or trace id
conversation.none: No conversation matches.
summary: Summary
summary.asked: Asked about
orders: Orders
orders.unavailable: The shop is not answering.
photos: Photos
changes: Changes
tickets: Tickets
take_over: Take over
taken_by: With {name}
with_agent: With the agent
message: Message to the customer
send: Send
hand_back: Hand back
hand_back.note: Note for the agent (the customer does not see it)
pause: Pause its changes
resume: Resume its changes
paused: Changes paused
start: Start a change
start.review: Review
start.json: as JSON
stopped: Not shown to the customer
stopped.unsupported: The checker found nothing to support “{words}”.
stopped.unknown_number: "No look-up gave this order or tracking number: {words}."
stopped.unchecked: It has the model's own words, and those are switched off or the checker is shut out.
stopped.no_verdict: The checker gave no valid verdict ({words}).
stopped.language: It is not in the customer's language.
stopped.unknown_line: "It uses a line that does not exist: {words}."
stopped.call_as_text: It holds code, markup or a tool's name.
stopped.too_long: It is too long.
stopped.empty: It has no text.
stopped.link: "It has a link that is not the shop's: {words}"
stopped.misplaced_line: It puts one of code's sentences inside one of its own.
role.customer: Customer
role.agent: Agent
role.operator: Team
role.note: Note to the agent
trace: Trace
trace.none: No such trace. Traces are kept for 30 days.
undo_of: Undo of {what}
export_scenario: Export as a scenario
questions.title: Questions without a good answer
questions.about: From the last {days} days, the most frequent first. To answer one, write a help article, or add the customer's words to an article's “Keywords” line.
questions.nothing: "nothing found: {count}"
questions.thumbs_down: "thumbs down: {count}"
questions.now: "Today it finds: {title}"
questions.none: No question went unanswered, and no reply got a thumbs down.

rollbacks.bulk: Roll back everything that a tool did
rollbacks.tool: Tool
rollbacks.since: Since
rollbacks.preview: Preview
rollbacks.confirm: Roll back these changes
rollbacks.none: That tool has changed nothing since then.
rollbacks.pausing: It stops within ten changes when all changes are paused on the Health page.
rollbacks.earlier: Earlier rollbacks
rollback: Rollback
rollback.running: Running
rollback.consistent: Finished, and the shop reads as expected
rollback.inconsistent: Finished, but something needs a person
rollback.redo: Roll back this rollback
outcome.to_do: To do
outcome.undone: Undone
outcome.failed: Failed
outcome.handled: Handled elsewhere
outcome.skipped: Already undone
outcome.irreversible: Cannot be undone; correction sent

health.database: "The database takes no writes ({problem}), so no customer is being answered."
health.unlisted_proxy: "Requests are being forwarded by {address}. If that is your proxy, add it to WAYBILL_TRUSTED_PROXIES and have it send X-Forwarded-For. Until then, all guests share one allowance."
health.dependencies: Models and providers
health.closed: Healthy
health.open: Breaker open
health.off: Switched off
health.calls: "{failed} of {calls} calls failed in the last minute"
health.checkers: The reply checker
health.trusted: Trusted
health.trusted.means: A model's own words are shown once it has passed them.
health.shut_out: Shut out
health.shut_out.means: It failed, or is switched off. Customers get only sentences that code wrote, until it passes its probes.
health.lines_only: None is needed. WAYBILL_OWN_WORDS is never, so customers get only sentences that code wrote.
health.runbook: Runbook
health.switches: Switches
health.no_switch: No switch is set.
health.until: until {time}
health.turn_on: Switch on
health.turn_off: Switch off
health.reset: Put back
health.set: Set
health.level: Best level allowed
health.for: For
health.until_reset: Until put back
health.writes: All changes
health.pause_writes: Pause all changes
health.tool: Switch off a tool
health.interrupt: Interrupt running turns
health.notifications: Notifications
health.no_channel: No channel is set up, so nobody hears of a pause.
health.delivered: Delivered
health.retrying: Trying again
health.gave_up: Not delivered
health.queued: Queued

audit.time: Time
audit.task: Task
audit.step: Step
audit.actor: Actor
audit.detail: Action, input and output
audit.verdict: Verdict
audit.duration: Duration
audit.export: Export CSV

overview.period: The last 14 days (UTC)
overview.objective: "The last 30 days, against an objective of {target}"
overview.available: Available
overview.budget_left: Error budget left
overview.fully_served: Fully served
overview.turns: Replies
overview.levels: Replies by level
overview.takeover: Conversations taken over
overview.rules: Rules that pause most
overview.ratings: Customers' ratings
overview.helpful: Helpful
overview.unhelpful: Not helpful
overview.faults: Closed with a fault
overview.no_data: Nothing yet.

state.proposed: Waiting for the customer
severity.hard: hard
severity.soft: soft
severity.warning: warning
health.retries: Switch off a tool's retries
kind.update: Email to a customer
kind.code: One-time code
tool.cancel_order: Cancel an order
tool.request_refund: Refund
tool.change_payment: Change the payment method
tool.change_address: Change an order's address
tool.change_account_address: Change the default address
tool.change_items: Change items
tool.return_items: Return items
tool.exchange_items: Exchange items
tool.remove_items: Take items off an order
tool.refund_items: Refund items, with nothing sent back
tool.reship_items: Send a replacement
tool.receive_return: Settle a return
tool.close_return: Close a return
input.order_id: Order
input.amount: Amount
input.reason: Reason
input.name: Recipient
input.line1: Street and number
input.line2: Flat or building
input.city: City
input.region: State or province
input.postcode: Postcode
input.country: Country
input.payment_method: Payment method
input.item_ids: Item ids, such as ["boots-1"]
input.quantities: How many of each, such as [2]
input.faulty: Faulty, so no fee (true or false)
input.nth: 2 for a second such request
input.return_id: Return
input.company: Company
input.phone: Phone
input.swaps: Swaps, each an item_id and a new_item_id
step.proposed: Proposed
step.waiting: Ready to run
step.checking: Checking
step.paused: Paused
step.executing: Sent to the shop
step.done: Done
step.rejected: Rejected
step.declined: Declined
step.expired: Expired
step.void: Void
step.failed: Failed
step.unknown: Outcome unknown
step.stuck: Came out wrong
step.aborted: Aborted
step.replaced: Replaced
step.abandoned: Abandoned
step.unverified: Left with the team by a guest
step.handled: Handled elsewhere
step.rolled_back: Rolled back
step.closed: Item closed
step.assigned: Assigned
step.takeover: Taken over
step.wrote: Wrote to the customer
step.handed_back: Handed back
step.resumed: Resumed
step.rollback: Rollback started
step.switch: Switch
step.account: Account
step.signed_in: Signed in
