// The console works without this file. It keeps a page live, and keeps what was typed into it.

// ---- Live updates: fetch this page again, and swap each [data-live] part that has changed.
// It needs nothing from the server but the page, so it works through any proxy and on any worker.

const EVERY = 2000;
const toEnd = (part) => part.matches(".transcript") && (part.scrollTop = part.scrollHeight);

async function refresh() {
  const response = await fetch(location.href, { headers: { "X-Live": document.body.dataset.once } });
  if (response.redirected) return location.reload(); // the session has ended
  if (!response.ok) return;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  document.title = fresh.title;
  const changed = document.getElementById("changed");
  if (changed) changed.hidden = fresh.body.dataset.seen === document.body.dataset.seen;
  // Never under someone's hands: what moved just before a click would be the wrong thing. A finger
  // gives no warning, so on a touch screen rows always hold still.
  const lists = [...document.querySelectorAll("[data-live] .rows, .rows[data-live]")];
  const mayBePressed = (list) => list.querySelector(".row") && (list.matches(":hover") || !matchMedia("(hover)").matches);
  if (lists.some(mayBePressed)) return lists.forEach((list) => updateInPlace(list, fresh.getElementById(list.id)));
  for (const part of document.querySelectorAll("[data-live]")) {
    const html = fresh.getElementById(part.id)?.innerHTML;
    const inUse = part.querySelector("a:focus-visible, button:focus-visible, button:hover");
    if (html === undefined || html === part.innerHTML || inUse) continue;
    const atEnd = part.scrollHeight - part.scrollTop - part.clientHeight < 40;
    part.innerHTML = html;
    if (atEnd) toEnd(part);
  }
}

// A row that has gone fades where it is, and a new one goes at the end.
function updateInPlace(list, freshList) {
  const byLink = (within) => new Map([...(within?.querySelectorAll(".row") ?? [])].map((row) => [row.getAttribute("href"), row]));
  const [shown, now] = [byLink(list), byLink(freshList)];
  for (const [link, row] of shown) row.classList.toggle("gone", !now.has(link));
  const wouldPushARow = [...document.querySelectorAll(".rows:hover")].some((each) => each.offsetTop > list.offsetTop);
  for (const [link, row] of now) if (!shown.has(link) && !wouldPushARow) list.append(row);
}

async function keepLive() {
  await refresh().catch(() => {}); // offline for a moment: try again at the next round
  setTimeout(keepLive, document.hidden ? 5 * EVERY : EVERY);
}

// ---- What was typed stays in this tab, until its own form has been acted on.

const draftKey = (form) => `draft ${location.pathname} ${form.getAttribute("action")} ${form.dataset.about ?? ""}`;
const fieldKey = (field) => (field.type === "checkbox" ? `${field.name} ${field.value}` : field.name);
const property = (field) => (field.type === "checkbox" ? "checked" : "value");
const draftOf = (form) => JSON.parse(sessionStorage.getItem(draftKey(form)) ?? "{}");
const isOurs = (form) => form?.elements.once;

function keepDraft({ target: field }) {
  if (!isOurs(field.form)) return;
  const draft = { ...draftOf(field.form), [fieldKey(field)]: field[property(field)] };
  sessionStorage.setItem(draftKey(field.form), JSON.stringify(draft));
}

function restoreDrafts() {
  if (document.body.dataset.outcome === "done") sessionStorage.removeItem(sessionStorage.getItem("sent"));
  sessionStorage.removeItem("sent");
  for (const form of [...document.forms].filter(isOurs)) {
    form.autocomplete = "off"; // or Back would bring back what has been sent
    const draft = draftOf(form);
    for (const field of [...form.elements].filter((each) => Object.hasOwn(draft, fieldKey(each)))) {
      field[property(field)] = draft[fieldKey(field)];
      field.closest("details")?.setAttribute("open", "");
    }
  }
}

// ---- Small comforts.

function addSavedReply({ target }) {
  if (!target.dataset.says) return;
  const box = target.form.elements.text;
  box.value = [box.value.trim(), target.dataset.says].filter(Boolean).join("\n");
  box.focus();
  keepDraft({ target: box });
}

function sendOnControlEnter(event) {
  const sends = event.key === "Enter" && (event.ctrlKey || event.metaKey) && !event.isComposing;
  if (sends && event.target.matches("textarea")) event.target.form.requestSubmit();
}

function limitTicks() {
  const most = document.querySelector("[data-most]")?.dataset.most;
  const button = document.querySelector("[data-rolls-back]");
  if (most && button) button.disabled = document.querySelectorAll("[name=undo]:checked").length > most;
}

addEventListener("input", keepDraft);
addEventListener("input", limitTicks);
addEventListener("click", addSavedReply);
addEventListener("keydown", sendOnControlEnter);
addEventListener("submit", ({ target: form }) =>
  form.id === "sign-out" ? sessionStorage.clear() : sessionStorage.setItem("sent", draftKey(form)));
addEventListener("pageshow", (event) => event.persisted && location.reload());
restoreDrafts();
limitTicks();
const parts = document.querySelectorAll("[data-live]");
parts.forEach(toEnd);
if (parts.length) setTimeout(keepLive, EVERY);
