import { fill, h } from "../../output/static/dom.js";
import { scalesByName } from "../../output/static/scale.js";
import { say } from "../../output/static/wording.js";

const [model, language, scale, targetLevel, targetNumber] =
  ["model", "language", "scale", "target-level", "target-number"].map((id) => document.getElementById(id));

/** The choices above every view. The scales on offer follow the model and the texts' languages. */
export class Settings {
  #models;
  #languages = [];
  #offered = "";

  constructor(models, onchange) {
    this.#models = new Map(models.map(({ name, scales }) => [name, scales]));
    this.onchange = onchange;
    setOptions(model, models.map(({ name }) => [name, name]));
    document.getElementById("settings").onchange = () => {
      this.#update();
      onchange();
    };
    this.#update();
  }

  get scale() {
    return scale.value;
  }

  /** The fields of a request. */
  get choice() {
    return { model: model.value, language: language.value || null, target: targetLevel.value || targetNumber.value || null };
  }

  scalesOf(modelName) {
    return scalesByName(Object.values(this.#models.get(modelName)).flat());
  }

  follow(records) {
    const { target } = this.choice;
    const languages = records.filter(({ estimates }) => Object.keys(estimates).length).map((record) => record.language);
    if (languages.length) this.#languages = languages;
    this.#update();
    if (target !== this.choice.target) this.onchange();
  }

  #update() {
    const byLanguage = this.#models.get(model.value);
    const read = Object.keys(byLanguage);
    const inUse = [this.#languages, [say.language], read].map((wanted) => read.filter((code) => wanted.includes(code))).find(({ length }) => length);
    const offered = JSON.stringify([model.value, inUse, scale.value, say.language]);
    // Refilling a list would close it under the user's hand.
    if (offered === this.#offered) return;
    this.#offered = offered;
    for (const option of language.options) option.disabled = Boolean(option.value) && !read.includes(option.value);
    if (language.selectedOptions[0].disabled) language.value = "";
    const scales = scalesByName(inUse.flatMap((code) => byLanguage[code]));
    setOptions(scale, [...scales.values()].map(({ name, title }) => [name, title]));
    const chosen = scales.get(scale.value);
    setOptions(targetLevel, [["", say.noTarget], ...chosen.levels.map((level) => [level, chosen.levelName(level)])]);
    // The service takes a plain number as a target only on a model's main scale.
    const numeric = !chosen.levels.length && scale.selectedIndex === 0;
    if (!numeric) targetNumber.value = "";
    targetNumber.parentElement.hidden = !numeric;
    targetLevel.parentElement.hidden = numeric;
    targetLevel.disabled = !chosen.levels.length;
  }
}

function setOptions(select, options) {
  const kept = select.value;
  fill(select, options.map(([value, name]) => h("option", { value, selected: value === kept }, name)));
}
