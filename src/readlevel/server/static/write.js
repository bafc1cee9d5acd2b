import { h } from "../../output/static/dom.js";
import { say } from "../../output/static/wording.js";
import { Draft } from "./draft.js";
import { EXAMPLES } from "./examples.js";

export function writeView(settings, onassess) {
  const tryExample = () => {
    draft.editor.text = EXAMPLES[say.language].original;
    draft.editor.show({ start: 0, end: 0 });
  };
  const blank = () =>
    h("section.card", {},
      h("p.headline", {}, say.welcome),
      h("p.muted", {}, say.invitation),
      h("button.primary", { onclick: tryExample }, say.tryExample));
  const announce = () => {
    const [region, level] = [document.getElementById("announcement"), draft.element.querySelector(".headline")];
    if (draft.record && region.textContent !== level.textContent) region.textContent = level.textContent;
  };
  const draft = new Draft("yourText", settings, {
    blank,
    onassess() {
      announce();
      onassess();
    },
  });
  document.getElementById("write").append(draft.element);
  return { records: () => (draft.record ? [draft.record] : []), draw: () => draft.draw(), refresh: draft.refresh };
}
