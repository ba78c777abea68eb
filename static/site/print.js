// Offers the page's Print button, which is of no use without a script.

const button = document.getElementById("print");
button?.removeAttribute("hidden");
button?.addEventListener("click", () => window.print());
