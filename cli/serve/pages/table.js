// The script of every live page: receiving updates, reconnecting, sending taps, asking for dice and opening menus.
// Keeps a page up to date and sends what is tapped. The server supplies every word and every command.
//   data-do       a command to play; a form adds its fields' values
//   data-menu     a query for the menu to open; a form adds its fields
//   data-pick     the same, to which a tap on the map adds a square
//   data-decline  the action whose offer is turned down
//   data-nudge    calls the player back when it appears
const FIRST_EVENT = 3000, SILENCE = 12000, PAUSE = 1200, PATIENCE = 20000, DOUBLE_TAP = 400, POLLS = 50, MOST_KEYS = 20;

export const $ = (id) => document.getElementById(id);
const { body, title } = document, seat = body.dataset.as;
const sleep = (time) => new Promise((wake) => setTimeout(wake, time));
const address = (path, query = "") => `${path}?as=${encodeURIComponent(seat)}&${query}`;
const hex = () => [...crypto.getRandomValues(new Uint8Array(16))].map((n) => n.toString(16).padStart(2, 0)).join("");
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

export async function request(path, query, json) {
  const post = json && { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(json) };
  const reply = await fetch(address(path, query), { ...post, signal: AbortSignal.timeout(PATIENCE) });
  if (reply.status === 401) location.reload();
  return reply;
}

// Drawing

const drawn = {}, live = {};
let covering = {}, nudges = [];

function fill(id, html) {
  const part = $(id), focused = document.activeElement;
  if (!part || drawn[id] === html) return;
  const hadFocus = part.contains(focused), key = (each) => each.id || each.dataset.do || each.dataset.menu;
  part.innerHTML = drawn[id] = html;
  if (!hadFocus) return;
  const same = [...part.querySelectorAll("button, input")].find((each) => key(each) && key(each) === key(focused));
  (same ?? part).focus({ preventScroll: true });
}

// Shows these parts in place of the live ones, until it is called again. A part that is null is left as it is.
export function cover(parts) {
  covering = parts;
  for (const [id, html] of Object.entries({ ...live, ...covering })) if (html !== null) fill(id, html);
}

// A seat may have been scrolled away from what has just happened.
const showNewest = () => $("actions") && scrollTo(0, 0);

function nudge() {
  const now = [...document.querySelectorAll("[data-nudge]")].map((each) => each.dataset.nudge);
  if (now.some((each) => !nudges.includes(each))) {
    $("error")?.replaceChildren();
    showNewest();
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([120, 60, 120]);
    if ($("prompt")?.firstElementChild) $("menu")?.close();
  }
  nudges = now;
  document.title = [...now.slice(-1), title].join(" ");
}

function update({ version, parts }) {
  const isNew = String(version) !== body.dataset.version;
  Object.assign(live, parts);
  cover(covering);
  body.dataset.version = version;
  nudge();
  if (isNew && $("menu")?.open) openMenu(menuQuery, false);
}

// Listening. Each call of hangUp ends the round before it, so that a late answer changes nothing.

let stream, timer, round = 0;

function hangUp() {
  stream?.close();
  clearTimeout(timer);
  return ++round;
}

function heard(by) {
  $("offline").hidden = true;
  body.dataset.link = by;
}

function listen() {
  hangUp();
  if (document.hidden) return; // a browser has only six connections to one host
  const alive = () => {
    heard("stream");
    clearTimeout(timer);
    timer = setTimeout(listen, SILENCE);
  };
  stream = new EventSource(address("/api/stream", "page=1"));
  stream.onmessage = (event) => (alive(), update(JSON.parse(event.data)));
  stream.addEventListener("ping", alive);
  stream.onerror = () => poll(1);
  timer = setTimeout(poll, FIRST_EVENT, POLLS); // a tunnel may be holding the stream back
}

async function poll(times) {
  const mine = hangUp();
  let next = listen;
  try {
    const reply = await request("/api/view", `page=1&after=${body.dataset.version}`);
    const news = reply.status === 200 && (await reply.json());
    if (mine !== round) return;
    if (!reply.ok) throw reply;
    heard("polling");
    if (news) update(news);
    if (times > 1) next = () => poll(times - 1);
  } catch {
    if (mine !== round) return;
    $("offline").hidden = false;
  }
  timer = setTimeout(next, PAUSE);
}

document.addEventListener("visibilitychange", listen);
addEventListener("pageshow", (event) => event.persisted && listen());
addEventListener("online", listen);
addEventListener("offline", () => poll(1));

// Sending. A request keeps its id and nonce until it is answered, even across a reload, so it plays once.
// It says which turn it was made in and how long it has waited, so that the server can refuse one that comes late.

async function deliver(path, json, { turn, time }) {
  for (;;) {
    try {
      const reply = await request(path, "", { ...json, turn, waited: (Date.now() - time) / 1000 });
      const answer = { ok: reply.ok, ...(await reply.json().catch(lost(reply))) };
      $("error").textContent = answer.error ?? "";
      if (reply.status !== 429 && reply.status < 502) return answer;
    } catch {
      $("offline").hidden = false;
    }
    await sleep(PAUSE);
  }
}

// An answer that was cut off is asked for again. One that never was JSON is final.
const lost = (reply) => (error) => {
  if (error.name !== "SyntaxError") throw error;
  return { error: reply.ok ? "" : reply.statusText };
};

const thisMoment = () => ({ turn: document.querySelector("[data-turn]").dataset.turn, time: Date.now() });

async function send(path, json, tapped = thisMoment()) {
  if (body.classList.contains("busy")) return;
  body.classList.add("busy");
  $("menu")?.close();
  $("error").textContent = "";
  let answer;
  for (;;) {
    sessionStorage.setItem(seat, JSON.stringify([path, json, tapped]));
    answer = await deliver(path, json, tapped);
    sessionStorage.removeItem(seat);
    if (!answer.wanted) break;
    const misread = answer.wanted.error ? json.thrown.pop() : [];
    const faces = await askDice(answer.wanted, misread);
    if (faces === undefined) break;
    json.thrown.push(faces);
    tapped = thisMoment();
  }
  body.classList.remove("busy");
  const spans = (line) => [...line.map(([textContent, className]) => element("span", { textContent, className })), "\n"];
  // A seat reads what it played in the newest panel, which holds the damage back while a spend is offered.
  const isInPanel = answer.action && $("actions");
  $("output").replaceChildren(...((!isInPanel && answer.lines) || []).flatMap(spans));
  if (isInPanel) showNewest();
  return answer.ok;
}

export function play(command, lines = false) {
  const thrown = document.querySelector("[data-real-dice=yes]") ? [] : undefined;
  return send("/api/do", { id: hex(), nonce: hex(), command, lines, thrown });
}

// The faces, or null to let the server roll, or undefined to give up.
function askDice({ text, error, sides, lowest }, begun) {
  const keypad = $("keypad"), thrown = $("thrown");
  const key = (_, place) => {
    const face = lowest + place, onclick = () => (thrown.value = `${thrown.value} ${face}`.trim());
    return element("button", { type: "button", textContent: face, onclick });
  };
  $("wanted").textContent = text;
  $("misread").textContent = error ?? "";
  $("faces").replaceChildren(...Array.from({ length: sides > MOST_KEYS ? 0 : sides }, key));
  thrown.value = (begun ?? []).join(" ");
  keypad.returnValue = "";
  keypad.showModal();
  return new Promise((answer) => {
    keypad.onclose = () => answer({ thrown: thrown.value.match(/-?\d+/g)?.map(Number), engine: null }[keypad.returnValue]);
  });
}

// Menus

let menuQuery;

async function openMenu(query, isAsked = true) {
  const menu = $("menu");
  menuQuery = query;
  try {
    const reply = await request("/page/menu", query);
    const html = reply.ok ? await reply.text() : null, error = reply.ok ? "" : (await reply.json()).error;
    if (query !== menuQuery || !(isAsked || menu.open)) return;
    $("error").textContent = error;
    if (error) return menu.close();
    fill("choices", html);
    if (menu.open) return;
    menu.showModal();
    menu.scrollTop = 0;
  } catch {
    $("offline").hidden = false;
  }
}

export function squareAt(svg, { clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
  return [Math.floor(x), Math.floor(y)];
}

let lastTap = {};

addEventListener("click", (event) => {
  const { target, timeStamp } = event, map = target.closest("[data-pick]");
  if (target === $("menu") && event.offsetY < -target.clientTop) return target.close();
  if (map) return openMenu(`${map.dataset.pick}&square=${squareAt(map.firstElementChild, event)}`);
  const { do: command, menu, decline, lines } = target.closest("button")?.dataset ?? {};
  if (menu) return openMenu(menu);
  // The second tap of a pair may land on whatever the first one brought up.
  const isEcho = event.detail > 1 || (event.detail && command === lastTap.command && timeStamp - lastTap.timeStamp < DOUBLE_TAP);
  if (isEcho || !(command || decline)) return;
  lastTap = { command, timeStamp };
  if (command) play(command, lines !== undefined);
  else send("/api/decline", { action: Number(decline) });
});

addEventListener("submit", async (event) => {
  const form = event.target, fields = new FormData(form), { do: command, menu, lines } = form.dataset;
  if (form.method === "dialog") return;
  event.preventDefault();
  if (menu) return openMenu(`${menu}&${new URLSearchParams(fields)}`);
  const typed = () => [command, ...new FormData(form).values()].join(" ").trim(), line = typed();
  if ((await play(line, lines !== undefined)) && typed() === line) form.reset();
});

nudge();
listen();
const unanswered = JSON.parse(sessionStorage.getItem(seat));
if (unanswered) send(...unanswered);
