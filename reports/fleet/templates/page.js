"use strict";

// A chart's box holds one specification, or one for each button of its switch.
for (const box of document.querySelectorAll(".chart")) {
  const specs = [...box.querySelectorAll("script")].map((script) => script.textContent);
  const buttons = [...box.closest("section").querySelectorAll(".switch button")];
  let drawing = Promise.resolve();
  const draw = (chosen) => {
    buttons.forEach((button, index) => button.setAttribute("aria-pressed", index === chosen));
    drawing = drawing.then((previous) => {
      previous?.finalize();
      return vegaEmbed(box, JSON.parse(specs[chosen]), { actions: false, renderer: "svg" });
    });
  };
  buttons.forEach((button, index) => button.addEventListener("click", () => draw(index)));
  draw(0);
}

// Paper cannot be clicked, so it gets every table.
addEventListener("beforeprint", () => {
  const closed = [...document.querySelectorAll("details:not([open])")];
  closed.forEach((details) => (details.open = true));
  addEventListener("afterprint", () => closed.forEach((details) => (details.open = false)), { once: true });
});
