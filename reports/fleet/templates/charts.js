"use strict";
// Draws the charts. A box holds one specification, or one for each button of its switch.
const drawings = [...document.querySelectorAll(".chart")].map((box) => {
  const specs = [...box.querySelectorAll("script")].map((script) => script.textContent);
  const buttons = [...box.closest("section").querySelectorAll(".switch button")];
  let drawing = Promise.resolve();
  const draw = (chosen) => {
    buttons.forEach((button, index) => button.setAttribute("aria-pressed", index === chosen));
    drawing = drawing.then((previous) => {
      previous?.finalize();
      return vegaEmbed(box, JSON.parse(specs[chosen]), { actions: false, renderer: "svg" });
    });
    return drawing;
  };
  buttons.forEach((button, index) => button.addEventListener("click", () => draw(index)));

  // Vega keeps a mark's row on its element.
  const linkOf = (event) => event.target.__data__?.datum?.link;
  box.addEventListener("pointerover", (event) => box.classList.toggle("leading", Boolean(linkOf(event))));
  box.addEventListener("click", (event) => {
    if (!linkOf(event)) return;
    if (location.hash === linkOf(event)) dispatchEvent(new Event("hashchange"));
    location.hash = linkOf(event);
  });
  return draw(0);
});
// They push down what a link has scrolled to.
Promise.all(drawings).then(() => dispatchEvent(new Event("chartsdrawn")));
