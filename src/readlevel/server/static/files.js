import { CollectionView } from "../../output/static/collection.js";
import { h } from "../../output/static/dom.js";
import { coalesced, request } from "./service.js";

const TABLE_NAME = /\.(csv|tsv|jsonl?|ndjson|xls[xm]|parquet)(\.gz|\.zst)?$/i;

const [chooser, clear, column, working] = ["chosen-files", "clear", "text-column", "working"].map((id) => document.getElementById(id));
const downloads = [...document.querySelectorAll("[data-download]")];

/** The server keeps nothing, so the page holds the files and sends them again for a download. */
export function filesView(settings, onassess) {
  const view = new CollectionView();
  let files = [];
  let records = [];
  let asked;

  const fields = () => ({ ...settings.choice, text_column: column.value.trim(), explain: true });
  const draw = () => view.draw(records, records.length ? settings.scalesOf(records[0].model) : null, settings.scale);

  async function upload(format) {
    const body = new FormData();
    for (const [name, value] of Object.entries({ ...fields(), format })) if (value) body.append(name, value);
    for (const file of files) body.append("files", file);
    working.hidden = false;
    const response = await request("files", { method: "POST", body });
    working.hidden = true;
    return response;
  }

  const refresh = coalesced(async () => {
    const question = JSON.stringify(fields());
    if (question === asked) return;
    asked = question;
    const response = files.length ? await upload("json") : null;
    if (!response) asked = undefined;
    records = response ? (await response.json()).results : [];
    for (const button of downloads) button.hidden = !records.length;
    draw();
    onassess();
  });

  function hold(newFiles) {
    [files, asked] = [newFiles, undefined];
    clear.hidden = !files.length;
    column.parentElement.hidden = !files.some(({ name }) => TABLE_NAME.test(name));
    location.hash = "";
    refresh();
  }

  /** A file that comes again has probably been edited, and takes the old one's place. */
  const add = (added) => hold([...new Map([...files, ...added].map((file) => [file.name, file])).values()]);

  async function download(format) {
    const response = await upload(format);
    if (!response) return;
    const href = URL.createObjectURL(await response.blob());
    h("a", { href, download: `levels.${format}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  document.getElementById("choose").onclick = () => chooser.click();
  chooser.onchange = () => {
    add(chooser.files);
    chooser.value = "";
  };
  clear.onclick = () => hold([]);
  column.onchange = refresh;
  for (const button of downloads) button.onclick = () => download(button.dataset.download);
  document.getElementById("files").append(view.element);
  return { records: () => records, draw, refresh, add };
}
