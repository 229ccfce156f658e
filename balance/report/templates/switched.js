for (const group of document.querySelectorAll(".switched")) {
  const form = group.querySelector("form");
  form.hidden = false;
  form.addEventListener("change", () => {
    const key = [...new FormData(form).values()].join(" ");
    for (const panel of group.querySelectorAll("[data-key]")) panel.hidden = panel.dataset.key !== key;
  });
}
