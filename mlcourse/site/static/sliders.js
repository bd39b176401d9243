// Sliders over frames that the build drew. A frame is fetched when it is first wanted.
for (const slider of document.querySelectorAll(".slider")) {
  const STEP_TIME = 800; // ms
  const frames = JSON.parse(slider.dataset.frames);
  const inputs = [...slider.querySelectorAll("input")];
  const image = slider.querySelector("img");
  const button = slider.querySelector(".play");
  const step = slider.querySelector("input[name=step]");
  let shown = inputs.map((input) => Number(input.defaultValue));
  let fetching = null;
  let playing = null;

  const frameAt = (position) => frames[position.reduce((index, stop, i) => index * (Number(inputs[i].max) + 1) + stop, 0)];

  const setControls = (position) =>
    inputs.forEach((input, i) => {
      const text = JSON.parse(input.dataset.stops)[position[i]];
      input.value = position[i];
      input.setAttribute("aria-valuetext", text);
      input.nextElementSibling.textContent = text;
    });

  const wanted = () => inputs.map((input) => input.valueAsNumber);

  // One frame at a time: the figure follows a drag, and no requests pile up on a slow connection.
  const catchUp = async () => {
    let loaded = true;
    slider.ariaBusy = "true";
    while (`${wanted()}` !== `${shown}`) {
      const position = wanted();
      const [address, printed] = frameAt(position);
      loaded = await new Promise((resolve) => {
        Object.assign(new Image(), { onload: () => resolve(true), onerror: () => resolve(false), src: address });
      });
      if (!loaded) break;
      shown = position;
      image.loading = "eager";
      image.src = image.parentElement.href = address;
      slider.querySelector(".printed").textContent = printed;
    }
    setControls(shown);
    slider.querySelector(".failure").hidden = loaded;
    slider.ariaBusy = "false";
    return loaded;
  };

  // Resolves to false if a frame could not be loaded. The controls then go back to the picture.
  const show = () => {
    setControls(wanted());
    return (fetching ??= catchUp().finally(() => (fetching = null)));
  };

  const stop = () => {
    playing = null;
    if (button) button.textContent = button.dataset.play;
  };

  const play = async () => {
    const run = (playing = Symbol());
    button.textContent = button.dataset.pause;
    step.value = step.value === step.max ? 0 : step.valueAsNumber + 1;
    while ((await show()) && step.value !== step.max) {
      await new Promise((resolve) => setTimeout(resolve, STEP_TIME));
      if (playing !== run) return;
      step.stepUp();
    }
    if (playing === run) stop();
  };

  setControls(shown);
  slider.addEventListener("input", () => {
    stop();
    show();
  });
  button?.addEventListener("click", () => (playing ? stop() : play()));
}
