// The quiz on a seat's own mistakes. The server sends the answer only once a move has been made.
async function openQuiz(id, seat, number) {
  const place = { id, seat: Number(seat), number: Number(number) }, address = location.hash;
  tell(WORDS.thinking);
  const question = await ask("quiz", place).catch((error) => {
    location.replace(`#hand/${id}`);
    setTimeout(() => tell(error.message, true), 100);
  });
  if (!question || location.hash !== address) return;
  tell("");
  byId("table").dataset.screen = "quiz";
  byId("table").hidden = false;
  byId("title").textContent = question.title;
  Object.assign(byId("back"), { href: `#hand/${id}`, textContent: WORDS.back_to_hand });
  byId("verdict").replaceChildren();
  viewer.load(question.match, Infinity);
  keypad.show(question, `quiz/${id}/${number}`, async (tap) => {
    const answer = await ask("quiz", { ...place, tap });
    const onward = question.hasNext ? linkTo(`quiz/${id}/${seat}/${place.number + 1}`, WORDS.next_question) : linkTo(`hand/${id}`, WORDS.quiz_done);
    onward.className = "b-button b-main";
    tell("");
    keypad.hide();
    byId("verdict").replaceChildren(
      element("h3", answer.isRight ? "right" : "wrong", answer.isRight ? WORDS.right : WORDS.wrong),
      element("p", "", answer.text), optionList(answer.options), element("p", "b-note", answer.played),
      element("div", "b-row", onward, pressable(WORDS.again, () => openQuiz(id, seat, number))));
    onward.focus();
  });
}
