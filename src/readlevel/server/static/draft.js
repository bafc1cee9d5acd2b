import { AssessmentView } from "../../output/static/assessment.js";
import { Editor } from "./editor.js";
import { coalesced, post } from "./service.js";

/** An editor whose assessment follows it. It holds the memo that spares unchanged sentences. */
export class Draft {
  record = null;
  #memo = {};
  #asked;
  #settings;
  #view;
  #hooks;

  /** `blank` gives the card for an empty text, and `onassess` follows each new record. */
  constructor(label, settings, hooks) {
    this.#settings = settings;
    this.#hooks = hooks;
    this.editor = new Editor(label, () => this.refresh());
    this.#view = new AssessmentView(this.editor);
    this.element = this.#view.element;
  }

  refresh = coalesced(async () => {
    const body = { ...this.#settings.choice, text: this.editor.text };
    const question = JSON.stringify(body);
    if (question === this.#asked) return;
    this.element.ariaBusy = "true";
    const answer = body.text.trim() ? await post("revise", { ...body, memo: this.#memo }) : { result: null, memo: {} };
    // After a failure the old level stays dimmed, since it no longer describes the text.
    this.#asked = answer && question;
    if (!answer) return;
    this.record = answer.result;
    this.#memo = answer.memo;
    this.draw();
    this.element.ariaBusy = "false";
    this.#hooks.onassess();
  });

  draw() {
    const { record } = this;
    if (record?.language) this.editor.element.lang = record.language;
    if (record) this.#view.draw(record, this.#settings.scalesOf(record.model), this.#settings.scale);
    else this.#view.empty(this.#hooks.blank?.());
  }
}
