import { say, speak } from "../../output/static/wording.js";
import { compareView } from "./compare.js";
import { onDrop } from "./dropping.js";
import { filesView } from "./files.js";
import { request } from "./service.js";
import { Settings } from "./settings.js";
import { writeView } from "./write.js";

const all = (selector) => document.querySelectorAll(selector);
const languageButton = document.getElementById("interface-language");
let current = "write";

function translate() {
  for (const element of all("[data-say]")) element.textContent = say[element.dataset.say];
  for (const element of all("[data-label]")) element.ariaLabel = say[element.dataset.label];
  for (const element of all("[data-placeholder]")) element.placeholder = say[element.dataset.placeholder];
  languageButton.textContent = say.switchTo.label;
  languageButton.lang = say.switchTo.language;
}

/** Only the open view is kept up to date; the others catch up when they are opened. */
function open(name) {
  current = name;
  for (const button of all("[data-view]")) {
    const { view } = button.dataset;
    button.ariaCurrent = `${view === name}`;
    document.getElementById(view).hidden = view !== name;
  }
  followTexts();
  views[name].draw();
  views[name].refresh();
}

function followTexts() {
  settings.follow(views[current].records());
}

const { models } = await (await request("models")).json();
const settings = new Settings(models, () => open(current));
const views = {
  write: writeView(settings, followTexts),
  compare: compareView(settings, followTexts),
  files: filesView(settings, followTexts),
};

for (const button of all("[data-view]")) button.onclick = () => open(button.dataset.view);
languageButton.onclick = () => {
  speak(say.switchTo.language);
  translate();
  open(current);
};
onDrop((files) => {
  open("files");
  views.files.add(files);
});
translate();
open(current);
