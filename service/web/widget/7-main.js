if (window.Waybill?.identify) return; // the tag is on the page twice

const script = document.currentScript;
const server = new URL(".", script.src).href;
let config = null;
let chat = new Chat(null, null);
// The last sign-in or sign-out that this tab knows of. Storing a new one tells the other tabs.
let visit = storage.get("visit")?.id;

// Read only to tell customers apart. The server checks the signature.
function subjectOf(jwt) {
  try {
    const payload = jwt.split(".")[1].replaceAll("-", "+").replaceAll("_", "/");
    return String(JSON.parse(atob(payload)).sub ?? "") || null;
  } catch {
    return null;
  }
}

// Removes every stored conversation that is not this customer's, and revokes its token.
function forgetAllBut(sub) {
  for (const slot of ["guest", "customer"]) {
    const record = storage.get(slot);
    if (!record || (sub !== null && record.sub === sub)) continue;
    for (const name of [slot, `${slot}-heard`, `${slot}-seen`]) storage.set(name, null);
    if (record.id) request("DELETE", `conversations/${record.id}`, record.token);
  }
}

function become(sub, identity) {
  chat.close();
  chat = new Chat(sub, identity);
  chat.resume();
  render();
}

function startVisit(sub) {
  visit = randomId();
  storage.set("visit", { id: visit, sub });
}

// With `keepGuest`, a shop can call it on every page that nobody is signed in to.
function logout(options) {
  if (options?.keepGuest && chat.sub === null && !storage.get("customer") && !storage.get("visit")?.sub) return;
  startVisit(null);
  forgetAllBut(null);
  become(null, null);
}

function identify(jwt) {
  const sub = subjectOf(jwt);
  if (sub === null) {
    console.warn("Waybill: the identity is not a JWT with a `sub`, so the visitor is a guest.");
    return logout();
  }
  if (storage.get("visit")?.sub !== sub) startVisit(sub);
  visit = storage.get("visit").id;
  forgetAllBut(sub);
  if (chat.sub !== sub) return become(sub, jwt);
  chat.identity = jwt;
  chat.resume();
}

function syncTabs() {
  const latest = storage.get("visit");
  if (latest && latest.id !== visit) {
    visit = latest.id;
    if (latest.sub === null || latest.sub !== chat.sub) {
      // This tab's JWT is the previous customer's, and its last write may have crossed the sign-out.
      if (chat.sub !== null && chat.stored().sub) storage.set("customer", null);
      become(null, null);
    }
  }
  chat.sync();
  render();
}

function wake() {
  syncTabs();
  chat.resume();
}

async function start() {
  const { ok, status, data } = await request("GET", "widget");
  if (!ok) {
    const remedy = `If it is running, add ${location.origin} to WAYBILL_ALLOWED_ORIGINS.`;
    const refused = status === 0 || status === 403; // a CORS refusal looks like no answer
    console.error(`Waybill: ${server} ${refused ? `refused this page or is down. ${remedy}` : `answered ${status}.`}`);
    return;
  }
  if (!document.body) await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  config = data;
  ui.open ||= location.hash === "#waybill"; // the link in an email
  mount();
  addEventListener("storage", syncTabs);
  addEventListener("online", wake);
  addEventListener("pageshow", (event) => event.persisted && wake());
  document.addEventListener("visibilitychange", wake);
  wake();
}

window.Waybill = {
  identify,
  logout,
  open: () => setOpen(true),
  close: () => setOpen(false),
  ask(text) {
    setOpen(true);
    send(String(text));
  },
};

if (script.dataset.identity) identify(script.dataset.identity);
start();
