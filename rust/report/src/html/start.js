// The viewer takes a language that it does not know for plain text.
Prism.languages.plain = Prism.languages.gdscript;

const app = document.querySelector("mutation-test-report-app");
const read = (id) => JSON.parse(document.getElementById(id).textContent);
app.addEventListener("theme-changed", () => {
  document.body.style.backgroundColor = app.themeBackgroundColor;
});
// The card opens tall enough for an explanation. All the viewer's parts share these sheets.
for (const sheet of app.shadowRoot.adoptedStyleSheets) {
  sheet.insertRule(":host { --mte-drawer-height-half-open: min(20rem, 45vh) }", sheet.cssRules.length);
}
// The viewer keeps only the room of its own, lower card free below a change.
const showChange = (click) => {
  const file = click.composedPath().find((part) => part.localName === "mte-file");
  requestAnimationFrame(() => {
    const change = file?.shadowRoot.querySelector("tr.diff-new");
    const overlap = (change?.getBoundingClientRect().bottom ?? 0) - innerHeight / 2;
    if (overlap > 0) scrollBy(0, overlap);
  });
};
addEventListener("click", showChange, { capture: true });
app.titlePostfix = read("title");
app.report = read("report");
