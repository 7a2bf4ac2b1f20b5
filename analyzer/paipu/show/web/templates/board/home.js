// The first screen, and the way from an address to its screen.
(() => {
  const LARGEST_UPLOAD = Number(byId("file").dataset.largest);
  const start = byId("start").elements, filters = byId("filters");
  let page = 0, browsing;

  function opened({ id, problems, taken }) {
    showFaults(byId("problems"), problems ?? []);
    if (id) location.hash = `hand/${id}`;
    if (!taken) return;
    tell(taken);
    filters.elements.source.value = "store";
    browse(0);
  }

  async function upload(file) {
    if (file.size > LARGEST_UPLOAD) throw new Refusal(byId("file").dataset.tooLarge);
    opened(await ask("take", file, { query: `&name=${encodeURIComponent(file.name)}` }));
  }

  async function browse(newPage) {
    browsing?.abort();
    browsing = new AbortController();
    page = newPage;
    const chosen = Object.fromEntries(new FormData(filters));
    const { count, hasMore, rows } = await ask("browse", { filters: { ...chosen, page } }, { signal: browsing.signal });
    byId("count").textContent = count;
    byId("earlier").hidden = !page;
    byId("later").hidden = !hasMore;
    byId("browse").querySelector("ul").replaceChildren(...rows.map(({ match, hand, title, about, isFaulty }) => {
      const row = pressable("", async () => opened(await ask("open", { source: chosen.source, match, hand })));
      row.append(element("span", "", title, ...(isFaulty ? [element("em", "", WORDS.violation_found)] : [])), element("small", "", about));
      return element("li", "", row);
    }));
  }

  function listOwn({ studies, hasSources }) {
    byId("own").hidden = !studies.length;
    byId("own").querySelector("ul").replaceChildren(...studies.map(([id, title, changed]) => {
      const link = linkTo(`hand/${id}`, element("span", "", title));
      link.append(element("small", "", new Date(1000 * changed).toLocaleString(document.documentElement.lang)));
      const remove = pressable("×", async () => confirm(WORDS.sure) && listOwn(await ask("remove", { id })), "b-remove");
      remove.ariaLabel = remove.title = WORDS.remove;
      return element("li", "", link, remove);
    }));
    if (!hasSources) filters.elements.source.querySelector("[value=sources]")?.remove();
  }

  function showSettings() {
    document.querySelectorAll("[data-for]").forEach((label) => (label.hidden = label.dataset.for !== start.game.value));
  }

  async function route() {
    const [screen, ...place] = location.hash.slice(1).split("/");
    studyScreen.leave();
    keypad.hide();
    byId("table").hidden = true;
    byId("home").hidden = screen === "hand" || screen === "quiz";
    if (screen === "quiz") return openQuiz(...place);
    if (screen === "hand") {
      return studyScreen.open(...place).catch((error) => {
        byId("home").hidden = error.name === "AbortError" || !byId("table").hidden;
        throw error;
      });
    }
    listOwn(await ask("home", {}));
    browse(page);
  }

  byId("start").onsubmit = async (event) => {
    event.preventDefault();
    const fields = { kind: event.submitter.value, game: start.game.value, level: start.level.value, seats: Number(start.seats.value) };
    tell(fields.kind === "game" ? WORDS.dealing : "");
    opened(await ask("new", fields));
    tell("");
  };
  start.game.onchange = showSettings;
  byId("pasted").value = draft.get("pasted") ?? "";
  byId("pasted").oninput = ({ target }) => draft.set("pasted", target.value.slice(0, 100_000) || null);
  byId("paste").onclick = async () => {
    const answer = await ask("paste", { text: byId("pasted").value });
    if (!answer.problems?.length) draft.set("pasted", (byId("pasted").value = "") || null);
    opened(answer);
  };
  byId("choose").onclick = () => byId("file").click();
  byId("file").onchange = ({ target }) => target.files[0] && upload(target.files[0]).finally(() => (target.value = ""));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const [file] = event.dataTransfer.files;
    if (!file) return;
    event.preventDefault();
    location.hash = "";
    upload(file);
  });
  filters.oninput = () => browse(0);
  filters.onsubmit = (event) => event.preventDefault();
  byId("earlier").onclick = () => browse(page - 1);
  byId("later").onclick = () => browse(page + 1);
  addEventListener("click", () => tell(""), { capture: true });
  addEventListener("hashchange", route);
  showSettings();
  route();
})();
