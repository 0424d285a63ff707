// Runs in the workbench's page, before its own script, and takes the times that workbench.py prints.
(() => {
  /** A timer that is set as a frame begins runs once it is painted. */
  const afterPaint = (then) => requestAnimationFrame(() => setTimeout(() => then(performance.now())));
  /** A view that stays whole this long has asked for nothing more. */
  const QUIET = 500;

  const times = {};
  let wasWhole = false;
  new MutationObserver(() => {
    const hasLead = document.querySelector("main :is(h1, .empty, .error)") !== null;
    const isWhole = hasLead && document.querySelector(".loading, .chart:empty") === null;
    if (hasLead) afterPaint((now) => (times.lead ??= now));
    if (!isWhole) times.whole = undefined;
    else if (!wasWhole) afterPaint((now) => (times.whole = wasWhole ? now : undefined));
    wasWhole = isWhole;
  }).observe(document, { childList: true, subtree: true });

  let onDrawn = () => {};
  const { putImageData } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.putImageData = function (...given) {
    putImageData.apply(this, given);
    onDrawn();
  };

  window.probes = {
    /** Milliseconds from the start of navigation. */
    async loading() {
      while (!(performance.now() - times.whole > QUIET)) {
        if (performance.now() > 120_000) throw new Error("the view never finished loading");
        await new Promise((resolve) => setTimeout(resolve, 100));
      }
      return { ...times, error: document.querySelector("main .error")?.textContent };
    },
    /** `zoomed` is then the time from the next turn of the wheel to the end of the frame that has the map drawn anew. */
    expectZoom() {
      this.zoomed = new Promise((resolve, reject) => {
        const turned = ({ timeStamp }) => {
          onDrawn = () => requestAnimationFrame(() => resolve(performance.now() - timeStamp));
        };
        addEventListener("wheel", turned, { once: true, capture: true });
        setTimeout(() => reject(new Error("the map did not answer the wheel")), 10_000);
      });
      this.zoomed.catch(() => {});
    },
  };
})();
