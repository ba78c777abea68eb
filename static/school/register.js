// "Choose all" stands for everyone whom the filter matches. Unticking one leaves this page's ticks.

const form = document.getElementById("register");
const everyone = form?.elements.everyone;

if (everyone) {
  const ticks = [...form.querySelectorAll("[name=person]")];
  const status = document.getElementById("chosen");

  const show = () => {
    const count = everyone.checked ? Number(everyone.dataset.count) : ticks.filter((tick) => tick.checked).length;
    status.textContent = count ? status.dataset.words.replace("{count}", count) : "";
    status.parentElement.toggleAttribute("data-idle", !count);
  };

  form.addEventListener("change", ({ target }) => {
    if (target === everyone) for (const tick of ticks) tick.checked = everyone.checked;
    else everyone.checked = false;
    show();
  });
  // Back brings the ticks back after the script has run.
  addEventListener("pageshow", show);
  show();
}
