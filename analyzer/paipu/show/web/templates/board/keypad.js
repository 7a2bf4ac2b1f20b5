// The keypad. Cards are tapped first, and then the seat that they belong to. It knows no rules.
const keypad = (() => {
  const PIPS = { S: "♠", H: "♥", C: "♣", D: "♦" };
  const RANK_KEYS = { 0: "T", y: "SB", z: "HR" };
  const NO_CARDS = ["bid", "double", "leads"];
  // `offer` is what the server says may be entered, and `giver` the seat that a card is on its way from.
  let offer = null, onEntry, draftKey, cards = [], suit = "", seat = 0, isSeatChosen = false, giver = null, value = null;

  const deed = () => byId("deed").value;
  const isJoker = (name) => name === "SB" || name === "HR";
  const faceOf = (rank) => ({ T: "10", SB: WORDS.small_joker, HR: WORDS.big_joker })[rank] ?? rank;

  function change(newCards) {
    cards = newCards;
    draft.set(draftKey, cards.length ? cards : null);
    draw();
  }

  function add(name) {
    const suited = name.length === 1 && name !== "?" ? suit + name : name;
    suit = "";
    change([...cards, suited]);
  }

  // A play with no seat is by whoever is on turn once the plays before it have been taken.
  async function enter(bySeat) {
    const isGift = ["tribute", "return"].includes(deed());
    if (isGift && giver === null) {
      giver = bySeat;
      return draw();
    }
    const tap = { deed: deed(), seat: giver ?? bySeat, to: isGift ? bySeat : null, cards: cards.join(" "), value: deed() === "bid" ? value : null };
    const [sent, key] = [cards, draftKey];
    [giver, isSeatChosen] = [null, false];
    // The keys are free at once for the next play. If this one is refused, its cards come back.
    change([]);
    try {
      await onEntry(tap);
    } catch (error) {
      if (key === draftKey) change([...sent, ...cards]);
      throw error;
    }
  }

  function keys() {
    if (deed() === "bid") {
      return offer.bids.map((bid) => {
        const press = () => {
          value = bid;
          return offer.only === null ? draw() : enter(offer.only);
        };
        return pressable(bid ? String(bid) : WORDS.no_bid, press, `wide${bid === value && offer.only === null ? " on" : ""}`);
      });
    }
    if (NO_CARDS.includes(deed())) return [];
    const ranks = offer.ranks.map((rank) => Object.assign(pressable(faceOf(rank), () => add(rank), isJoker(rank) ? "small" : ""), { value: rank }));
    const wild = offer.wild ? [Object.assign(pressable(WORDS.wild, () => add(offer.wild), "small wild"), { value: offer.wild })] : [];
    const suits = offer.wild && offer.only === null ? Object.entries(PIPS) : [];
    const forgotten = offer.only === null ? [Object.assign(pressable("?", () => add("?")), { title: WORDS.forgotten })] : [];
    return [...ranks, ...wild, ...forgotten, ...suits.map(([letter, pip]) => pressable(`${pip}\ufe0e`, () => {
      suit = suit === letter ? "" : letter;
      draw();
    }, `${letter === suit ? "on" : ""} ${"HD".includes(letter) ? "red" : ""}`))];
  }

  function seats() {
    if (deed() === "kitty") return [pressable(WORDS.done, () => enter(0), "b-main")];
    if (offer.only === null) return offer.players.map((name, at) => pressable(name, () => enter(at), at === seat ? "b-main" : ""));
    const isPass = !cards.length && offer.mayPass;
    const go = pressable(isPass ? WORDS.pass : WORDS.play_cards, () => enter(offer.only), "b-main");
    return deed() === "bid" ? [] : [Object.assign(go, { disabled: !cards.length && !isPass })];
  }

  // The keys are drawn anew, so the one that had the focus is found again by its place.
  function redraw(box, children) {
    const focused = [...box.children].indexOf(document.activeElement);
    box.replaceChildren(...children);
    box.children[focused]?.focus({ preventScroll: true });
  }

  function draw() {
    byId("keypad").hidden = !offer;
    if (!offer) return;
    byId("chosen").replaceChildren(...cards.map((name) => viewer.card(name)));
    const prompt = giver !== null ? WORDS.to_whom : offer.only === null ? WORDS[`prompt.${deed()}`] : WORDS.your_move;
    byId("prompt").textContent = cards.length && giver === null ? cards.length : prompt;
    byId("erase").disabled = !cards.length;
    redraw(byId("keys"), keys());
    redraw(byId("who"), seats());
  }

  byId("deed").onchange = ({ target }) => {
    giver = null;
    target.blur();
    draw();
  };
  byId("erase").onclick = () => change(cards.slice(0, -1));
  // A card of a hand can be tapped on the table too.
  byId("viewer").addEventListener("click", ({ target }) => {
    const name = target.closest(".v-place > .v-cards [data-card]")?.dataset.card;
    if (offer && name) change([...cards, name]);
  });
  document.addEventListener("keydown", (event) => {
    if (!offer || byId("table").hidden || event.target.matches("textarea, select") || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase(), rank = RANK_KEYS[key] ?? key.toUpperCase();
    const isOnAButton = event.target.matches(":focus-visible:is(button, a, summary)") && !event.target.closest("#keys");
    if (deed() === "bid" && offer.bids.includes(Number(key))) byId("keys").children[offer.bids.indexOf(Number(key))].click();
    else if (offer.ranks.includes(rank) || (key === "?" && offer.only === null)) add(rank);
    else if (key === "w" && offer.wild) add(offer.wild);
    else if (offer.wild && rank in PIPS) suit = rank;
    else if (key === "backspace") change(cards.slice(0, -1));
    else if (key === "]" || key === "[") [seat, isSeatChosen] = [(seat + (key === "]" ? 1 : offer.players.length - 1)) % offer.players.length, true];
    else if (key === "enter" && !isOnAButton) enter(offer.only ?? (isSeatChosen || deed() !== "play" ? seat : null));
    else return;
    // Enter must now play these cards, and not press the button that was last tapped.
    if (key !== "enter") document.activeElement.blur();
    event.preventDefault();
    draw();
  });

  return {
    // `key` names the draft. `handle` is given each entry, and may refuse it.
    show(newOffer, key, handle) {
      [offer, onEntry, draftKey, giver] = [newOffer, handle, `cards/${key}`, null];
      seat = isSeatChosen && seat < offer.players.length ? seat : offer.turn;
      value ??= 0;
      cards = draft.get(draftKey) ?? [];
      byId("deed").replaceChildren(...offer.deeds.map((name) => new Option(WORDS[`deeds.${name}`], name, false, name === offer.deed)));
      byId("deed").hidden = offer.deeds.length < 2;
      draw();
    },
    hide() {
      offer = null;
      draw();
    },
  };
})();
