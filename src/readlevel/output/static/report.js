import { CollectionView } from "./collection.js";
import { fill, h } from "./dom.js";
import { scalesByName } from "./scale.js";
import { say, speak } from "./wording.js";

const embedded = (id) => JSON.parse(document.getElementById(id).textContent);
const records = embedded("records");
const scales = scalesByName(embedded("scales"));
const used = [...scales.values()].filter(({ name }) => records.some(({ estimates }) => Object.hasOwn(estimates, name)));

const view = new CollectionView();
const scaleChoice = h("select", { hidden: used.length < 2, onchange: draw }, used.map(({ name }) => h("option", { value: name })));
const print = h("button", { onclick: () => window.print() });
const language = h("button", { onclick: switchLanguage });

function switchLanguage() {
  speak(say.switchTo.language);
  draw();
}

function draw() {
  document.title = records.length === 1 ? `${records[0].id} · ${say.report}` : say.report;
  scaleChoice.ariaLabel = say.scale;
  used.forEach(({ title }, index) => fill(scaleChoice.options[index], title));
  fill(print, say.print);
  fill(language, say.switchTo.label).lang = say.switchTo.language;
  view.draw(records, scales, scaleChoice.value);
}

document.querySelector(".masthead").append(h("div.actions.screen-only", {}, scaleChoice, print, language));
fill(document.getElementById("report"), records.length ? view.element : h("h1", {}, say.texts(0)));
draw();
