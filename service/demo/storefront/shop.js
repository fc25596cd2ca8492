"use strict";

const MODES = ["none", "error", "hang"];
const FAULTS = { carrier: MODES, shop: [...MODES, "lose_reply"], primary: MODES, backup: MODES };
const RECOVERIES = ["retry", "failover", "degraded", "fallback", "breaker_open"];
const TRACES_KEPT = 4;

const $ = (id) => document.getElementById(id);

function el(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

// With storage blocked the page still works; it only forgets.
function recall(key) {
  try {
    return localStorage.getItem(`northwind:${key}`);
  } catch {
    return null;
  }
}

function remember(key, value) {
  try {
    localStorage.setItem(`northwind:${key}`, value);
  } catch {}
}

const wanted = new URLSearchParams(location.search).get("lang") ?? recall("language") ?? navigator.language;
const language = wanted.startsWith("zh") ? "zh" : "en";
const words = WORDS[language];

async function api(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`/api/demo/${path}`, body && post);
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  $("trouble").textContent = "";
  return response.json();
}

function showTrouble() {
  $("trouble").textContent = words.unreachable;
}

function drawPage() {
  document.documentElement.lang = language;
  for (const node of document.querySelectorAll("[data-word]")) node.textContent = words[node.dataset.word];
  $("ladder").append(...Object.keys(words.levels).map((level) => el("li", { title: words.levels[level] }, level)));
  $("language").onclick = () => {
    const other = language === "zh" ? "en" : "zh";
    remember("language", other);
    location.search = `lang=${other}`;
  };
}

// A real shop signs the JWT on its server and writes it into the script tag.
async function embedWidget() {
  let customers = await api("customers");
  const select = $("customer");
  select.append(...customers.map(({ id, name }) => new Option(`${name} (${id})`, id)), new Option(words.guest, "guest"));
  select.value = recall("customer") ?? "c1";
  const identity = () => customers.find(({ id }) => id === select.value)?.identity;
  $("hint").hidden = Boolean(identity());

  const script = el("script", { src: "/widget.js" });
  if (identity()) script.dataset.identity = identity();
  script.onload = () => {
    $("tries").append(...words.tries.map((text) => el("button", { onclick: () => Waybill.ask(text) }, text)));
    select.onchange = async () => {
      remember("customer", select.value);
      // A demo that has been restarted signs with a new secret.
      customers = await api("customers").catch(() => customers);
      $("hint").hidden = Boolean(identity());
      $("traces").replaceChildren();
      markLevel(null);
      if (identity()) Waybill.identify(identity());
      else Waybill.logout();
    };
  };
  document.body.append(script);
}

async function drawFaults() {
  const state = await api("faults");
  const row = ([target, modes]) => {
    const model = state.models[target];
    const option = (mode) => {
      const onchange = () => api("faults", { [target]: mode }).catch(showTrouble);
      const radio = el("input", { type: "radio", name: target, value: mode, checked: state[target] === mode, onchange });
      return el("label", {}, radio, words[mode]);
    };
    const control =
      model === null
        ? el("small", {}, words.not_configured)
        : el("div", { className: "modes", role: "radiogroup", ariaLabel: words[target] }, ...modes.map(option));
    return el("div", { className: "fault" }, el("span", {}, words[target], model && el("small", {}, model)), control);
  };
  $("faults").append(...Object.entries(FAULTS).map(row));
  $("no-model").hidden = state.models.primary !== null && state.models.backup !== null;
}

function markLevel(level) {
  $("no-replies").hidden = Boolean(level);
  for (const rung of $("ladder").children) rung.ariaCurrent = rung.textContent === level ? "step" : null;
}

const duration = (ms) => (ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`);

function waterfall(events) {
  if (!events.length) return el("p", { className: "help" }, words.no_calls);
  const total = Math.max(1, ...events.map((event) => event.start_ms + (event.duration_ms ?? 0)));
  const row = ({ event_type, name, start_ms, duration_ms, error_type }) => {
    const bar = el("i");
    bar.style.left = `${(100 * start_ms) / total}%`;
    bar.style.width = `${(100 * (duration_ms ?? 0)) / total}%`;
    const className = RECOVERIES.includes(event_type) ? "recovery" : error_type ? "failed" : "";
    return el("li", { className },
      el("span", {}, el("b", {}, event_type), ` ${name ?? ""} `, error_type && el("em", {}, error_type)),
      el("span", { className: "track" }, bar),
      el("small", {}, duration_ms ? duration(duration_ms) : ""));
  };
  return el("ol", { className: "waterfall" }, ...[...events].sort((a, b) => a.start_ms - b.start_ms).map(row));
}

async function showTrace({ trace_id, level, model }) {
  markLevel(level);
  const trace = el("article", {},
    el("h3", {}, level, el("small", {}, `${model || words.no_model_used} · ${trace_id.slice(0, 8)}`)),
    el("p", { className: "help" }, words.levels[level]));
  $("traces").prepend(trace);
  $("traces").children[TRACES_KEPT]?.remove();
  trace.append(waterfall(await api(`traces/${trace_id}`)));
}

drawPage();
embedWidget().catch(showTrouble);
drawFaults().catch(showTrouble);
addEventListener("waybill:reply", (event) => showTrace(event.detail).catch(showTrouble));
