import { fill, h } from "../../output/static/dom.js";
import { shownScale } from "../../output/static/scale.js";
import { say } from "../../output/static/wording.js";
import { Draft } from "./draft.js";
import { EXAMPLES } from "./examples.js";
import { coalesced, post } from "./service.js";

const SIDES = ["original", "rewrite"];

export function compareView(settings, onassess) {
  let comparison = null;
  const drafts = SIDES.map((side) => new Draft(side, settings, { onassess: () => compare() }));
  const records = () => drafts.map(({ record }) => record).filter(Boolean);

  const compare = coalesced(async () => {
    const { model, language } = settings.choice;
    const [a, b] = drafts.map(({ editor }) => editor.text);
    onassess();
    comparison = records().length === 2 ? await post("compare", { model, language, a, b }) : null;
    drawVerdict();
  });

  function tryExample() {
    drafts.forEach(({ editor }, index) => (editor.text = EXAMPLES[say.language][SIDES[index]]));
    drafts[1].editor.field.focus({ preventScroll: true });
  }

  function drawVerdict() {
    const invitation = [h("p", {}, say.fillBoth), !records().length && h("button.primary", { onclick: tryExample }, say.tryExample)];
    fill(document.getElementById("verdict"), comparison ? verdict(comparison, settings) : invitation);
  }

  fill(document.getElementById("sides"), SIDES.map((side, index) => h("div", {}, h("h2.side", { "data-say": side }), drafts[index].element)));
  return {
    records,
    refresh: () => drafts.forEach((draft) => draft.refresh()),
    draw() {
      drafts.forEach((draft) => draft.draw());
      drawVerdict();
    },
  };
}

function verdict({ harder, difference, confidence, scale: name, reason, a, b }, settings) {
  if (!harder) {
    const unscored = [a, b].find(({ status }) => status === "refused" || status === "error");
    return [h("p.headline", {}, say.incomparable), h("p", {}, say.reason(unscored?.reason ?? reason))];
  }
  const scales = settings.scalesOf(a.model);
  const scale = scales.get(name);
  const sure = confidence > 0.99 ? ">99%" : `${Math.round(100 * confidence)}%`;
  const margin = harder !== "same" && h("p", {}, say.margin(scale.number(Math.abs(difference)), scale.title, sure));
  const shown = shownScale(a, scales, settings.scale);
  const levels = [a, b].map(({ estimates }) => shown.label(estimates[shown.name])).join(" → ");
  return [h("p.headline", {}, `${say.verdicts[harder]} (${levels})`), margin];
}
