// The page on which a reader checks their own lines. The checking is done in checker-worker.js.
(() => {
  const form = document.querySelector(".wk-checker");
  const find = selector => form.querySelector(selector);
  const [box, go, stop, status, bar, answer] = [
    "textarea", ".wk-checker-go", ".wk-checker-stop", "[role=status]", "progress", ".wk-checker-answer",
  ].map(find);
  const here = document.currentScript.src;
  const seconds = Number(form.dataset.seconds);
  let worker, timer, checked;

  function show(text) {
    box.value = text;
    box.rows = Math.min(Math.max(text.split("\n").length + 1, 9), 20);
    changed();
  }

  function changed() {
    find(".wk-checker-preview").replaceChildren(...wkChecker.preview(box.value));
    answer.toggleAttribute("data-outdated", box.value !== checked);
  }

  function remember() {
    history.replaceState(null, "", `#${new URLSearchParams({ text: box.value })}`);
  }

  function fromAddress() {
    const text = new URLSearchParams(location.hash.slice(1)).get("text");
    if (text !== null) show(text);
    return text !== null;
  }

  function finish(words) {
    clearTimeout(timer);
    if (document.activeElement === stop) go.focus();
    go.ariaDisabled = "false";
    stop.hidden = bar.hidden = true;
    status.textContent = words;
  }

  function abandon(words) {
    worker?.terminate();
    worker = undefined;
    finish(words);
  }

  const HEARD = {
    progress({ done, total }) {
      Object.assign(bar, { hidden: false, max: total, value: done });
    },
    starting() {
      bar.hidden = true;
      status.textContent = "Starting the checker…";
    },
    checking() {
      status.textContent = "Checking…";
      const advice = "Try fewer lines, or smaller steps.";
      timer = setTimeout(abandon, seconds * 1000, `Stopped after ${seconds} seconds. ${advice}`);
    },
    answer({ report, addresses }) {
      answer.replaceChildren(...wkChecker.answer(report, addresses));
      changed();
      finish("");
    },
    unfetched: () => abandon("The download failed. Press Check to try again."),
    failed: ({ why }) => abandon(`The checker failed: ${why}`),
  };

  form.addEventListener("submit", event => {
    event.preventDefault();
    if (go.disabled || go.ariaDisabled === "true") return;
    go.ariaDisabled = "true"; // and not disabled, which would lose the keyboard's place
    stop.hidden = false;
    answer.replaceChildren();
    remember();
    if (!worker) {
      status.textContent = "Loading the checker…";
      worker = new Worker(new URL("checker-worker.js", here), { type: "module" });
      worker.onmessage = ({ data }) => HEARD[data.kind](data);
      worker.onerror = HEARD.unfetched;
    }
    worker.postMessage((checked = box.value));
  });
  stop.addEventListener("click", () => abandon("Stopped."));
  let pause;
  box.addEventListener("input", () => {
    changed();
    clearTimeout(pause);
    pause = setTimeout(remember, 400); // browsers limit how often the address may change
  });
  box.addEventListener("keydown", event => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });
  for (const button of form.querySelectorAll("[data-text]")) {
    button.addEventListener("click", () => {
      remember();
      history.pushState(null, "", location.href); // so that Back brings the old text again
      show(button.dataset.text);
      remember();
    });
  }
  addEventListener("hashchange", fromAddress);
  if (!fromAddress()) show(box.value || find("[data-text]").dataset.text);

  if (location.protocol === "file:") {
    status.textContent =
      "A browser runs the checker only from a server. In this folder, run “python -m http.server”, " +
      "and open the address that it prints.";
    return;
  }
  go.disabled = false;
  fetch(new URL("checker/files.json", here))
    .then(response => response.json())
    .then(files => {
      const size = Math.round(Object.values(files).reduce((sum, file) => sum + file.size, 0) / 1e6);
      if (!worker) status.textContent = `The first check downloads ${size} MB, which your browser keeps.`;
    }, () => {}); // the first check will say that it cannot download
})();
