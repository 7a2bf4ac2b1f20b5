// The screen of one hand: entering it, its notation, the coach's advice, and play against the bots.
const studyScreen = (() => {
  const TYPING_MS = 400, ADVICE_MS = 150;
  const notation = byId("notation").querySelector("textarea");
  const tool = (name) => document.querySelector(`[data-tool=${name}]`);
  // `correcting` is the step that the next entry replaces. `visit` is aborted when the screen is left.
  let study = null, correcting = null, visit, advising, typingTimer, adviceTimer, isGrading = false, keypadShown = "";
  // Changes go to the server one at a time, in the order in which they were made.
  let queue = Promise.resolve();

  const isAtTheEnd = () => viewer.index === viewer.frames.length - 1;
  const isEntered = () => study.kind === "hand";
  const textKey = () => `text/${study.id}`;

  async function change(name, fields, frame = Infinity) {
    const asked = study, { id } = study;
    const sent = queue.then(async () => {
      try {
        // The screen may have been left while this waited.
        const { turn, version } = study?.id === id ? study : asked;
        if (fields.tap) fields.tap.seat ??= turn;
        const answer = await ask(name, { id, version, ...fields });
        tell(answer.message ?? "");
        if (study?.id !== id) return;
        if (name === "write" && draft.get(textKey())?.text === fields.text) draft.set(textKey(), null);
        if (answer.id !== id) location.hash = `hand/${answer.id}`;
        else take(answer, frame);
      } catch (error) {
        if (error.isStale && study?.id === id) take(await ask("study", { id }), Infinity);
        throw error;
      }
    });
    queue = sent.catch(() => {});
    await sent;
  }

  function take(answer, frame) {
    const hasEnded = study?.kind === "game" && answer.kind === "hand";
    study = answer;
    byId("title").textContent = study.title;
    byId("hand").replaceChildren(...Array.from({ length: study.hands }, (_, at) => new Option(at + 1, at + 1, false, at + 1 === study.hand)));
    byId("hand").hidden = study.hands < 2 || !isEntered();
    Object.assign(byId("back"), { href: study.parent ? `#hand/${study.parent}` : "#", textContent: study.parent ? WORDS.back_to_hand : WORDS.home });
    byId("variations").replaceChildren(...study.variations.map(([id, title]) => linkTo(`hand/${id}`, title)));
    if (!draft.get(textKey()) && notation.value !== study.text) {
      notation.value = study.text;
      notation.scrollTop = notation.scrollHeight;
    }
    notation.readOnly = !isEntered();
    showFaults(byId("notation").querySelector("ul"), study.faults);
    viewer.load(study.match, frame);
    if (hasEnded) tell(WORDS.game_over);
    grade();
  }

  // The server works only while it is asked, so a page that has gone costs it nothing.
  async function grade() {
    if (isGrading) return;
    isGrading = true;
    try {
      while (study?.workLeft) {
        byId("thinking").hidden = false;
        const answer = await ask("grade", { id: study.id }, { signal: visit.signal });
        if (answer.id !== study?.id || answer.version !== study.version || answer.hand !== study.hand) {
          if (answer.id === study?.id && answer.version > study.version) await queue.then(refresh);
          continue;
        }
        study = answer;
        viewer.load(study.match, viewer.index, { isQuiet: true });
      }
    } finally {
      isGrading = false;
      byId("thinking").hidden = true;
      if (study?.workLeft && visit.isNew) grade();
      visit.isNew = false;
    }
  }

  async function vary(tap) {
    const line = await ask("vary", { id: study.id, frame: viewer.index, tap });
    location.hash = `hand/${line.id}`;
  }

  function showKeypad() {
    const adds = isAtTheEnd() && !study.isOver, shown = [study.id, study.version, correcting, adds].join();
    if (shown === keypadShown) return;
    keypadShown = shown;
    if (correcting) {
      const { type, actor } = viewer.frames[viewer.index];
      keypad.show({ ...study, turn: actor, deed: type === "pass" ? "play" : type }, study.id, async (tap) => {
        await change("tap", { tap: { ...tap, seat: tap.seat ?? actor, step: correcting } }, viewer.index);
        correcting = null;
        showFrame();
      });
    } else if (adds) {
      const first = study.needsCards ? { deed: "holds", turn: 0 } : {};
      keypad.show({ ...study, ...first }, study.id, (tap) => change("tap", { tap }));
    } else keypad.hide();
  }

  async function advise() {
    advising = new AbortController();
    const { best, likely, why } = await ask("advise", { id: study.id, frame: viewer.index }, { signal: advising.signal });
    const tryOut = best?.mayTry ? ({ cards }) => vary({ deed: "play", cards }) : null;
    const moves = best ? [element("h3", "", best.title), optionList(best.options, tryOut), ...best.doubts.map((doubt) => element("p", "b-note", doubt))] : [element("p", "b-note", why)];
    byId("advice").replaceChildren(...moves, ...(likely ? [element("h3", "", likely.title), likelyTable(likely)] : []));
    byId("advice").classList.remove("stale");
    tool("play_on").disabled = !tryOut;
  }

  function likelyTable({ ranks, seats }) {
    const heading = element("tr", "", ...ranks.map((rank) => element("th", "", { T: "10", SB: "☆", HR: "★" }[rank] ?? rank)));
    const rows = seats.flatMap(([name, means]) => [
      element("tr", "", Object.assign(element("th", "name", name), { colSpan: ranks.length })),
      element("tr", "", ...means.map((mean) => {
        const cell = element("td", "", mean ? mean.toFixed(1).replace(/^0/, "") : "");
        cell.style.setProperty("--share", `${Math.min(mean / 4, 1) * 70}%`);
        return cell;
      })),
    ]);
    return element("table", "b-likely", heading, ...rows);
  }

  function showFrame() {
    if (!study) return;
    const { step } = viewer.frames[viewer.index];
    correcting = correcting === step ? correcting : null;
    history.replaceState(null, "", `#hand/${study.id}${isAtTheEnd() ? "" : `/${viewer.index}`}`);
    draft.set(`frame/${study.id}`, isAtTheEnd() ? null : viewer.index);
    const isGame = study.kind === "game";
    const shown = { undo: true, correct: isEntered(), delete: isEntered(), try: !isGame, play_on: !isGame, quiz: isEntered() };
    const works = { undo: study.mayUndo, correct: step, delete: step, try: viewer.frames[viewer.index].trick, play_on: true, quiz: viewer.index || !isAtTheEnd() };
    for (const name in shown) Object.assign(tool(name), { hidden: !shown[name], disabled: !works[name] });
    tool("correct").setAttribute("aria-pressed", Boolean(correcting));
    showKeypad();
    advising?.abort();
    clearTimeout(adviceTimer);
    // While a puzzle is played, its answer is not shown.
    const isAdvised = !isGame && !study.needsCards && !(study.isPuzzle && !isEntered());
    byId("advice").hidden = !isAdvised;
    byId("advice").classList.add("stale");
    if (isAdvised) adviceTimer = setTimeout(advise, ADVICE_MS);
  }

  async function refresh() {
    const answer = study && (await ask("study", { id: study.id }));
    if (answer && answer.id === study?.id && answer.version > study.version && !draft.get(textKey())) take(answer, Infinity);
  }

  notation.oninput = () => {
    draft.set(textKey(), { text: notation.value, version: study.version });
    clearTimeout(typingTimer);
    typingTimer = setTimeout(() => study && change("write", { text: notation.value }), TYPING_MS);
  };
  tool("undo").onclick = () => change("undo", {});
  tool("delete").onclick = () => change("tap", { tap: { deed: "delete", step: viewer.frames[viewer.index].step } }, viewer.index - 1);
  tool("correct").onclick = () => {
    correcting = correcting ? null : viewer.frames[viewer.index].step;
    showFrame();
    byId("keypad").scrollIntoView({ block: "nearest" });
  };
  tool("try").onclick = async () => {
    const line = await ask("vary", { id: study.id, frame: viewer.index - 1 });
    location.hash = `hand/${line.id}`;
  };
  tool("play_on").onclick = () => vary(null);
  tool("quiz").onclick = () => (location.hash = `quiz/${study.id}/${viewer.seat ?? study.quizSeat}/1`);
  byId("hand").onchange = async ({ target }) => take(await ask("turn_to", { id: study.id, hand: Number(target.value) }), 0);
  byId("keep").onchange = async ({ target }) => {
    const form = target.value;
    target.value = "";
    if (form === "store") return tell((await ask("save", { id: study.id })).message);
    const { name, content } = await ask("export", { id: study.id, form });
    Object.assign(element("a", ""), { href: URL.createObjectURL(new Blob([content])), download: name }).click();
  };
  byId("viewer").addEventListener("frame", showFrame);
  addEventListener("focus", refresh);
  document.addEventListener("keydown", (event) => {
    const isUndo = (event.ctrlKey || event.metaKey) && event.key === "z" && event.target !== notation;
    if (study?.mayUndo && isUndo) change("undo", {});
  });

  return {
    async open(id, frame) {
      visit = Object.assign(new AbortController(), { isNew: isGrading });
      const answer = await ask("study", { id }, { signal: visit.signal });
      const unsent = draft.get(`text/${id}`);
      if (unsent) notation.value = unsent.text;
      byId("table").dataset.screen = "study";
      byId("table").hidden = false;
      take(answer, Number(frame ?? draft.get(`frame/${id}`) ?? Infinity));
      if (unsent) await change("write", unsent);
    },
    leave() {
      visit?.abort();
      advising?.abort();
      [typingTimer, adviceTimer].forEach(clearTimeout);
      if (study && draft.get(textKey())) change("write", { text: notation.value });
      [study, correcting, keypadShown] = [null, null, ""];
    },
  };
})();
