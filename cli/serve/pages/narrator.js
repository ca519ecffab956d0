// The Narrator's live page only: completing a command, dragging a token and scrubbing through a fight.
// What only the Narrator's page does: completing a command, dragging a token and scrubbing through a fight.
import { $, cover, play, request, squareAt } from "./table.js";

const TYPING = 80;
const line = $("line"), suggestions = $("suggestions");

// Asks for one thing at a time, and shows an answer only if it is still the one that is wanted.
function latest(path, wanted, show) {
  let isAsking = false;
  return async () => {
    if (isAsking) return;
    isAsking = true;
    for (let asked; wanted() && wanted() !== asked; ) {
      asked = wanted();
      const text = await request(path, asked).then((reply) => reply.ok && reply.text()).catch(() => false);
      if (text !== false && wanted() === asked) show(text);
      await new Promise((wake) => setTimeout(wake, TYPING));
    }
    isAsking = false;
  };
}

const typed = () => line.value && `line=${encodeURIComponent(line.value)}`;
const suggest = latest("/page/suggestions", typed, (html) => (suggestions.innerHTML = html));

function take(suggestion) {
  line.value = suggestion.dataset.fill;
  line.focus();
  line.oninput();
}

line.oninput = () => (suggestions.replaceChildren(), suggest());
line.form.onreset = () => suggestions.replaceChildren();
suggestions.onclick = ({ target }) => target.dataset.fill && take(target);
line.onkeydown = (event) => {
  const first = suggestions.firstElementChild; // after a space, Tab leaves the field as usual
  if (event.key !== "Tab" || event.shiftKey || !first || line.value.endsWith(" ")) return;
  event.preventDefault();
  take(first);
};

$("map").onpointerdown = (down) => {
  const token = down.target.closest("[data-token]");
  if (!token) return;
  const map = $("map"), corner = [token.x.baseVal.value, token.y.baseVal.value];
  const under = (event) => squareAt(map.firstElementChild, event), start = under(down);
  const shift = (event) => under(event).map((each, axis) => each - start[axis]);
  down.preventDefault();
  map.setPointerCapture(down.pointerId);
  token.classList.add("held");
  map.onpointermove = (event) => token.setAttribute("transform", `translate(${shift(event)})`);
  map.onpointerup = map.onpointercancel = (event) => {
    map.onpointermove = map.onpointerup = map.onpointercancel = null;
    token.classList.remove("held");
    token.removeAttribute("transform");
    if (event.type !== "pointerup" || !shift(event).some(Boolean)) return;
    const verb = $("dragging").querySelector(":checked").value;
    play(`${verb} ${token.dataset.token} ${shift(event).map((by, axis) => corner[axis] + by)}`);
  };
};

function stepAsked() {
  const action = $("step")?.dataset.actions.split(",")[$("step").value];
  return action && `action=${action}`;
}

const lookBack = latest("/page/past", stepAsked, (json) => cover({ ...JSON.parse(json), scrub: null }));

$("scrub").oninput = () => (stepAsked() ? lookBack() : cover({}));
$("scrub").onclick = ({ target }) => {
  if (target.id !== "now") return;
  $("step").value = $("step").max;
  cover({});
};
