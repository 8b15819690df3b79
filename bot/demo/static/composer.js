import { $, button, described, element, markup } from "./dom.js";

const PAUSE = 150; // milliseconds without a key, before suggestions are fetched

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onerror: reject });
    reader.onload = () => resolve(reader.result.split(",").at(-1));
    reader.readAsDataURL(file);
  });
}

/** Show the member something that nobody else sees, until they next act. */
export function showNotice(html, ...more) {
  $("#notice").hidden = !html;
  const onlyYou = element("small", {}, "Only you can see this");
  $("#notice").replaceChildren(...(html ? [markup(html), ...more, onlyYou] : []));
}

/** The box that takes chat and commands. Returns a function that puts text in it. */
export function setUpComposer({ act, suggest }) {
  const input = $("#composer input");
  const list = $("#suggestions");
  let timer;

  function fill(text) {
    input.value = text;
    if (text) input.focus();
    input.oninput();
  }

  input.oninput = () => {
    clearTimeout(timer);
    const text = input.value;
    if (!text.startsWith("/")) return list.replaceChildren();
    timer = setTimeout(async () => {
      const suggestions = await suggest(text);
      if (input.value !== text) return;
      list.replaceChildren(
        ...suggestions.map((one) => button(described(one.label, one.detail), () => fill(one.text), "option")),
      );
    }, PAUSE);
  };

  input.onkeydown = (event) => {
    if (event.key === "Escape") list.replaceChildren();
    if (event.key === "Tab" && !event.shiftKey && list.firstChild) {
      event.preventDefault();
      list.firstChild.click();
    }
  };

  async function send(text, file) {
    fill("");
    const { notice, needsFile, isElsewhere } = await act({ do: "send", text, file });
    if (!notice || isElsewhere) return;
    input.value ||= text; // to be mended rather than typed again
    if (needsFile) {
      const picker = element("input", { type: "file", ariaLabel: "File" });
      picker.onchange = async () => send(text, [picker.files[0].name, await base64(picker.files[0])]);
      showNotice(notice, picker);
    }
  }

  $("#composer").onsubmit = (event) => {
    event.preventDefault();
    if (input.value.trim()) send(input.value);
  };
  return fill;
}
