import { card, h, percent } from "./dom.js";
import { ticks } from "./level.js";
import { extent } from "./scale.js";
import { say } from "./wording.js";

const BINS = 8;

/** How many of some estimates fall on each level, or in each stretch of a scale of numbers. */
export function spreadCard(scale, estimates) {
  const [counts, names] = scale.levels.length ? byLevel(scale, estimates) : byScore(scale, estimates);
  const [, most] = extent(counts);
  const column = (count) => h("div", { style: { height: percent(count / most) } }, count > 0 && h("span", {}, count));
  const described = counts.flatMap((count, index) => (count ? `${names[index]}: ${count}` : []));
  const labels = scale.levels.length ? ticks(scale) : h("div.ticks", {}, names.map((name) => h("span", {}, name)));
  return card([say.spread, " ", h("span.muted", {}, scale.title)],
    h("div", { role: "img", "aria-label": described.join(", ") }, h("div.spread", {}, counts.map(column)), labels));
}

function byLevel(scale, estimates) {
  const counts = scale.levels.map((level) => estimates.filter((estimate) => estimate.level === level).length);
  return [counts, scale.levels.map((level) => scale.levelName(level))];
}

function byScore(scale, estimates) {
  const difficulties = estimates.map(({ score }) => scale.sign * score);
  const [least, most] = extent(difficulties);
  const counts = Array(most > least ? BINS : 1).fill(0);
  const width = (most - least) / counts.length;
  for (const value of difficulties) counts[Math.min(counts.length - 1, Math.floor((value - least) / (width || 1)))]++;
  return [counts, counts.map((_, index) => scale.number(scale.sign * (least + (index + 0.5) * width)))];
}
