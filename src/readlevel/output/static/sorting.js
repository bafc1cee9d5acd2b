import { fill, h } from "./dom.js";

const collator = new Intl.Collator(undefined, { numeric: true });

/** Make each heading sort its column: by a cell's `data-sort` number, or else by its text. */
export function sortable(table) {
  const headings = [...table.tHead.rows[0].cells];
  const body = table.tBodies[0];
  headings.forEach((heading, column) => {
    const onclick = () => {
      const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      for (const other of headings) other.removeAttribute("aria-sort");
      heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      const keyed = [...body.rows].map((row) => ({ row, ...keyOf(row.cells[column]) }));
      keyed.sort((a, b) => !a.text - !b.text || sign * (a.number - b.number || collator.compare(a.text, b.text)));
      fill(body, keyed.map(({ row }) => row));
    };
    fill(heading, h("button", { onclick }, heading.textContent));
  });
  return table;
}

const keyOf = (cell) => ({ text: cell.textContent, number: Number(cell.dataset.sort) });
