import { fill, h } from "../../output/static/dom.js";

/** A plain text field over a shaded copy of its text, so that undo and input methods just work. */
export class Editor {
  #copy = h("div.prose", { "aria-hidden": "true" });

  constructor(label, onedit) {
    // Spell checking is off because some browsers send the text away for it.
    this.field = h("textarea.prose", { "data-label": label, "data-placeholder": "placeholder", spellcheck: "false" });
    this.field.oninput = () => {
      this.#catchUp();
      onedit();
    };
    this.element = h("div.editor", {}, this.#copy, this.field);
  }

  /** Half of an emoji is not text to the service; its stand-in keeps the offsets. */
  get text() {
    return this.field.value.toWellFormed();
  }

  set text(text) {
    this.field.value = text;
    this.field.oninput();
  }

  shade(nodes) {
    fill(this.#copy, nodes);
    this.#catchUp();
  }

  show({ start, end }) {
    this.field.focus({ preventScroll: true });
    this.field.setSelectionRange(start, end);
    const { top } = this.#range(start, end).getBoundingClientRect();
    scrollBy({ top: top - innerHeight / 3 });
  }

  /** Make the copy read as the field does, keeping the shading on both sides of the change. */
  #catchUp() {
    const [old, now] = [this.#copy.textContent, this.text];
    const shared = Math.min(old.length, now.length);
    let head = 0;
    let tail = 0;
    while (head < shared && old[head] === now[head]) head++;
    while (head + tail < shared && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
    const changed = this.#range(head, old.length - tail);
    changed.deleteContents();
    changed.insertNode(new Text(now.slice(head, now.length - tail)));
    this.#copy.normalize();
  }

  #range(start, end) {
    const range = new Range();
    range.setStart(...this.#point(start));
    range.setEnd(...this.#point(end));
    return range;
  }

  #point(offset) {
    const walker = document.createTreeWalker(this.#copy, NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode()); offset -= node.length) {
      if (offset <= node.length) return [node, offset];
    }
    return [this.#copy, this.#copy.childNodes.length];
  }
}
