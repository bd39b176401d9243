// The results page: every passage that holds all of the words, the likeliest first.
{
  const AT_A_TIME = 30;
  const field = document.querySelector("article input[name=q]");
  const [status, list, more] = ["found", "results", "more"].map((id) => document.getElementById(id));
  const query = new URLSearchParams(location.search).get("q") ?? "";
  const words = wordsOf(query);
  const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

  // The ROC in “preprocessing” is found, but does not count.
  const count = (text, word) =>
    [...text.matchAll(new RegExp(word, "g"))].filter(({ index }) => !/^[a-z]{2}$/.test(text[index - 1] + text[index])).length;

  const score = (passage, word) => {
    const [title, text, code, terms, chapter] = ["title", "text", "code", "terms", "chapter"].map((part) => folded(passage[part]));
    if (![title, text, code].some((part) => word.test(part))) return 0;
    const has = (part) => Math.min(1, count(part, word));
    const heading = has(title) * ((title === chapter ? 35 : 10) + 100 / title.length);
    return (1 + heading + 15 * has(terms) + 5 * has(chapter) + Math.min(10, count(text, word)) + has(code)) / (passage.minor ? 3 : 1);
  };

  const result = ({ address: [page, anchor], chapter, section, title, text, code }) => {
    const placeIn = (part) => words.map((word) => locate(part, word)).find(Boolean);
    const shown = placeIn(text) || !placeIn(code) ? text : code;
    const start = Math.max(0, (placeIn(shown)?.[0] ?? 0) - 30);
    const excerpt = `${start ? "…" : ""}${shown.slice(start, start + 120)}${start + 120 < shown.length ? "…" : ""}`;
    const item = create("li");
    item.append(
      create("a", { href: `${page}?${new URLSearchParams({ mark: query })}#${anchor}`, textContent: title }),
      create("small", { textContent: section ? `${chapter} › ${section}` : chapter }),
      create("p", { textContent: excerpt }),
    );
    markWords(item.lastChild, words);
    return item;
  };

  // Words that stand together as they were typed, as in “F 値”, come first.
  const [phrase] = words.length > 1 ? wordsOf(query.replace(/\s/g, "")) : [];
  const found = PASSAGES.map((passage) => ({ passage, scores: words.map((word) => score(passage, word)) }))
    .filter(({ scores }) => scores.length && scores.every(Boolean))
    .map(({ passage, scores }) => ({ passage, total: Math.min(...scores) + (phrase ? 10 * score(passage, phrase) : 0) }))
    .sort((a, b) => b.total - a.total);

  // The history keeps how many are shown, for Back.
  const show = (shown) => {
    list.append(...found.slice(list.children.length, shown).map(({ passage }) => result(passage)));
    more.hidden = shown >= found.length;
    history.replaceState({ shown }, "");
  };

  more.addEventListener("click", () => show(list.children.length + AT_A_TIME));
  show(history.state?.shown ?? AT_A_TIME);
  status.textContent = found.length ? `${status.dataset.some} ${found.length}` : words.length ? status.dataset.none : "";
  field.value = query;
  if (!query) field.focus();
}
