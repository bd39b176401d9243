// A tap enlarges a figure where it stands, so its sliders stay at hand. Another puts it back.
for (const picture of document.querySelectorAll("a.picture")) {
  picture.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const tapped = (event.clientX - picture.getBoundingClientRect().left) / picture.clientWidth;
    picture.classList.toggle("enlarged");
    picture.scrollLeft = tapped * picture.scrollWidth - picture.clientWidth / 2;
  });
}
