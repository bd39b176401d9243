// The glossary is in English order, so a Japanese term is found by typing it.
document.getElementById("filter").addEventListener("input", ({ target }) => {
  const words = wordsOf(target.value);
  for (const letter of document.querySelectorAll("section[id^=letter]")) {
    for (const row of letter.querySelectorAll("tr:has(td)")) {
      const names = folded(`${row.cells[0].textContent} ${row.cells[1].textContent}`);
      row.hidden = !words.every((word) => word.test(names));
    }
    letter.hidden = !letter.querySelector("tr:not([hidden]) td");
  }
});
