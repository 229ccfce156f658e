function sortBy(header) {
  const body = header.closest("table").tBodies[0];
  const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  const compare = (one, other) => {
    const [a, b] = [one, other].map((row) => row.cells[header.cellIndex]);
    const [x, y] = [a, b].map((cell) => parseFloat(cell.dataset.number));
    if (isNaN(x) !== isNaN(y)) return isNaN(x) ? 1 : -1; // cells with no number go last either way
    return sign * (isNaN(x) ? a.textContent.localeCompare(b.textContent, undefined, { numeric: true }) : x - y);
  };
  body.append(...[...body.rows].sort(compare));
  for (const other of header.parentNode.cells) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
}

for (const header of document.querySelectorAll("table:not(.fits) th")) {
  const button = document.createElement("button");
  button.append(...header.childNodes);
  header.append(button);
  header.addEventListener("click", () => sortBy(header));
}

const unfold = document.getElementById("unfold");
if (unfold) {
  unfold.hidden = false;
  unfold.addEventListener("click", () => {
    const open = unfold.textContent === unfold.dataset.open;
    for (const part of document.querySelectorAll("details")) part.open = open;
    unfold.textContent = open ? unfold.dataset.close : unfold.dataset.open;
  });
}

function reveal() {
  const target = document.querySelector(":target");
  for (let part = target; part; part = part.parentElement) if (part.matches("details")) part.open = true;
  target?.scrollIntoView();
}
addEventListener("hashchange", reveal);
addEventListener("load", reveal);
