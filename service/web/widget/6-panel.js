const MAX_LENGTH = 4000;
const MAX_PHOTO = 10_000_000;
const QUICK_REPLIES = { track_order: "truck", list_orders: "box", return_or_exchange: "back", refund_status: "coin" };
const phone = matchMedia("(max-width: 520px), (max-height: 480px)");
const ui = { open: false, follow: true, anchor: 0, labels: [] };

function language() {
  const wanted = [script.dataset.locale, document.documentElement.lang, ...navigator.languages];
  return [chat.replies.at(-1)?.language, ...wanted].map(spoken).find(Boolean) ?? "en";
}

const say = (key, values) => word(key, language(), values);

// Gives a node a word, as its text or as attributes, and keeps it in the present language.
function label(node, key, ...attributes) {
  ui.labels.push((language) => {
    const text = word(key, language);
    if (!attributes.length) node.textContent = text;
    for (const name of attributes) node.setAttribute(name, text);
  });
  return node;
}

function mount() {
  const intentButton = (spec, intent, symbol) =>
    el(spec, { onclick: () => press({ label: say(intent), intent }) }, icon(symbol), label(el("span"), intent));
  const quickReplies = Object.entries(QUICK_REPLIES).map((pair) => intentButton("button", ...pair));
  const welcome = el("div.welcome", {},
    label(el("h3"), "welcome_title"),
    label(el("p"), "welcome"),
    el("div.quick", {}, quickReplies));

  ui.messages = el("div.messages");
  ui.status = el("span");
  ui.preview = el("div.message.preview", { inert: true });
  ui.progress = el("div.progress", {}, el("p.typing", {}, el("i"), el("i"), el("i"), ui.status), ui.preview);
  // Not a live region itself, or replayed history would be read out again.
  ui.log = el("div.log", { role: "log", "aria-live": "off", tabindex: 0 }, welcome, ui.messages, ui.progress);
  ui.notice = el("p.notice", { role: "status" });
  ui.input = el("textarea", { rows: 1, enterkeyhint: "send", onkeydown: onInputKey, oninput: onInput });
  const sendButton = label(el("button.send", { onclick: submit }, icon("send")), "send", "aria-label");
  const picker = el("input", { type: "file", accept: "image/jpeg,image/png,image/webp", hidden: true, onchange: attachPhoto });
  const photoButton = label(el("button.attach", { onclick: () => picker.click() }, icon("camera")), "attach", "aria-label");
  const closeButton = el("button.close", { onclick: () => setOpen(false) }, icon("close"));

  // Two, because a modal dialog silences what is outside it, and a closed one what is inside.
  ui.speakers = [0, 1].map(() => el("div.unseen", { "aria-live": "polite" }));
  ui.panel = el("dialog.panel", { tabindex: -1, oncancel: () => setOpen(false) },
    el("div.header", {},
      el("span.avatar", { "aria-hidden": true }, [...config.name][0]),
      el("div.titles", {}, el("h2", {}, config.name), label(el("p"), "subtitle")),
      label(closeButton, "close", "aria-label")),
    label(ui.log, "log", "aria-label"),
    ui.notice,
    el("div.footer", {},
      el("div.composer", {}, label(ui.input, "placeholder", "placeholder", "aria-label"), picker, photoButton, sendButton),
      el("div.fine", {}, label(el("small"), "ai_note"), intentButton("button.link", "human", "person"))),
    ui.speakers[1]);
  label(ui.panel, "title", "aria-label");

  ui.badge = el("span.badge", { "aria-hidden": true });
  ui.launcher = el("button.launcher", { "aria-haspopup": "dialog", onclick: () => setOpen(true) }, icon("chat"), ui.badge);
  ui.root = el("div.root", { onkeydown: onPanelKey }, ui.launcher, ui.panel, ui.speakers[0]);
  // Neither a constructed sheet nor style.setProperty counts as inline style under a CSP.
  for (const [name, rgb] of Object.entries(palette(config.colour))) {
    ui.root.style.setProperty(name, `rgb(${rgb.map(Math.round)})`);
  }
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(CSS);
  const shadow = document.body.appendChild(el("waybill-chat")).attachShadow({ mode: "open" });
  shadow.adoptedStyleSheets = [sheet];
  shadow.append(ui.root);

  ui.panel.addEventListener("click", ignoreSecondClick, { capture: true });
  for (const event of ["resize", "scroll"]) visualViewport.addEventListener(event, fitViewport);
  phone.addEventListener("change", () => ui.open && setOpen(true));
  fitViewport();
  if (ui.open) setOpen(true);
  render();
}

// A phone's keyboard shrinks the visual viewport, but not the one that fixed elements are laid out in.
function fitViewport() {
  const { height, offsetTop, scale } = visualViewport;
  if (scale > 1.01) return; // pinch zoom
  ui.root.style.setProperty("--height", `${height}px`);
  ui.root.style.setProperty("--top", `${offsetTop}px`);
  ui.log.querySelector("input:focus")?.scrollIntoView({ block: "nearest" });
}

function setOpen(open) {
  const wasOpen = ui.open;
  ui.open = open;
  if (!ui.root) return;
  ui.panel.close();
  ui.launcher.hidden = open;
  if (open) {
    // Full screen, it is modal, so that Tab cannot wander into the page behind it.
    if (phone.matches) ui.panel.showModal();
    else ui.panel.show();
    (phone.matches ? ui.panel : ui.input).focus(); // no on-screen keyboard until it is wanted
  } else if (wasOpen) ui.launcher.focus();
  ui.follow = true;
  render();
}

// A fast reply moves the cards, so the second half of a double click could land on any button.
function ignoreSecondClick(event) {
  if (event.detail < 2 || !event.target.closest("button")) return;
  event.preventDefault();
  event.stopPropagation();
}

// Safari ends composition before the keydown, and marks it only with this key code.
const composing = (event) => event.isComposing || event.keyCode === 229;

function onPanelKey(event) {
  event.stopPropagation(); // the page's shortcuts cannot tell that this is typing
  if (event.key === "Escape" && !composing(event)) setOpen(false);
}

function onInputKey(event) {
  if (event.key !== "Enter" || event.shiftKey || composing(event)) return;
  event.preventDefault();
  submit();
}

function onInput() {
  ui.input.style.height = "auto";
  if (ui.input.value) ui.input.style.height = `${ui.input.scrollHeight}px`;
  render();
}

const tooLong = () => [...ui.input.value.trim()].length > MAX_LENGTH;

function submit() {
  const text = ui.input.value.trim();
  if (!text || tooLong()) return;
  send(text);
  ui.input.value = "";
  ui.input.focus();
  onInput();
}

function send(text, button) {
  ui.follow = true;
  chat.expired = ui.photoProblem = false;
  chat.send(text, button);
}

function speak(text) {
  const line = el("p", {}, text);
  ui.speakers?.[Number(ui.open)].append(line);
  setTimeout(() => line.remove(), 30_000); // or a screen reader would find the conversation twice
}

function announceReply(reply) {
  speak(reply.text);
  dispatchEvent(new CustomEvent("waybill:reply", { detail: structuredClone(reply) }));
}

// Many events can arrive at once; they are drawn together.
function render() {
  if (!ui.root || ui.due) return;
  ui.due = true;
  queueMicrotask(() => {
    ui.due = false;
    draw();
  });
}

function setText(node, text) {
  if (node.textContent === text) return false;
  node.textContent = text;
  return true;
}

function draw() {
  if (ui.chat !== chat) {
    // Someone else: nothing of the last person stays, not even a draft.
    ui.chat = chat;
    ui.photoProblem = false;
    ui.input.value = "";
    ui.input.style.height = "auto";
    for (const speaker of ui.speakers) speaker.replaceChildren();
  }
  if (ui.root.lang !== language()) {
    ui.root.lang = language();
    for (const apply of ui.labels) apply(ui.root.lang);
  }
  // Someone who has scrolled back to read is left there.
  const follow = ui.follow || ui.log.scrollTop >= ui.anchor - 40;
  const changed = [drawMessages(), drawProgress()].includes(true);
  const notice = tooLong() ? "too_long" : chat.drops > 1 ? "reconnecting" : chat.expired && "expired";
  setText(ui.notice, notice ? say(notice, { limit: MAX_LENGTH }) : ui.photoProblem || "");
  if (ui.follow || (follow && changed)) scrollToLatest();

  if (ui.open && !document.hidden) chat.markRead();
  const count = chat.unread;
  setText(ui.badge, count ? String(count) : "");
  ui.launcher.setAttribute("aria-label", say(count ? "open_unread" : "open", { count }));
}

// The text has each article in full, for clients that draw no cards.
function withoutArticles({ text, cards }) {
  const drawn = (cards ?? []).filter(({ type, folded }) => type === "article" && !folded);
  return drawn.reduce((rest, card) => rest.replace(`\n${card.text}`, ""), text).trim();
}

function drawEntry({ message }) {
  const { role, level } = message;
  const text = withoutArticles(message);
  const t = (key) => word(key, spoken(message.language) ?? language());
  const mine = role === "customer";
  if (role === "agent" && level === "human") return el(`p.aside.${isAck(message) ? "ack" : "event"}`, { lang: message.language }, text);
  return el(`div.message.${mine ? "customer" : "agent"}`, { lang: message.language },
    role === "operator" ? el("small.sender", {}, t("team_said")) : el("span.unseen", {}, t(mine ? "you_said" : "agent_said")),
    text && el("p.bubble", { dir: "auto" }, linked(text)),
    drawCards(message.cards, spoken(message.language)),
    role === "agent" && message.seq && thumbs(message.seq, t),
    mine && el("p.error", { role: "status" }));
}

function thumbs(seq, t) {
  const thumb = (helpful, name) => {
    const onclick = async ({ currentTarget: pressed }) => {
      if (!(await chat.post("ratings", { seq, helpful })).ok) return;
      for (const button of row.children) button.setAttribute("aria-pressed", button === pressed);
    };
    return el(`button.${name}`, { onclick, "aria-label": t(name), "aria-pressed": "false" }, icon("thumb"));
  };
  const row = el("div.thumbs", {}, thumb(true, "helpful"), thumb(false, "unhelpful"));
  return row;
}

async function attachPhoto({ target }) {
  const [file] = target.files;
  if (!file) return;
  ui.follow = true;
  const sender = chat;
  const { ok, status, data } = file.size > MAX_PHOTO ? { status: 413 } : await chat.call("photos", file);
  target.value = "";
  if (chat !== sender) return; // someone else has signed in meanwhile
  ui.photoProblem = !ok && (status === 413 ? say("photo_too_large") : ([400, 429].includes(status) && data.detail) || say("no_answer"));
  render();
}

// A message's node is made once and then left in place, so that focus and half-filled forms survive.
function drawMessages() {
  const entries = chat.transcript;
  const nodes = entries.map((entry) => (entry.node ??= drawEntry(entry)));
  const kept = new Set(nodes);
  for (const node of [...ui.messages.children]) if (!kept.has(node)) node.remove();
  let changed = false;
  let next = ui.messages.firstChild;
  for (const node of nodes) {
    if (node === next) next = node.nextSibling;
    else changed = Boolean(ui.messages.insertBefore(node, next));
  }
  const later = [];
  for (const { node, message, problem } of entries.reverse()) {
    if (message.role === "customer" && setText(node.lastChild, problem ? say(problem.key, problem) : "")) changed = true;
    for (const card of node.children) card.refresh?.(later);
    later.push(...(message.cards ?? []));
  }
  return changed;
}

function drawProgress() {
  const { busy } = chat;
  const progress = busy ? chat.progress : null;
  if (ui.progress.hidden === !busy && ui.shown === progress) return false;
  ui.shown = progress;
  ui.progress.hidden = !busy;
  if (setText(ui.status, progress?.text || say("working")) && progress?.text) speak(progress.text);
  ui.preview.replaceChildren(...drawCards(progress?.cards, language()));
  return true;
}

// A long reply is shown from its start, with the question above it, and not from its last line.
function scrollToLatest() {
  const newest = ui.progress.hidden ? ui.messages.lastChild : ui.progress;
  const before = ui.progress.hidden ? newest?.previousSibling : ui.messages.lastChild;
  const short = before?.matches(".customer") && before.offsetHeight < ui.log.clientHeight / 4;
  ui.log.scrollTop = ((short ? before : newest)?.offsetTop ?? 0) - 12;
  ui.anchor = ui.log.scrollTop;
  ui.follow = false;
}
