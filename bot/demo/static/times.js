const STYLES = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
  day: { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" },
};
const UNITS = { day: 86400, hour: 3600, minute: 60, second: 1 };
const relative = new Intl.RelativeTimeFormat("en");
const formats = Object.fromEntries(
  Object.entries(STYLES).map(([style, options]) => [style, new Intl.DateTimeFormat([], options)]),
);

function fromNow(seconds) {
  if (Math.abs(seconds) < 1) return "just now";
  const [unit, length] = Object.entries(UNITS).find(([, length]) => Math.abs(seconds) >= length);
  return relative.format(Math.round(seconds / length), unit);
}

/** Word every timestamp on the page by the demo's clock, which can be days ahead of the real one. */
export function showTimes(now) {
  for (const time of document.querySelectorAll("time[data-at]")) {
    const { at, style } = time.dataset;
    const words = style === "R" ? fromNow(at - now) : formats[style].format(at * 1000);
    if (time.textContent !== words) time.textContent = words;
  }
}
