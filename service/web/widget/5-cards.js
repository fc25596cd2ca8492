// Each card is drawn from the server's fields and `t`, which gives words in that reply's language.
// A card that later messages can change has `refresh(laterCards)`.

const TONES = {
  good: ["delivered", "ready_for_pickup", "done"],
  info: ["paid", "shipped", "in_transit", "out_for_delivery"],
  warn: ["stalled", "returned", "return_requested", "exchange_requested", "pending"],
  bad: ["exception", "failed", "rejected"],
};
const tone = (status) => Object.keys(TONES).find((name) => TONES[name].includes(status)) ?? "plain";

// How far along its four stages a parcel is. One that is off course gets no bar.
const STAGES = { pre_transit: 1, in_transit: 2, stalled: 2, out_for_delivery: 3, ready_for_pickup: 3, delivered: 4 };
const SCANS_SHOWN = 3;

function heading(symbol, title, subtitle, pill) {
  const titles = el("div.titles", {}, el("strong", {}, title), subtitle && el("small", {}, subtitle));
  return el("div.heading", {}, el("span.symbol", {}, icon(symbol)), titles, pill);
}

const pill = (status, text) => el(`span.pill.${tone(status)}`, {}, text);

const staleNote = (text) => el("p.note.stale", {}, icon("clock"), el("span", {}, text));

function lines(rows) {
  const row = ({ label, value }) => el("div", {}, el("dt", {}, label), el("dd", {}, linked(value)));
  return rows.length > 0 && el("dl", {}, rows.map(row));
}

// Hiding the focused element would drop a keyboard user back at the top of the page.
function setHidden(node, hidden) {
  if (hidden && node.matches(":focus-within")) ui.log.focus({ preventScroll: true });
  node.hidden = hidden;
}

function control({ name, value, required, autocomplete, most, options }) {
  const option = (each) => el("option", { value: each.value, selected: each.value === value }, each.label);
  if (options) return el("select", { name }, options.map(option));
  if (most) return el("input", { name, value, type: "number", inputmode: "numeric", min: 0, max: most });
  return el("input", { name, value, required, autocomplete, maxlength: 200 });
}

function form(fields, buttons, t, onSubmit) {
  const row = (field) =>
    field.most
      ? el("label.count", {}, el("span", {}, field.label), control(field), el("small", {}, `/ ${field.most}`))
      : el("label", {}, field.label, control(field));
  const error = el("p.error", { role: "alert" });
  const counts = fields.filter(({ most }) => most).map(({ name }) => name);
  const onsubmit = (event) => {
    event.preventDefault();
    const entered = [...new FormData(event.target)]
      .map(([name, value]) => [name, counts.includes(name) ? String(Number(value)) : value.trim()])
      .filter(([name, value]) => !counts.includes(name) || value !== "0");
    const hasNoItem = counts.length > 0 && !entered.some(([name]) => counts.includes(name));
    error.textContent = hasNoItem ? t("pick_one") : "";
    if (!hasNoItem) onSubmit(Object.fromEntries(entered));
  };
  const oninput = () => (error.textContent = "");
  return el("form.fields", { onsubmit, oninput }, fields.map(row), counts.length > 0 && error, el("div.buttons", {}, buttons));
}

function press({ label, intent, order_id, values }, entered) {
  send(label, { intent, order_id: order_id ?? undefined, values: { ...values, ...entered } });
}

function buttonRow(buttons, t) {
  const slot = el("div", { hidden: true });
  const ask = (button, opener) => {
    const dismiss = () => {
      opener.focus({ preventScroll: true });
      slot.hidden = true;
    };
    const submit = el("button.primary", {}, t("continue"));
    const cancel = el("button", { type: "button", onclick: dismiss }, t("cancel"));
    const fields = form(button.form, [submit, cancel], t, (values) => {
      dismiss();
      press(button, values);
    });
    fields.setAttribute("aria-label", button.label);
    slot.replaceChildren(fields);
    slot.hidden = false;
    slot.scrollIntoView({ block: "nearest" });
    fields.querySelector("input").focus();
  };
  const draw = (button) => {
    const onclick = (event) => (button.form?.length ? ask(button, event.currentTarget) : press(button));
    return el("button", { onclick }, button.label);
  };
  return buttons.length > 0 && el("div.actions", {}, el("div.buttons", {}, buttons.map(draw)), slot);
}

// Runs one call at a time for a card, and says in `error` why it failed.
async function callFrom(card, error, t, path, body) {
  if (card.classList.contains("working")) return false;
  card.classList.add("working");
  error.textContent = "";
  ui.follow = true;
  const { ok, status, data } = await chat.call(path, body);
  card.classList.remove("working");
  if (!ok) error.textContent = (status >= 400 && status < 500 && data.detail) || t("no_answer");
  return ok;
}

// A link to a host that is not allowed is shown as its words and its address.
function drawSpan({ text, href }) {
  const url = href && listed(href);
  if (url) return [link(url, text || href)];
  return linked(href && href !== text ? `${text} (${href})` : text);
}

function drawBlock(block, title) {
  const spans = (spec, attributes) => (spans) => el(spec, attributes, spans.flatMap(drawSpan));
  if (block.kind === "paragraph") return spans("p")(block.spans);
  if (block.kind === "list") {
    const items = block.items.map((blocks) => el("li", {}, blocks.map((each) => drawBlock(each, title))));
    return el(block.start == null ? "ul" : "ol", { start: block.start }, items);
  }
  const row = ([first, ...rest]) => el("tr", {}, spans("th", { scope: "row" })(first), rest.map(spans("td")));
  const header = el("tr", {}, block.header.map(spans("th", { scope: "col" })));
  // It can take the focus, so that a keyboard can scroll it.
  return el("div.table", { role: "group", "aria-label": title, tabindex: 0 },
    el("table", {}, block.header.flat().length > 0 && el("thead", {}, header), el("tbody", {}, block.rows.map(row))));
}

const CARDS = {
  order(card, t, siblings) {
    const item = ({ name, detail, quantity, price }) =>
      el("li", {},
        el("span", {}, name, quantity > 1 && ` × ${quantity}`, " ", detail && el("small", {}, detail)),
        el("span.price", {}, price));
    const total = el("li.total", {}, el("span", {}, t("total")), el("span.price", {}, card.total));
    // Beside its own tracking an order is folded, so that the timeline is in view.
    const tracked = siblings.some(({ type, order_id }) => type === "tracking" && order_id === card.order_id);
    return el("div.card", {},
      el("details", { open: !tracked },
        el("summary", {},
          heading("box", t("order", { id: card.order_id }), card.placed_text, pill(card.status, card.status_text)),
          icon("down")),
        el("ul.items", {}, card.items.map(item), total),
        card.address && el("small", {}, t("ships_to", { address: card.address }))),
      card.stale && staleNote(t("order_stale")),
      buttonRow(card.buttons.filter(({ intent }) => !tracked || intent !== "track_order"), t));
  },

  tracking(card, t) {
    const scan = ({ at, at_text, text, location }, index) =>
      el("li", { hidden: index >= SCANS_SHOWN },
        text,
        el("small", {}, el("time", { datetime: at }, at_text), location && ` · ${location}`));
    const scans = card.events.map(scan);
    const folded = scans.slice(SCANS_SHOWN);
    const more = t("show_earlier", { count: folded.length });
    const onclick = ({ currentTarget: button }) => {
      const open = folded[0].hidden;
      for (const node of folded) node.hidden = !open;
      button.setAttribute("aria-expanded", open);
      button.textContent = open ? t("show_fewer") : more;
    };
    const stage = STAGES[card.situation];
    const step = (number) => el(number <= stage ? "i.reached" : "i");
    const parcel = [card.carrier, card.tracking_number].filter(Boolean).join(" · ");
    const mood = tone(card.situation);
    const symbol = { good: "check", warn: "alert", bad: "alert" }[mood] ?? "truck";
    return el(`div.card.toned.${mood}`, {},
      heading(symbol, card.status_text, parcel, card.stale && el("span.pill.warn", {}, t("last_known"))),
      card.stale && staleNote(card.note || t("tracking_stale")),
      stage && el("div.stages", { "aria-hidden": true }, [1, 2, 3, 4].map(step)),
      card.eta_text && el("p.eta", {}, card.eta_text),
      card.contents.length > 0 && el("small", {}, t("contents", { items: card.contents.join(t("comma")) })),
      scans.length > 0 && el("ol.timeline", { "aria-label": t("timeline") }, scans),
      folded.length > 0 && el("button.link", { onclick, "aria-expanded": "false" }, more),
      !card.stale && card.note && el("p.note", {}, el("span", {}, linked(card.note))));
  },

  confirm(card, t) {
    const error = el("p.error", { role: "alert" });
    const lapsed = el("small", {}, t("confirm_expired"));
    let decided = false;
    let timer;
    const decide = (verb) => async () => {
      const path = `actions/${encodeURIComponent(card.action_id)}/${verb}`;
      if (!decided && (await callFrom(node, error, t, path))) decided = true;
      render();
    };
    const buttons = el("div.buttons", {},
      el("button.primary", { onclick: decide("confirm") }, t("confirm")),
      el("button", { onclick: decide("decline") }, t("decline")));
    const node = el("div.card", {}, heading("alert", card.title), lines(card.lines), buttons, lapsed, error);
    node.refresh = (later) => {
      // Shown again, it replaces this one, so that there is only one to answer.
      setHidden(node, later.some((other) => other.type === "confirm" && other.action_id === card.action_id));
      decided ||= later.some((other) => other.type === "receipt" && other.action_id === card.action_id);
      // By the server's clock: a customer whose own is fast must still be able to confirm.
      const left = Date.parse(card.expires_at) - Date.now() - chat.skew;
      setHidden(buttons, decided || left <= 0);
      lapsed.hidden = decided || left > 0;
      error.hidden = decided;
      clearTimeout(timer);
      if (!buttons.hidden) timer = setTimeout(render, Math.min(left, 60_000));
    };
    return node;
  },

  receipt(card, t) {
    const symbol = { done: "check", pending: "clock" }[card.status] ?? "alert";
    const buttons = buttonRow(card.buttons, t);
    const node = el(`div.card.toned.${tone(card.status)}`, {},
      heading(symbol, card.title, null, pill(card.status, card.status_text)),
      lines(card.lines),
      buttons);
    node.refresh = (later) => buttons && setHidden(buttons, later.some((other) => other.action_id === card.action_id));
    return node;
  },

  article(card) {
    const [own, ...above] = card.title.split(" › ").reverse();
    return el("div.card", {},
      el("details", { open: !card.folded },
        el("summary", {}, heading("page", own, above.reverse().join(" › ")), icon("down")),
        el("div.article", { dir: "auto" }, card.blocks.map((block) => drawBlock(block, card.title)))));
  },

  choices: (card, t) => buttonRow(card.buttons, t),

  verify(card, t) {
    const error = el("p.error", { role: "alert" });
    const fields = [
      { name: "order_id", label: t("verify_order"), value: card.order_id, required: true, autocomplete: "off" },
      { name: "contact", label: t("verify_contact"), required: true, autocomplete: "email" },
    ];
    const submit = el("button.primary", {}, t("verify_submit"));
    const node = el("div.card", {},
      heading("lock", t("verify_title")),
      form(fields, [submit], t, (values) => callFrom(node, error, t, "verify", values)),
      error);
    const replaces = ({ type }) => ["verify", "order", "tracking", "confirm", "receipt"].includes(type);
    node.refresh = (later) => setHidden(node, later.some(replaces));
    return node;
  },

  handoff: (card, t) =>
    el("div.card", {},
      heading("person", t("handoff_title"), t("handoff_reference", { reference: card.reference })),
      card.note && el("p", {}, linked(card.note))),
};

// A type that this version does not know is left out: the reply's text still says what happened.
function drawCards(cards, language) {
  const t = (key, values) => word(key, language, values);
  const draw = (card) => {
    const node = CARDS[card.type]?.(card, t, cards);
    if (node) node.dataset.card = card.type;
    return node;
  };
  return (cards ?? []).map(draw).filter(Boolean);
}
