import { readOnlyView } from "./assessment.js";
import { fill, h } from "./dom.js";
import { band, ends, length } from "./level.js";
import { shownScale } from "./scale.js";
import { sortable } from "./sorting.js";
import { spreadCard } from "./spread.js";
import { say } from "./wording.js";

/** A table of texts that leads to each. The address names the open text, so that Back works. */
export class CollectionView {
  #overview = h("div.stack");
  #detail = h("div");
  #drawn = { records: [] };
  #open;
  element = h("div", {}, this.#overview, this.#detail);

  constructor() {
    addEventListener("hashchange", () => {
      const left = this.#open;
      this.#drawDetail();
      const row = this.#overview.querySelector(`a[href="#text-${left}"]`);
      (this.#open ? this.#detail.querySelector("h1") : row)?.focus();
    });
  }

  draw(records, scales, chosenScale) {
    this.#drawn = { records, scales, chosenScale };
    fill(this.#overview, records.length > 1 && overview(records, scales, chosenScale));
    this.#drawDetail();
  }

  #drawDetail() {
    const { records, scales, chosenScale } = this.#drawn;
    const several = records.length > 1;
    const number = several ? Number(location.hash.match(/^#text-(\d+)$/)?.[1]) : 1;
    const record = records[number - 1];
    this.#open = record && number;
    this.#overview.hidden = Boolean(record);
    fill(this.#detail, record && [
      several && h("a.screen-only", { href: "#texts" }, say.back),
      h("h1", { tabindex: -1 }, record.id),
      readOnlyView(record, scales, chosenScale),
    ]);
  }
}

function overview(records, scales, chosenScale) {
  const shown = records.map((record) => shownScale(record, scales, chosenScale));
  const groups = [...scales.values()].filter((scale) => shown.includes(scale)).map((scale) => {
    const estimates = records.filter((_, index) => shown[index] === scale).map((record) => record.estimates[scale.name]);
    return { scale, estimates, place: scale.axis(estimates.flatMap(({ low, high }) => [low, high])) };
  });
  const rows = records.map((record, index) => row(record, index + 1, groups, shown[index]));
  const headings = Object.values(say.columns).map((name) => h("th", { scope: "col" }, name));
  return [
    h("h1", {}, say.texts(records.length)),
    h("div.spreads", {}, groups.map(({ scale, estimates }) => spreadCard(scale, estimates))),
    h("div.card.scroll", {}, sortable(h("table.texts", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows)))),
  ];
}

function row(record, number, groups, scale) {
  const { counts, reason, status, target } = record;
  const estimate = scale && record.estimates[scale.name];
  const place = groups.find((group) => group.scale === scale)?.place;
  const notes = [target?.over && h("b", {}, `${say.overTarget} `), reason && [h("b", {}, `${say.statuses[status]} `), say.reason(reason)]];
  return h("tr", {},
    h("td", {}, h("a", { href: `#text-${number}` }, record.id)),
    h("td", { "data-sort": scale && place(estimate.score) },
      scale && [h("b", {}, scale.label(estimate)), groups.length > 1 && h("div.muted", {}, scale.title)]),
    h("td", { "data-sort": scale && Math.min(place(estimate.low), place(estimate.high)) },
      scale && [band(estimate, place), h("div.muted", {}, [...new Set(ends(scale, estimate))].join(" – "))]),
    h("td", { "data-sort": counts?.han_characters ?? counts?.words }, counts && length(record)),
    h("td.muted", {}, notes));
}
