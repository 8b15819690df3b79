import { request } from "./api.js";
import { setUpComposer, showNotice } from "./composer.js";
import { choose, fillIn } from "./dialogs.js";
import { $, button } from "./dom.js";
import { showMessages } from "./messages.js";
import { pressEnded } from "./presses.js";
import { showTimes } from "./times.js";

const POLL = 1000; // milliseconds
const PAGE = 30; // messages
const SKIPS = [
  { label: "To the next reminder or deadline", value: null },
  { label: "One hour", value: 3600 },
  { label: "Twelve hours", value: 12 * 3600 },
  { label: "One day", value: 24 * 3600 },
];

let place = { member: "", channel: "", most: PAGE }; // replaced, never changed
let screen = { members: [], channels: [], languages: [], messages: [] };
let screensAsked = 0;
let screenShown = 0;
let unfinished = 0;
let queue = Promise.resolve();

/** Mark the page as busy for as long as `work` takes. */
async function busy(work) {
  unfinished += 1;
  $("main").ariaBusy = "true";
  try {
    return await work();
  } finally {
    unfinished -= 1;
    $("main").ariaBusy = String(unfinished > 0);
  }
}

async function refresh() {
  const number = ++screensAsked;
  const askedFor = place;
  try {
    const answer = await request("screen", askedFor);
    await pressEnded();
    if (askedFor !== place || number < screenShown) return;
    screenShown = number;
    show(answer);
    $("#trouble").hidden = true;
  } catch (error) {
    Object.assign($("#trouble"), { hidden: false, textContent: error.message });
  }
}

function showCalls(control, calls) {
  if (calls) control.dataset.calls = calls;
  else delete control.dataset.calls;
}

function show(next) {
  screen = next;
  for (const { name, calls } of screen.members) {
    const id = `member-${name}`;
    if (!document.getElementById(id)) {
      $("#members").append(Object.assign(button(name, () => go({ member: name })), { id, ariaLabel: name }));
    }
    document.getElementById(id).ariaPressed = String(name === screen.member);
    showCalls(document.getElementById(id), calls);
  }
  const code = screen.languages.find((one) => one.default).value.slice(0, 2).toUpperCase();
  if ($("#language").textContent !== code) $("#language").textContent = code;
  const { name } = screen.channels.find(({ key }) => key === screen.channel);
  if ($("#channel").textContent !== name) $("#channel").textContent = name;
  showCalls($("#channel"), screen.channels.reduce((sum, { calls }) => sum + calls, 0));
  Object.assign($("#clock").dataset, { at: screen.now, style: "day" });
  $("#earlier").hidden = !screen.earlier;
  $("#empty").hidden = screen.messages.length > 0;
  showMessages($("#messages"), screen.messages, act);
  showTimes(screen.now);
}

function scrollToNewest() {
  $("main").scrollTop = 0; // it is laid out from the bottom
}

/** Switch member or channel. Nothing of the last one's stays to be read or tapped meanwhile. */
function go(change) {
  place = { ...place, most: PAGE, ...change };
  $("#messages").replaceChildren();
  showNotice(null);
  fillComposer("");
  return busy(refresh).then(scrollToNewest);
}

/** Do something as the member on show. It waits its turn, so none is dropped or reordered. */
function act(action) {
  const where = place;
  const newest = screen.messages.at(-1)?.id;
  showNotice(null);
  return busy(async () => {
    queue = queue.then(() =>
      request("action", where, action).catch((error) => ({ notice: error.message })),
    );
    const answer = await queue;
    await refresh();
    if (screen.messages.at(-1)?.id !== newest) scrollToNewest();
    if (where.member !== place.member) return { ...answer, isElsewhere: true };
    if (answer.notice && action.do !== "submit") showNotice(answer.notice);
    if (answer.form) {
      const { custom_id } = answer.form;
      fillIn(answer.form, async (values) => (await act({ do: "submit", custom_id, values })).notice);
    }
    return answer;
  });
}

const fillComposer = setUpComposer({
  act,
  async suggest(text) {
    const answer = await request("suggestions", { ...place, text }).catch(() => ({}));
    return answer.suggestions ?? [];
  },
});

$("#channel").onclick = () => {
  const options = screen.channels.map(({ key, name, calls }) => ({
    label: name,
    description: calls ? `${calls} unread` : "",
    value: key,
    default: key === screen.channel,
  }));
  choose({ placeholder: "Go to", options }, ([channel]) => go({ channel }));
};

$("#language").onclick = () =>
  choose({ placeholder: `The language of ${screen.member}'s Discord`, options: screen.languages }, ([locale]) =>
    act({ do: "speak", locale }),
  );

$("#skip").onclick = () =>
  choose({ placeholder: "Move time on", options: SKIPS }, ([seconds]) => act({ do: "skip", seconds }));

$("#earlier").onclick = () => {
  place = { ...place, most: place.most + PAGE };
  busy(refresh);
};

document.body.addEventListener("click", (event) => {
  const { command, channel, message } = event.target.dataset;
  if (command || channel) event.preventDefault();
  if (command) fillComposer(`/${command} `);
  if (channel) go({ channel }).then(() => $(`#message-${message}`)?.scrollIntoView());
});

window.onhashchange = () => location.reload(); // another key

// Chromium leaves some emoji as empty boxes if they were laid out before their font arrived.
await document.fonts.load('1em "Spare Emoji"').catch(console.error);
await busy(refresh);
for (;;) {
  await new Promise((resolve) => setTimeout(resolve, POLL));
  await refresh();
}
