// A guest's conversation is stored apart, so a page that has not identified anyone yet disturbs nothing.
const slotOf = (sub) => (sub === null ? "guest" : "customer");

// While a person has the conversation, the agent only acknowledges delivery.
const isAck = ({ role, level, trace_id }) => role === "agent" && level === "human" && Boolean(trace_id);

// One person's conversation. The server has the history; the browser stores only the token,
// the messages that await an answer (`outbox`) and how far the replies were announced and read.
class Chat {
  constructor(sub, identity) {
    Object.assign(this, { sub, identity, closed: false, skew: 0, calls: 0 });
    this.entries = new Map(); // key → {message, order, problem}
    this.outbox = [];
    this.bind(this.stored());
    for (const message of this.stored().outbox ?? []) this.enqueue(message);
  }

  stored() {
    const record = storage.get(slotOf(this.sub));
    return record?.sub === this.sub ? record : {};
  }

  store(changes) {
    if (!this.closed) storage.set(slotOf(this.sub), { ...this.stored(), sub: this.sub, ...changes });
  }

  // How far replies were announced ("heard") or read ("seen"). Every open tab writes these at the same
  // moment, so they have keys of their own: in the record, a stale copy would overwrite the outbox.
  mark(name) {
    const mark = storage.get(`${slotOf(this.sub)}-${name}`);
    return mark && mark.id === this.id ? mark.seq : 0;
  }

  advance(name, seq) {
    if (seq > this.mark(name)) storage.set(`${slotOf(this.sub)}-${name}`, { id: this.id, seq });
  }

  // Edits only this message's place in the stored outbox, which other tabs share.
  storeUnanswered(message, keep) {
    const outbox = [...(this.stored().outbox ?? [])];
    const index = outbox.findIndex((other) => other.client_id === message.client_id);
    outbox.splice(index < 0 ? outbox.length : index, 1, ...(keep ? [message] : []));
    this.store({ outbox });
  }

  // Moves to another conversation, or to none. Only what the server never received comes along.
  bind({ id, token }) {
    this.hangUp();
    if (this.id) {
      for (const entry of this.outbox.filter(({ message }) => message.received)) this.settle(entry);
      this.entries = new Map(this.outbox.map((entry) => [entry.message.client_id, entry]));
    }
    Object.assign(this, { id, token, cursor: 0, drops: 0, progress: null });
    this.heard = this.mark("heard");
  }

  // Catches up with what other tabs stored.
  sync() {
    const record = this.stored();
    if (record.id === this.id) return;
    this.bind(record);
    this.listen();
  }

  expire(id) {
    syncTabs(); // a sign-out in another tab looks the same from here
    if (this.closed || this.id !== id) return;
    this.store({ id: undefined, token: undefined });
    this.bind({});
    this.expired = true;
    render();
  }

  close() {
    this.closed = true;
    this.hangUp();
  }

  get transcript() {
    return [...this.entries.values()].sort((a, b) => a.order - b.order || 0);
  }

  get replies() {
    return this.transcript.map((entry) => entry.message).filter((message) => message.role !== "customer");
  }

  get lastSeq() {
    return this.replies.findLast((reply) => reply.seq)?.seq ?? 0;
  }

  get unread() {
    const seen = this.mark("seen");
    return this.replies.filter((reply) => !isAck(reply) && (reply.seq ? reply.seq > seen : !reply.read)).length;
  }

  get busy() {
    const last = this.lastSeq;
    const awaited = (entry) => entry.sending && !entry.problem && (this.progress || entry.order > last);
    return this.calls > 0 || this.outbox.some(awaited);
  }

  markRead() {
    for (const reply of this.replies) if (!reply.seq) reply.read = true;
    this.advance("seen", this.lastSeq);
  }

  hangUp() {
    clearTimeout(this.redial);
    this.stream?.abort();
    this.stream = null;
  }

  async listen() {
    this.hangUp();
    // A hidden tab gives its connection back: browsers allow only six to a host.
    if (!config || !this.id || this.closed || document.hidden) return;
    const { id, token, cursor } = this;
    const stream = (this.stream = new AbortController());
    const status = await readEvents(`conversations/${id}/events`, token, cursor, stream, (event, data) => {
      if (event === "ready") this.drops = 0;
      if (event === "progress") this.progress = data;
      if (event === "message") {
        this.cursor = data.seq; // never from a POST's answer, which may be ahead of messages not yet seen
        if (data.role === "customer") this.receiveEcho(data);
        else this.receiveReply(data);
      }
      render();
    });
    if (this.stream !== stream) return;
    if (status === 401) return this.expire(id);
    this.redial = setTimeout(() => this.listen(), backoff(this.drops++));
    render();
  }

  receiveEcho(message) {
    const entry = this.entries.get(message.client_id) ?? { message };
    this.entries.set(message.client_id, Object.assign(entry, { order: message.seq, problem: null }));
    entry.message.received = true;
    if (this.outbox.includes(entry)) this.storeUnanswered(entry.message, true);
    this.flush();
  }

  receiveReply(reply, order = reply.seq) {
    const key = reply.seq ?? reply.trace_id;
    if (this.entries.has(key)) return;
    this.entries.set(key, { message: reply, order });
    this.progress = null;
    if (reply.seq && reply.seq <= this.heard) return; // history, replayed after a reload
    this.advance("heard", reply.seq);
    announceReply(reply);
  }

  // A reply from a POST. It may beat the stream, or, with the database down, have no seq at all.
  receiveAnswer(reply, question) {
    const order = reply.seq ?? Math.max(this.cursor, this.lastSeq) + 0.5;
    if (question?.order === Infinity) question.order = reply.seq ? order - 0.25 : order;
    this.skew = Date.parse(reply.at) - Date.now() || 0;
    this.receiveReply(reply, order);
  }

  // Returns the answer to creating the conversation, or null when there already is one.
  async create() {
    if (this.id) return null;
    const time_zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    const body = { identity: this.identity ?? undefined, locale: language(), time_zone };
    const answer = await (this.creating ??= request("POST", "conversations", null, body));
    this.creating = null;
    if (!answer.ok) return answer;
    if (!this.id && !this.closed) {
      this.store({ id: answer.data.id, token: answer.data.token });
      this.sync();
    }
    return null;
  }

  async post(path, body) {
    const refusal = await this.create();
    if (refusal || this.closed) return { ...refusal, signedOut: refusal?.status === 401 };
    const { id, token } = this;
    const answer = await request("POST", `conversations/${id}/${path}`, token, body);
    if (answer.status === 401) this.expire(id);
    // An answer that outlived its conversation belongs to nobody here.
    return this.closed || this.id !== id ? { status: 401, data: {} } : answer;
  }

  // Verifying, confirming, declining and sending a photo. Whatever asked shows a failure.
  async call(path, body) {
    this.calls++;
    render();
    const answer = await this.post(path, body);
    this.calls--;
    if (answer.ok) this.receiveAnswer(answer.data);
    render();
    return answer;
  }

  send(text, button) {
    const same = ({ message }) => JSON.stringify(message.button) === JSON.stringify(button);
    if (button && this.outbox.some(same)) return; // pressed again while waiting
    const message = { role: "customer", client_id: randomId(), text, button };
    this.enqueue(message);
    this.storeUnanswered(message, true);
    this.flush();
    render();
  }

  enqueue(message) {
    const entry = { message, order: Infinity, failures: 0 };
    this.entries.set(message.client_id, entry);
    this.outbox.push(entry);
  }

  settle(entry) {
    this.outbox = this.outbox.filter((other) => other !== entry);
    this.storeUnanswered(entry.message, false);
  }

  // A message leaves once the server has the one before it, so that they arrive in order.
  flush() {
    if (!config || this.closed) return;
    for (const entry of this.outbox) {
      if (!entry.sending && !entry.retry) this.deliver(entry);
      if (!entry.message.received) break;
    }
  }

  async deliver(entry) {
    const { client_id, text, button } = entry.message;
    entry.sending = true;
    const answer = await this.post("messages", { client_id, text, button });
    entry.sending = false;
    if (this.closed) return;
    const { ok, status, data, signedOut } = answer;
    entry.problem = null;
    if (ok) {
      this.settle(entry);
      this.receiveAnswer(data, entry);
    } else if (status >= 400 && status < 500 && ![401, 408, 429].includes(status)) {
      this.settle(entry);
      entry.order = Math.max(this.cursor, this.lastSeq) + 0.5;
      entry.problem = { key: "refused", detail: data.detail ?? status };
    } else {
      const key = signedOut ? "signed_out" : status === 429 ? "slow_down" : "retrying";
      if (!entry.message.received) entry.problem = { key };
      const wait = status === 429 ? answer.retryAfter : backoff(entry.failures++);
      // An expired sign-in waits for identify() or a reload: the same JWT would fail again.
      entry.retry = signedOut || setTimeout(() => this.retry(entry), wait);
    }
    this.flush();
    render();
  }

  retry(entry) {
    clearTimeout(entry.retry);
    entry.retry = null;
    this.flush();
  }

  resume() {
    this.listen();
    for (const entry of this.outbox) this.retry(entry);
  }
}
