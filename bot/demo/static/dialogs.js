import { button, described, element, markup } from "./dom.js";

const TEXT_INPUT = 4;
const PARAGRAPH = 2;

function open(title, ...children) {
  const dialog = element("dialog", { ariaLabel: title }, element("h2", {}, title), ...children);
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

function actions(confirm) {
  const cancel = button("Cancel", (event) => event.target.closest("dialog").close());
  return element("div", { className: "row actions" }, cancel, confirm);
}

function checkboxes(options) {
  const boxes = options.map(({ label, description, value, default: checked = false }) => {
    const box = element("input", { type: "checkbox", value, checked });
    return element("label", { className: "option" }, box, described(label, description));
  });
  return element("div", { className: "options" }, ...boxes);
}

const ticked = (parent) => [...parent.querySelectorAll(":checked")].map((box) => box.value);

/** A select's list. It is made afresh at each opening, so it never holds an older message's ticks. */
export function choose({ placeholder, options, min_values = 1, max_values = 1 }, chosen) {
  const finish = (values) => {
    dialog.close();
    chosen(values);
  };
  let list, done;
  if (min_values === 1 && max_values === 1) {
    const buttons = options.map(({ label, description, value, default: current }) =>
      button(described(label, description), () => finish([value]), current ? "option on" : "option"),
    );
    list = element("div", { className: "options" }, ...buttons);
  } else {
    list = checkboxes(options);
    done = button("Done", () => finish(ticked(list)), "primary");
    list.onchange = () => {
      const count = ticked(list).length;
      done.disabled = count < min_values || count > max_values;
    };
    list.onchange();
  }
  const dialog = open(placeholder, list, actions(done));
  dialog.onclick = (event) => {
    if (event.target === dialog) dialog.close(); // on the backdrop
  };
}

/** A form's field, and a function that reads it. */
function field({ label, component }) {
  const { required = true, options } = component;
  const labelled = (input) => element("label", { className: "field" }, element("b", {}, label), input);
  if (component.type === TEXT_INPUT) {
    const input = element(component.style === PARAGRAPH ? "textarea" : "input", {
      required,
      value: component.value ?? "",
      placeholder: component.placeholder ?? "",
      maxLength: component.max_length ?? 4000,
    });
    return [labelled(input), () => input.value];
  }
  if (component.max_values > 1) {
    const list = checkboxes(options);
    const group = element("fieldset", { className: "field" }, element("legend", {}, label), list);
    return [group, () => ticked(list)];
  }
  const listed = options.map(({ label, description, value, default: selected = false }) =>
    element("option", { value, selected }, description ? `${label} (${description})` : label),
  );
  const select = element("select", { required }, new Option("", ""), ...listed);
  return [labelled(select), () => [select.value].filter(Boolean)];
}

/** A modal. If `submit` answers with a notice, it stays open with all that was typed. */
export function fillIn({ title, components }, submit) {
  const fields = components.map((one) => [one.component.custom_id, ...field(one)]);
  const problem = element("div", { role: "alert" });
  const send = element("button", { className: "primary" }, "Submit");
  const list = element("div", { className: "options" }, ...fields.map(([, shown]) => shown));
  const form = element("form", {}, list, problem, actions(send));
  const dialog = open(title, form);
  form.onsubmit = async (event) => {
    event.preventDefault();
    send.disabled = true;
    const notice = await submit(Object.fromEntries(fields.map(([id, , read]) => [id, read()])));
    send.disabled = false;
    if (notice) problem.replaceChildren(markup(notice));
    else dialog.close();
  };
}
