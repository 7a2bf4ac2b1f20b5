// Draws frames that Python worked out. It knows no rules, and puts users' text only into text nodes.
"use strict";
const viewer = (() => {
  const root = document.getElementById("viewer");
  const dialog = root.closest("dialog");
  const words = root.dataset;
  // On the board, the hand comes from the server, and the address and the letter keys are the board's.
  const isLive = "live" in root.dataset;
  const matches = JSON.parse(document.getElementById("matches").textContent);
  const part = (name) => root.querySelector(`.v-${name}`);
  const button = (command) => root.querySelector(`[data-do=${command}]`);
  const slider = root.querySelector(".v-timeline input");
  const PIPS = { S: "♠", H: "♥", C: "♣", D: "♦" };
  const COLOURS = ["#56b4e9", "#e69f00", "#3cc9a0", "#cc79a7", "#f0e442", "#e8e8e8"];
  const DASHES = ["", "6 3", "2 3", "8 3 2 3", "12 3", "1 5"];
  const AUTOPLAY_MS = 800;
  const SWIPE_PX = 40;
  const LEAST_ZOOM = 0.51, ZOOM_STEP = 0.05;
  // Where a packed frame has its step, its seat and its marks.
  const STEP = 1, ACTOR = 2, MARKS = 12;
  const GRADE_SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
  let match, hand, frames, index, seat = null, timer = null, zoom = 1;
  // The frame of the mistake whose better line is shown in place of what was played, and that line or the hand.
  let branch = null, story;

  function element(tag, className, ...children) {
    const made = document.createElement(tag);
    made.className = className;
    made.append(...children);
    return made;
  }

  function shape(tag, attributes, ...children) {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, value));
    made.append(...children);
    return made;
  }

  const names = (text) => (text ? text.split(" ") : []);
  const isJoker = (name) => name === "SB" || name === "HR";
  const rankOf = (name) => (isJoker(name) ? name : name.slice(-1));
  const spelt = (rank) => (rank === "T" ? "10" : rank);

  // ---- Frames

  // Hindsight sees all the cards, and the coach sees those of the seat that acts.
  const isSeen = (mark, actor) => seat === null || (mark !== "hindsight" && (mark !== "mistake" || actor === seat));

  const readable = (remarks) => remarks
    .map(([kind, full, owner, open]) => [kind, seat === null || owner === seat ? full : open])
    .filter(([, said]) => said);

  function unpack(packed) {
    let held = match.players.map(() => []), doubts = [];
    return packed.map((row) => {
      const [type, step, actor, text, label, trick, counts, inFront, top, talon, changed, cards] = row;
      const [marks, expectation, standsFor, remarks, publicText, blameless, setAside, newDoubts] = row.slice(MARKS);
      held = held.map((before, at) => (at in changed ? names(changed[at]) : before));
      doubts = newDoubts?.now ?? doubts;
      const hidden = seat !== null && actor !== seat && publicText;
      return {
        type, step, actor, label, trick, counts, inFront, top, talon, blameless, setAside,
        text: hidden ? publicText : text,
        cards: hidden ? [] : names(cards),
        standsFor: standsFor || [],
        marks: (marks || []).filter((mark) => isSeen(mark, actor)),
        expectation: isSeen("mistake", actor) && expectation,
        held: held.map((known, at) => (seat === null || at === seat ? known : [])),
        remarks: readable(remarks || []),
        doubts: readable(doubts),
      };
    });
  }

  // ---- The table

  function card(name, standsFor) {
    if (name === "?") return element("span", "v-card back uncounted");
    const red = "HD".includes(name[0]) ? " red" : "";
    const wild = hand.wilds.includes(name) ? " wild" : "";
    const pip = name.length > 1 ? PIPS[name[0]] + "\ufe0e" : "";
    const made = isJoker(name)
      ? element("span", `v-card joker${red}${wild}`, element("b", "", [...(red ? words.bigJoker : words.smallJoker)].join("\n")), element("i", "", red ? "★" : "☆"))
      : element("span", `v-card${red}${wild}`, element("b", "", spelt(rankOf(name))), element("u", "", pip), element("i", "", pip));
    if (standsFor) made.append(element("em", "", `=${spelt(standsFor)}`));
    made.dataset.card = made.title = name;
    return made;
  }

  const backs = (count) => Array.from({ length: Math.max(count, 0) }, () => element("span", "v-card back"));

  function playOf(shown, isToBeat) {
    const faces = shown.cards.map((name, n) => card(name, shown.standsFor[n]));
    const drawn = shown.type === "draw" && !faces.length ? backs(1) : [];
    const play = element("div", "v-play", element("div", "v-cards", ...faces, ...drawn), element("span", "v-label", shown.label));
    play.classList.add(...shown.marks.filter((mark) => mark !== "violation" || !shown.blameless));
    play.classList.toggle("beaten", Boolean(shown.trick && faces.length && !isToBeat));
    play.classList.toggle("set-aside", Boolean(shown.setAside));
    return play;
  }

  function seatAt(at, frame) {
    const role = index >= hand.rolesFrom ? hand.roles[at] : "";
    const [name, place] = match.plates[at];
    const facts = [place, role].filter(Boolean).map((fact) => element("small", "", fact));
    const plate = element("div", "v-plate", element("b", "", name), element("span", "v-facts", ...facts),
      element("span", "v-count", frame.counts[at] ?? "?"));
    const known = frame.held[at];
    const unseen = frame.counts[at] !== null ? backs(frame.counts[at] - known.length) : [element("span", "v-card back uncounted")];
    const cards = element("div", "v-cards", ...known.map((face) => card(face)), ...unseen);
    const plays = frame.inFront.filter((shown) => frames[shown].actor === at).map((shown) => playOf(frames[shown], shown === frame.top));
    const made = element("div", `v-place${frame.actor === at ? " acting" : ""}`, plate, cards, element("div", "v-front", ...plays));
    made.dataset.seat = at;
    return made;
  }

  function drawTable(frame) {
    const count = match.players.length;
    const around = match.players.map((_, step) => seatAt(((seat ?? 0) + step) % count, frame));
    part("near").replaceChildren(around.shift());
    part("right").replaceChildren(...(count > 2 ? [around.shift()] : []));
    part("left").replaceChildren(...(count > 2 ? [around.pop()] : []));
    part("far").replaceChildren(...around.reverse());
    const centre = story.title ? [element("p", "", story.title)] : [];
    if (hand.kittySize) {
      const taken = frames.slice(0, index + 1).find((earlier) => earlier.type === "kitty");
      const faces = taken?.cards ?? (seat === null ? hand.kitty : []);
      centre.push(element("div", "v-cards", ...faces.map((name) => card(name)), ...backs(hand.kittySize - faces.length)), element("p", "", words.kitty));
    }
    if (frame.talon !== null) {
      centre.push(element("div", "v-cards", ...backs(Math.min(frame.talon, 3))), element("p", "", `${words.talon} ${frame.talon}`));
    }
    part("centre").replaceChildren(...centre);
  }

  // The table gets the room that the words and the buttons leave. Stepping never enlarges its cards, or they would jump about.
  function fitTable() {
    const table = part("table");
    const overflows = () => table.scrollHeight > table.clientHeight || table.scrollWidth > table.clientWidth;
    table.style.setProperty("--zoom", zoom);
    while (overflows() && zoom > LEAST_ZOOM) table.style.setProperty("--zoom", (zoom -= ZOOM_STEP));
  }

  // ---- Beside the table

  function drawEvidence() {
    part("verdict").textContent = hand.verdict.text;
    part("verdict").classList.toggle("faulty", hand.verdict.violations > 0);
    part("previous").textContent = hand.previousOrder;
    part("review").replaceChildren(...readable(hand.review).map(([kind, text]) => element("li", kind, text)));
    part("extent").textContent = hand.verdict.extent;
    part("source").textContent = match.source;
  }

  function drawSays(frame) {
    const isViolation = ([kind]) => Number(kind === "violation");
    const remarks = [...frame.remarks].sort((first, second) => isViolation(second) - isViolation(first))
      .map(([kind, text]) => element("p", `v-remark ${kind}`, text));
    const doubts = frame.doubts.length ? [element("p", "v-doubts", ...frame.doubts.map(([, text]) => element("span", "", text)))] : [];
    const outcome = index === frames.length - 1 && story.outcome ? [element("p", "v-outcome", story.outcome)] : [];
    part("says").replaceChildren(element("p", "v-text", frame.step ? `${frame.step}. ${frame.text}` : frame.text), ...remarks, ...outcome, ...doubts);
    part("says").scrollTop = 0;
    button("line").disabled = branch === null && !frame.marks.includes("hindsight");
    button("line").textContent = branch === null ? words.showLine : words.leaveLine;
  }

  function drawCounter(frame) {
    const played = frames.slice(0, index + 1).flatMap((earlier) => (earlier.trick ? earlier.cards : []));
    const seen = [...played, ...(seat === null ? [] : frame.held[seat])].map(rankOf);
    const cells = hand.pack.map(([rank, all]) => {
      const left = Math.max(all - seen.filter((other) => other === rank).length, 0);
      const made = element("span", left ? "" : "none", element("small", "", { HR: "★", SB: "☆" }[rank] ?? spelt(rank)), String(left));
      made.dataset.rank = rank;
      return made;
    });
    const title = seat === null ? words.unplayed : words.counter;
    part("counter").replaceChildren(element("p", "", hand.packIsExact ? title : words.atMost.replace("{}", title)), element("div", "", ...cells));
  }

  function listMoves() {
    const signs = (frame) => {
      const grade = frame.expectation?.[0];
      const marks = frame.marks.filter((mark) => mark !== "mistake").map((mark) => element("i", `v-mark ${mark}`));
      return grade in GRADE_SIGNS ? [...marks, element("i", `v-mark grade ${grade}`, GRADE_SIGNS[grade])] : marks;
    };
    part("moves").replaceChildren(...frames.map((frame, at) => {
      const opens = frame.trick && frame.trick !== frames[at - 1].trick ? " opens" : "";
      const imagined = branch !== null && at >= branch ? " imagined" : "";
      const row = element("li", frame.type + opens + imagined, element("small", "", frame.step ?? ""), element("span", "", frame.text), ...signs(frame));
      row.onclick = () => {
        pick(at);
        bringIntoView();
      };
      return row;
    }));
    part("marks").replaceChildren(...frames.flatMap((frame, at) => signs(frame).filter((sign) => !sign.matches(".inaccuracy")).map((sign) => {
      sign.style.left = `${(100 * at) / Math.max(frames.length - 1, 1)}%`;
      sign.dataset.frame = at;
      sign.onclick = () => pick(at);
      return sign;
    })));
    slider.max = frames.length - 1;
  }

  const keyTo = (line, name) => element("span", "", shape("svg", { viewBox: "0 0 24 4" },
    shape("polyline", { points: "0,2 24,2", stroke: COLOURS[line], "stroke-dasharray": DASHES[line] })), name);

  function drawChart() {
    const { series, ticks } = match.chart ?? { series: [] };
    const values = series.flatMap((line) => line.values).filter((value) => value !== null);
    const hands = (series[0]?.values.length ?? 0) - 1;
    part("chart").hidden = hands < 2 || values.length <= series.length;
    if (part("chart").hidden) return;
    const [low, high] = ticks.length ? [0, ticks.length - 1] : [Math.min(...values), Math.max(...values)];
    const x = (at) => 34 + (280 * at) / hands;
    const y = (value) => 104 - (96 * (value - low)) / (high - low || 1);
    const label = (value) => shape("text", { x: 28, y: y(value) + 3, "text-anchor": "end" }, ticks[value] ?? String(Math.round(value)));
    // A line breaks where a value is not known.
    const lines = series.map(({ values: own }, n) => shape("path", {
      d: own.map((value, at) => (value === null ? "" : `${(own[at - 1] ?? null) === null ? "M" : "L"}${x(at)},${y(value) + n * 0.8}`)).join(""),
      stroke: COLOURS[n], "stroke-dasharray": DASHES[n],
    }));
    const columns = match.hands.map((listed) => {
      const box = { x: x(listed.number - 1), y: 2, width: x(1) - x(0), height: 118, class: listed === hand ? "current" : "", "data-hand": listed.number };
      const column = shape("rect", box, shape("title", {}, listed.name));
      column.onclick = () => {
        open(match, listed, 0);
        bringIntoView();
      };
      return column;
    });
    const numbers = Array.from({ length: hands }, (_, at) => at + 1).filter((n) => n % Math.ceil(hands / 14) === 0)
      .map((n) => shape("text", { x: x(n - 0.5), y: 117, "text-anchor": "middle" }, String(n)));
    const key = series.map(({ name }, n) => keyTo(n, name));
    part("chart").lastElementChild.replaceChildren(
      shape("svg", { viewBox: "0 0 320 122" }, ...columns, label(low), label(high), ...numbers, ...lines), ...key);
  }

  // A line for each graded seat. At each of its choices it goes to the best move's value, and drops by the loss.
  function drawOutlook() {
    const played = unpack(hand.frames);
    const choices = played.flatMap((frame, at) => (frame.expectation ? [[at, frame.actor, ...frame.expectation]] : []));
    part("outlook").hidden = !choices.length;
    if (!choices.length) return;
    const reach = Math.ceil(Math.max(1, ...choices.flatMap(([, , , best, made]) => [Math.abs(best), Math.abs(made)])));
    const x = (at) => 28 + (284 * at) / (played.length - 1);
    const y = (value) => 52 - (44 * value) / reach;
    const seats = [...new Set(choices.map(([, actor]) => actor))].sort();
    const lines = seats.map((one) => shape("polyline", {
      points: choices.filter(([, actor]) => actor === one).map(([at, , , best, made]) => `${x(at)},${y(best)} ${x(at)},${y(made)}`).join(" "),
      stroke: COLOURS[one], "stroke-dasharray": DASHES[one],
    }));
    const faults = choices.filter(([, , grade]) => grade in GRADE_SIGNS)
      .map(([at, , grade, , made]) => shape("circle", { cx: x(at), cy: y(made), r: grade === "inaccuracy" ? 2 : 3.5, class: grade }));
    const labels = [reach, 0, -reach].map((value) => shape("text", { x: 23, y: y(value) + 3, "text-anchor": "end" }, value > 0 ? `+${value}` : String(value)));
    const columns = played.map((frame, at) => {
      const column = shape("rect", { x: x(at - 0.5), y: 2, width: x(1) - x(0), height: 100, "data-frame": at });
      column.onclick = () => open(match, hand, at);
      return column;
    });
    const key = seats.map((one) => keyTo(one, match.players[one]));
    part("outlook").firstElementChild.textContent = hand.graph;
    part("outlook").lastElementChild.replaceChildren(shape("svg", { viewBox: "0 0 320 104", role: "img", "aria-label": hand.graph },
      ...columns, shape("line", { x1: x(0), x2: x(played.length - 1), y1: y(0), y2: y(0) }), ...labels, ...lines, ...faults), ...key);
  }

  function fill(select, labels, chosen) {
    select.replaceChildren(...labels.map((label) => new Option(label)));
    select.selectedIndex = chosen;
  }

  // ---- Moving about

  function open(newMatch, newHand, at, newBranch = null, isQuiet = false) {
    if (newMatch !== match) seat = newMatch.seat ?? (seat < newMatch.players.length ? seat : null);
    [match, hand] = [newMatch, newHand];
    branch = seat === null && hand.lines[newBranch] ? newBranch : null;
    story = hand.lines[branch] ?? hand;
    frames = unpack([...hand.frames.slice(0, branch ?? 0), ...story.frames]);
    root.classList.toggle("in-line", branch !== null);
    fill(part("match"), matches.map((listed) => listed.name), matches.indexOf(match));
    fill(part("hand"), match.hands.map((listed) => listed.name), match.hands.indexOf(hand));
    fill(part("seat"), [words.allCards, ...match.players], (seat ?? -1) + 1);
    part("seat").disabled = match.seat !== null;
    part("about").textContent = match.about;
    root.dataset.seats = match.players.length;
    root.classList.toggle("few-cards", frames[0].counts.every((count) => count < 12));
    for (const mark of ["bomb", "tribute", "violation", "mistake", "hindsight"]) button(mark).disabled = !marked(mark).length;
    button("mistake").hidden = part("review-keys").hidden = !match.hands.some((listed) => listed.review.length);
    button("line").hidden = button("hindsight").hidden = button("hindsight").disabled;
    zoom = isQuiet ? zoom : 1;
    drawEvidence();
    listMoves();
    drawOutlook();
    drawChart();
    show(at, isQuiet);
  }

  function show(at, isQuiet = false) {
    if (branch !== null && at < branch) return open(match, hand, at);
    root.classList.remove("lost");
    index = Math.max(0, Math.min(at, frames.length - 1));
    const frame = frames[index];
    drawTable(frame);
    drawSays(frame);
    fitTable();
    drawCounter(frame);
    slider.value = index;
    part("outlook").querySelectorAll("rect").forEach((column, at) => column.classList.toggle("current", at === (branch ?? index)));
    const list = part("moves");
    [...list.children].forEach((row, n) => {
      row.classList.toggle("current", n === index);
      row.hidden = seat !== null && n > index;
    });
    // In seat view, the mark of a later bomb would reveal that someone holds one.
    for (const sign of part("marks").children) sign.hidden = seat !== null && sign.dataset.frame > index;
    list.scrollTop = list.children[index].offsetTop - list.clientHeight / 2;
    if (!isLive) history.replaceState(null, "", `#${address()}`);
    else if (!isQuiet) root.dispatchEvent(new Event("frame"));
  }

  // What the log does not list has no step, so it is addressed as so many frames after the last that has.
  function address() {
    const listed = Math.max(frames.slice(0, index + 1).findLastIndex((frame) => frame.step), 0);
    const place = new URLSearchParams({ match: match.id, hand: hand.number, step: frames[listed].step ?? 0 });
    if (index > listed) place.set("after", index - listed);
    if (branch !== null) place.set("line", branch - listed);
    if (seat !== null) place.set("seat", seat);
    return place;
  }

  function follow(link) {
    const place = new URLSearchParams(link.slice(1));
    const wanted = matches.find((listed) => listed.id === place.get("match"));
    const wantedHand = wanted?.hands.find((listed) => !place.has("hand") || listed.number === Number(place.get("hand")));
    if (!wantedHand) return false;
    const step = place.get("step");
    const at = step === "end" ? Infinity : Number(step) === 0 ? 0 : wantedHand.frames.findIndex((row) => row[STEP] === Number(step));
    if (at < 0) return false;
    seat = wanted.seat ?? (wanted.players[place.get("seat")] && /^\d$/.test(place.get("seat")) ? Number(place.get("seat")) : null);
    if (dialog && !dialog.open) dialog.showModal();
    open(wanted, wantedHand, at + (parseInt(place.get("after")) || 0), at + parseInt(place.get("line")));
    return true;
  }

  // A link to what is not here shows no table, as any other hand could be taken for the one meant.
  function arrive() {
    const link = location.hash;
    if (follow(link)) return;
    if (new URLSearchParams(link.slice(1)).has("match")) {
      autoplay(false);
      root.classList.add("lost");
      if (dialog && !dialog.open) dialog.showModal();
    } else if (!dialog && !follow(words.start)) root.classList.add("lost");
  }

  // On a phone, the buttons and the moves lie below the table.
  const bringIntoView = () => part("bar").scrollIntoView({ block: "nearest" });

  function pick(at) {
    autoplay(false);
    show(at);
  }

  function autoplay(on) {
    clearInterval(timer);
    timer = on ? setInterval(() => (index < frames.length - 1 ? show(index + 1) : autoplay(false)), AUTOPLAY_MS) : null;
    button("autoplay").setAttribute("aria-pressed", on);
  }

  const trickStarts = () => frames.flatMap((frame, at) => (frame.trick && !frames.slice(0, at).some((earlier) => earlier.trick === frame.trick) ? [at] : []));
  const marked = (mark) => match.hands.flatMap((listed) => listed.frames.flatMap((row, at) => (row[MARKS]?.includes(mark) && isSeen(mark, row[ACTOR]) ? [[listed, at]] : [])));

  function jump(...marks) {
    const places = marks.flatMap(marked).sort(([first, here], [second, there]) => first.number - second.number || here - there);
    const next = places.find(([listed, at]) => listed.number > hand.number || (listed === hand && at > (branch ?? index))) ?? places[0];
    if (next) open(match, ...next);
    bringIntoView();
  }

  function turnPage(by) {
    const other = match.hands[match.hands.indexOf(hand) + by];
    if (other) open(match, other, 0);
  }

  function close() {
    dialog.close();
    history.replaceState(null, "", "#closed");
  }

  async function copyLink() {
    const link = button("link");
    const label = (link.dataset.label ??= link.textContent);
    try {
      await navigator.clipboard.writeText(location.href);
      link.textContent = words.copied;
      setTimeout(() => (link.textContent = label), 1500);
    } catch {
      prompt(label, location.href);
    }
  }

  const COMMANDS = {
    first: () => show(0),
    last: () => show(Infinity),
    previous: () => show(index - 1),
    next: () => show(index + 1),
    previous_trick: () => show(trickStarts().findLast((at) => at < index) ?? 0),
    next_trick: () => show(trickStarts().find((at) => at > index) ?? Infinity),
    previous_hand: () => turnPage(-1),
    next_hand: () => turnPage(1),
    bomb: () => jump("bomb"),
    tribute: () => jump("tribute"),
    violation: () => jump("violation"),
    mistake: () => jump("mistake"),
    hindsight: () => jump("hindsight"),
    any_mistake: () => jump("mistake", "hindsight"),
    line: () => open(match, hand, branch ?? index, branch === null ? index : null),
    link: copyLink,
    found: () => open(matches[0], matches[0].hands[0], 0),
    close,
  };
  const KEYS = {
    Home: "first", End: "last", ArrowLeft: "previous", ArrowRight: "next", ArrowUp: "previous_trick", ArrowDown: "next_trick",
    PageUp: "previous_hand", PageDown: "next_hand", b: "bomb", t: "tribute", v: "violation", x: "any_mistake", l: "line",
    " ": "autoplay",
  };

  function run(command) {
    autoplay(command === "autoplay" && !timer);
    COMMANDS[command]?.();
  }

  root.querySelectorAll("[data-do]").forEach((control) => (control.onclick = () => run(control.dataset.do)));
  document.addEventListener("keydown", (event) => {
    const command = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
    const elsewhere = (dialog && !dialog.open) || root.classList.contains("lost") || event.target.matches("select, textarea");
    if (isLive && (!root.offsetParent || (event.key.length === 1 && command !== "any_mistake"))) return;
    if (!command || !match || elsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    run(command);
  });
  let touchedAt = null;
  part("table").addEventListener("pointerdown", (event) => (touchedAt = event.clientX));
  part("table").addEventListener("pointerup", (event) => {
    const moved = event.clientX - (touchedAt ?? event.clientX);
    if (Math.abs(moved) > SWIPE_PX) run(moved < 0 ? "next" : "previous");
  });
  slider.oninput = () => pick(Number(slider.value));
  part("match").onchange = ({ target }) => open(matches[target.selectedIndex], matches[target.selectedIndex].hands[0], 0);
  part("hand").onchange = ({ target }) => open(match, match.hands[target.selectedIndex], 0);
  part("seat").onchange = ({ target }) => {
    seat = target.selectedIndex ? target.selectedIndex - 1 : null;
    open(match, hand, branch ?? index);
  };
  // Once a choice is made, the arrow keys belong to the replay again.
  part("bar").addEventListener("change", (event) => event.target.blur());
  // The event "close" comes later, when the address may already be that of the next link.
  dialog?.addEventListener("cancel", () => run("close"));
  addEventListener("resize", () => {
    zoom = 1;
    fitTable();
  });
  if (isLive) new ResizeObserver(fitTable).observe(part("table"));
  else {
    addEventListener("hashchange", arrive);
    arrive();
  }

  return {
    element, card,
    get index() { return index; },
    get frames() { return frames; },
    get seat() { return seat; },
    // Shows a match of one hand in place of what was shown. The seat in view stays if it is the same match.
    load(newMatch, at, { isQuiet = false } = {}) {
      if (newMatch.id !== match?.id || match.seat !== null) seat = null;
      matches.splice(0, Infinity, newMatch);
      open(newMatch, newMatch.hands[0], at, null, isQuiet);
    },
  };
})();
