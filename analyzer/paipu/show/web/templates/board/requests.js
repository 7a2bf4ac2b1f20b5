// What the board's screens share: its words, its requests to the server, and its one line for messages.
const WORDS = JSON.parse(document.getElementById("words").textContent);
const byId = (id) => document.getElementById(id);
const { element } = viewer;
const MESSAGE_MS = 6000;
let messageTimer = null;

// An error stays until the next tap, as it may be about something that was not saved.
function tell(text, isError = false) {
  clearTimeout(messageTimer);
  Object.assign(byId("message"), { textContent: text, hidden: !text, className: isError ? "error" : "" });
  if (!isError) messageTimer = setTimeout(() => tell("", true), MESSAGE_MS);
}

class Refusal extends Error {}

async function ask(name, fields, { signal, query = "" } = {}) {
  const body = fields instanceof Blob ? fields : JSON.stringify(fields);
  let response, answer;
  try {
    response = await fetch(`/api/${name}?lang=${document.documentElement.dataset.language}${query}`, { method: "POST", body, signal });
    answer = await response.json();
  } catch (error) {
    throw signal?.aborted ? error : new Refusal(response ? WORDS.server_failed : WORDS.server_stopped);
  }
  if (!response.ok) throw Object.assign(new Refusal(answer.error), { isStale: response.status === 409 });
  return answer;
}

addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Refusal) tell(event.reason.message, true);
  if (event.reason instanceof Refusal || event.reason.name === "AbortError") event.preventDefault();
});

function pressable(label, onPress, className = "") {
  return Object.assign(element("button", className, label), { type: "button", onclick: onPress });
}

const linkTo = (address, label) => Object.assign(element("a", "", label), { href: `#${address}` });
const showFaults = (list, faults) => list.replaceChildren(...faults.map((fault) => element("li", "", fault)));

// What is typed or tapped is kept in the browser until the server has it.
const draft = {
  get: (key) => JSON.parse(localStorage.getItem(key)),
  set: (key, value) => (value === null ? localStorage.removeItem(key) : localStorage.setItem(key, JSON.stringify(value))),
};

function optionList(options, onPress) {
  return element("ol", "b-options", ...options.map((option) => {
    const parts = [element("b", "", option.value), element("span", "", option.text)];
    const row = onPress ? pressable("", () => onPress(option)) : element("div", "");
    row.append(...parts);
    return element("li", "", row);
  }));
}
