import { card, fill, h, percent } from "./dom.js";
import { say } from "./wording.js";

const WORDS_AT_FIRST = 40;
const HARDEST_SHOWN = 5;
const QUOTED_CHARACTERS = 300;

export function driversCard({ drivers }) {
  const item = ({ name, value, typical, effect }) => {
    const number = (amount) => (name === "sentence_length" ? amount.toFixed(0) : `${(100 * amount).toFixed(0)}%`);
    return h("li", {},
      h("b", {}, say.driverNames[name]),
      h("span.effect", { "data-effect": effect }, say.effects[effect]),
      h("p.muted", {}, say.driverFacts[name](number(value), number(typical))));
  };
  return drivers.length > 0 && card(say.drivers, h("ul.drivers", {}, drivers.map(item)));
}

/** The hard words by rarity. Each leads to its first use. */
export function wordsCard({ hard_words: words, text, language }, show) {
  const list = h("div");
  const chip = ({ word, count }) =>
    h("li", {}, h("button.word", { lang: language, onclick: () => show(firstUse(word, text)) }, word, count > 1 && h("small", {}, ` ×${count}`)));
  const draw = (shown) =>
    fill(list, Object.entries(say.rarities).map(([rarity, name]) => {
      const group = shown.filter((word) => word.rarity === rarity);
      return group.length > 0 && [h("h3.muted", {}, name), h("ul.words", {}, group.map(chip))];
    }));
  const showAll = ({ target }) => {
    draw(words).querySelector("button").focus({ preventScroll: true });
    target.remove();
  };
  // Of a long list, the words that recur repay teaching most.
  const first = new Set(words.toSorted((a, b) => b.count - a.count).slice(0, WORDS_AT_FIRST));
  return card(say.hardWords,
    words.length ? draw(words.filter((word) => first.has(word))) : h("p.muted", {}, say.noHardWords),
    words.length > first.size && h("button.more.screen-only", { onclick: showAll }, say.showAll(words.length)));
}

export function hardestCard({ sentences, text }, show) {
  const hardest = sentences.filter(({ tier }) => tier).sort((a, b) => b.score - a.score).slice(0, HARDEST_SHOWN);
  const item = (sentence) => {
    const { start, end, label } = sentence;
    const quote = text.slice(start, Math.min(end, start + QUOTED_CHARACTERS));
    return h("li", {}, h("b", {}, label), h("button.plain", { onclick: () => show(sentence) }, h("span", {}, quote)));
  };
  return hardest.length > 0 && card(say.hardest, h("ol.hardest", {}, hardest.map(item)));
}

export function partsCard({ parts, scale }, show) {
  if (!parts) return null;
  const place = scale.axis(parts.map(({ score }) => score));
  const item = (part) =>
    h("li", {},
      h("button.plain", { onclick: () => show({ start: part.start, end: part.start }) }, part.title),
      h("div.track", {}, h("i.dot", { style: { left: percent(place(part.score)) } })),
      h("b", {}, scale.label(part)));
  return card(say.parts, h("ol.parts", {}, parts.map(item)));
}

function firstUse(word, text) {
  // Listed words are in lower case, with straight apostrophes and hyphens.
  const pattern = word.replace(/[^\p{L}\p{N}]/gu, ".");
  const found = new RegExp(`(?<![a-z])${pattern}(?![a-z])`, "iu").exec(text) ?? new RegExp(pattern, "iu").exec(text);
  return found ? { start: found.index, end: found.index + found[0].length } : { start: 0, end: 0 };
}
