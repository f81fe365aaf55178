// How much of the app is on show: all of it, a presentation, or a bare board to embed.

// Streamlit rewrites the address, so the link is read from the record of how the page was opened.
export const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
export const opened = new URL(arrival.name);

const wanted = opened.searchParams.get("show");
const { dataset } = document.documentElement;
if (wanted === "present" || wanted === "board") dataset.svmShow = wanted;

/** Fires "change" when a presentation starts or ends. */
export const display = Object.assign(new EventTarget(), {
  embedded: wanted === "board",
  presenting: wanted === "present",
});

/** Start or end a presentation, with the whole screen if the browser allows it. @param {boolean} on */
export function present(on) {
  display.presenting = on;
  if (on) dataset.svmShow = "present";
  else delete dataset.svmShow;
  display.dispatchEvent(new Event("change"));
  if (on) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) void document.exitFullscreen();
}

document.addEventListener(
  "fullscreenchange",
  () => display.presenting && !document.fullscreenElement && present(false),
);
document.addEventListener(
  "keydown",
  ({ key }) => key === "Escape" && display.presenting && present(false),
);
