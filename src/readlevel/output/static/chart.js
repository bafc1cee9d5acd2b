import { card, h, percent } from "./dom.js";
import { extent } from "./scale.js";
import { say } from "./wording.js";

const MOST_BARS = 90;

/** Difficulty along the text. A bar leads to its sentence, or to the first of its run. */
export function chartCard({ sentences, scale, reference }, show) {
  if (sentences.length < 2) return null;
  const size = Math.ceil(sentences.length / MOST_BARS);
  const runs = Array.from({ length: Math.ceil(sentences.length / size) }, (_, index) => {
    const run = sentences.slice(index * size, (index + 1) * size);
    const tier = Math.round(run.reduce((sum, sentence) => sum + sentence.tier, 0) / run.length);
    return { first: run[0], score: meanScore(run), tier };
  });
  const [least, most] = extent([reference.score, ...runs.map(({ score }) => score)]);
  const height = (score) => percent(0.08 + (0.92 * (score - least)) / (most - least || 1));
  const label = (score) => scale.label({ score: scale.sign * score });
  const bar = ({ first, score, tier }) =>
    h("i", { "data-bar": tier, title: label(score), style: { height: height(score) }, onclick: () => show(first) });
  const caption = say.chartAxis(scale.title, size);
  return card(say.chart,
    h("div.chart", { role: "img", "aria-label": `${caption}: ${label(least)} – ${label(most)}` },
      h("div.axis", {}, h("span", {}, label(most)), h("span", {}, label(least))),
      h("div.bars", {}, runs.map(bar), h("div.reference", { style: { bottom: height(reference.score) } }))),
    h("p.caption.muted", {}, h("span", {}, caption), h("span.reference-key", {}, `${reference.name}: ${label(reference.score)}`)));
}

/** Weighted by length, so that a heading counts for little. */
function meanScore(sentences) {
  const sum = (value) => sentences.reduce((total, s) => total + value(s) * (s.end - s.start), 0);
  return sum(({ score }) => score) / sum(() => 1);
}
