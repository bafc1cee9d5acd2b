/** Take files, and folders of them, that are dropped anywhere on the page. */
export function onDrop(take) {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  const highlight = (on) => document.body.classList.toggle("dragging", on);
  addEventListener("dragover", (event) => highlight(hasFiles(event)) && event.preventDefault());
  addEventListener("dragleave", () => highlight(false));
  addEventListener("drop", async (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    highlight(false);
    const found = [...event.dataTransfer.items].filter(({ kind }) => kind === "file").map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? filesUnder(entry) : item.getAsFile();
    });
    take((await Promise.all(found)).flat());
  });
}

async function filesUnder(entry) {
  // Hidden files, and the lock files of Office.
  if (/^(\.|~\$)/.test(entry.name)) return [];
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    return [new File([file], entry.fullPath.slice(1))];
  }
  const reader = entry.createReader();
  const entries = [];
  // A folder is listed in batches, until one is empty.
  for (let batch; (batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length; ) entries.push(...batch);
  entries.sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
  return (await Promise.all(entries.map(filesUnder))).flat();
}
