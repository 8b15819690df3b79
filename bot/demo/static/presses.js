const LONGEST_PRESS = 1000; // milliseconds; not every press ends in a click

let ended = Promise.resolve();

addEventListener("pointerdown", () => {
  ended = new Promise((resolve) => {
    window.onclick = window.onpointercancel = () => resolve();
    setTimeout(resolve, LONGEST_PRESS);
  });
});

/** Wait for this before redrawing. A button that moves or is replaced while it is down gets no click. */
export const pressEnded = () => ended;
