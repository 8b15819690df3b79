import { address } from "./api.js";
import { choose } from "./dialogs.js";
import { button, element, markup } from "./dom.js";

const BUTTON_STYLES = { 1: "primary", 2: "secondary", 3: "success", 4: "danger" };

function file({ url, name, alt, size }) {
  const href = address("file", { url });
  if (!size) return element("a", { className: "file", href, download: name }, name);
  const [width, height] = size;
  const picture = element("img", { src: href, alt: alt ?? name, width, height, loading: "lazy" });
  return element("a", { className: "picture", href, target: "_blank" }, picture);
}

function component(shown, message, act) {
  const children = () => shown.components.map((child) => component(child, message, act));
  const attached = (media) => file(message.files.find(({ url }) => url === media.url));
  const tap = async (control, values) => {
    control.disabled = true; // as in Discord, a double tap counts once
    await act({ do: "tap", message: message.id, custom_id: shown.custom_id, values });
    control.disabled = false;
  };
  const control = (label, onclick, className) =>
    Object.assign(button(label, onclick, className), { disabled: Boolean(shown.disabled) });

  switch (shown.type) {
    case "action_row":
      return element("div", { className: "row" }, ...children());
    case "container":
      return element("div", { className: "container" }, ...children());
    case "section": {
      const beside = component(shown.accessory, message, act);
      return element("div", { className: "section" }, element("div", {}, ...children()), beside);
    }
    case "text_display":
      return markup(shown.html);
    case "separator":
      return element("hr");
    case "media_gallery":
      return element("div", {}, ...shown.items.map((item) => attached(item.media)));
    case "file":
      return attached(shown.file);
    case "button": {
      const label = [shown.emoji?.name, shown.label].filter(Boolean).join(" ");
      const made = control(label, () => tap(made), BUTTON_STYLES[shown.style]);
      return made;
    }
    case "select":
    case "user_select": {
      const current = shown.options.filter((option) => option.default).map(({ label }) => label);
      // A placeholder such as "Do nothing for me" is true only while nothing is chosen.
      const placeholder = current.length ? "Choose" : shown.placeholder;
      const open = () => choose({ ...shown, placeholder }, (values) => tap(made, values));
      const made = control(current.join(", ") || shown.placeholder, open, "select");
      return Object.assign(made, { ariaHasPopup: "dialog", title: shown.placeholder });
    }
    default:
      throw new Error(`The demo cannot show a component of the type “${shown.type}”.`);
  }
}

function article(message, act) {
  const sent = element("time");
  Object.assign(sent.dataset, { at: Date.parse(message.sent) / 1000, style: "day" });
  const dismiss = button("Dismiss", () => act({ do: "dismiss", message: message.id }), "link");
  // A Components V2 message shows its files only where its components put them.
  const isLayout = message.components.some(({ type }) => type !== "action_row");
  const made = element(
    "article",
    { id: `message-${message.id}` },
    element("h3", {}, message.author, sent),
    markup(message.html),
    ...(isLayout ? [] : message.files.map(file)),
    ...message.components.map((shown) => component(shown, message, act)),
    message.private && element("small", {}, "Only you can see this · ", dismiss),
  );
  made.classList.toggle("private", message.private);
  made.classList.toggle("pings", message.pings);
  return made;
}

const shownAs = new WeakMap();

/** Bring the list up to date. Unchanged messages are left alone, or a tap on one could be lost. */
export function showMessages(list, messages, act) {
  const wanted = new Map(messages.map((one) => [`message-${one.id}`, JSON.stringify(one)]));
  for (const old of [...list.children]) {
    if (wanted.get(old.id) !== shownAs.get(old)) old.remove();
  }
  messages.forEach((message, place) => {
    const id = `message-${message.id}`;
    if (list.children[place]?.id === id) return;
    const made = article(message, act);
    shownAs.set(made, wanted.get(id));
    list.insertBefore(made, list.children[place] ?? null);
  });
}
