// Keep the reader's place: on arriving at a section, while formulas are drawn, and across languages.
{
  const article = document.querySelector("article");
  const sections = [...article.querySelectorAll("section")];
  const top = (element) => element.getBoundingClientRect().top;
  const readingLine = () => document.querySelector("header").offsetHeight + 60;
  const isShown = (element) => !element.closest("details:not([open])");
  let arrival = null; // where a link led, until the reader scrolls on

  // A formula too wide for the page shrinks, and scrolls only if it would become too small to read.
  const draw = (element) => {
    window.typeset?.(element);
    for (const drawing of element.querySelectorAll(".display mjx-container > svg[width$=ex]")) {
      drawing.style.minWidth = `calc(0.65 * ${drawing.getAttribute("width")})`;
    }
  };

  // The last section whose heading has passed the top of the window.
  const currentSection = () => {
    if (arrival && top(arrival) >= 0 && top(arrival) < innerHeight) return arrival.closest("section");
    return sections.findLast((section) => isShown(section) && top(section) <= readingLine());
  };

  const unfold = (element) => {
    for (let fold = element; (fold = fold.parentElement.closest("details")); ) fold.open = true;
  };

  const arrive = (words = []) => {
    const section = sections.find(({ id }) => `#${id}` === location.hash);
    if (!section) return;
    section.querySelector(":scope > .deeper")?.setAttribute("open", "");
    markWords(section, words);
    arrival = section.querySelector("mark") ?? section;
    unfold(arrival);
    if (section !== sections[0]) draw(section);
    arrival.scrollIntoView({ behavior: "instant", block: arrival === section ? "start" : "center" });
  };

  // A chapter has hundreds of formulas. Draw a few at a time, those in view first.
  const drawFormulas = async () => {
    const waiting = [...document.querySelectorAll(".math")];
    while (waiting.length) {
      const anchor = currentSection() ?? article;
      const follows = (formula) => anchor.compareDocumentPosition(formula) & Node.DOCUMENT_POSITION_FOLLOWING;
      const next = waiting.findIndex(follows);
      const before = top(anchor);
      for (const formula of waiting.splice(next < 0 ? -40 : next, 40)) draw(formula.parentElement);
      const moved = top(anchor) - before;
      if (Math.abs(moved) >= 1) scrollBy({ top: moved, behavior: "instant" });
      await new Promise((resolve) => setTimeout(resolve));
    }
    document.body.classList.add("typeset");
  };

  for (const link of document.querySelectorAll("a.language")) {
    const aim = () => {
      const section = currentSection();
      link.hash = section && section !== sections[0] ? section.id : "";
      if (!sections.length) link.search = location.search;
    };
    for (const event of ["pointerdown", "focus", "click"]) link.addEventListener(event, aim);
  }

  // On a phone the contents lie over the page.
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("click", ({ target }) => target.closest("a[href^='#']") && dialog.close());
  }

  addEventListener("hashchange", () => arrive());
  // The dark theme's pale text would vanish on paper.
  addEventListener("beforeprint", () => {
    const { dataset } = document.documentElement;
    const { theme } = dataset;
    dataset.theme = "light";
    addEventListener("afterprint", () => (dataset.theme = theme), { once: true });
    draw(document.body);
  });

  // The front page offers the section that was read last. A phone may close a page without pagehide.
  const bookmark = `mlcourse ${new URL(".", location.href)}`;
  const titleOf = (section) => section.querySelector("h2").textContent.replace(/#$/, "");
  const remember = () => {
    const section = currentSection()?.closest("article > section > section");
    if (!section || !article.querySelector(".cell")) return;
    const link = { href: `${location.pathname}#${currentSection().id}`, textContent: titleOf(section) };
    localStorage.setItem(bookmark, JSON.stringify(link));
  };
  for (const event of ["visibilitychange", "pagehide"]) addEventListener(event, remember);
  addEventListener("pageshow", () => {
    const [offer, link] = [document.getElementById("resume"), JSON.parse(localStorage.getItem(bookmark))];
    if (!offer || !link) return;
    Object.assign(offer.querySelector("a"), link);
    offer.hidden = false;
  });

  // After a reload or Back the browser would go by pixels, which folds and formulas have changed.
  const folds = [...article.querySelectorAll("details")];
  addEventListener("pagehide", () => {
    const section = currentSection();
    const place = section && { id: section.id, offset: top(section), open: folds.map((fold) => fold.open) };
    sessionStorage.setItem(location.href, JSON.stringify(place ?? null));
    if (place) history.scrollRestoration = "manual";
  });
  addEventListener("pageshow", () => setTimeout(() => (history.scrollRestoration = "auto")));
  const isReturn = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  const place = isReturn && JSON.parse(sessionStorage.getItem(location.href));
  const left = sections.find(({ id }) => id === place?.id);
  if (left) {
    folds.forEach((fold, index) => (fold.open = place.open[index]));
    if (left !== sections[0]) draw(left);
    scrollBy({ top: top(left) - place.offset, behavior: "instant" });
  } else {
    arrive(wordsOf(new URLSearchParams(location.search).get("mark") ?? ""));
  }
  drawFormulas();
}
