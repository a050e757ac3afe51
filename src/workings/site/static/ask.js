// Replies to the reader's answer to an exercise.
"use strict";

(() => {
  const { normal, sides, read, fromTree, nodes, columns, near, Unreadable } = window.workingsFormula;
  const NOT_IN_FORM = ["restated", "Nearly.", "That is equal, but not yet in the form asked for."];
  const REVERSED = { "=": "=", "<": ">", ">": "<", "≤": "≥", "≥": "≤" };

  const figures = (x, digits = 4) => String(Number(x.toPrecision(digits))).replace("-", "−");

  // Is `typed` a decimal or a percentage that is `exact`, rounded to two or more figures?
  function isRounded(typed, x, exact) {
    const decimal = /^-?(\d*)(?:\.(\d+))?(?:(?:e|\s*\*\s*10\^\(?)([-+]?\d+)\)?)?\s*(%?)$/i;
    const [, whole, places = "", power = 0, percent] = typed.match(decimal) ?? [];
    if (whole === undefined || Number(whole + places) < 10) return false;
    return Math.abs(x - exact) <= 0.5000001 * 10 ** (power - places.length - (percent ? 2 : 0));
  }

  // Undefined here but not close by, as b/(1 − θ) is at θ = 1. Not so log x at x = −1.
  function isOnAnEdge(formula, row) {
    if (Number.isFinite(formula.at(row))) return false;
    const nudged = (step) => row.map((x, column) => x + step(column) * 1e-7 * (column + 1));
    const steps = [() => 1, () => -1, ...row.flatMap((_, moved) => [1, -1].map((way) => (column) => way * (column === moved)))];
    return steps.some((step) => Number.isFinite(formula.at(nudged(step))));
  }

  // The rows at which `formula` can fairly be judged.
  function fairRows(formula, rows) {
    const inside = rows.filter((row) => !isOnAnEdge(formula, row));
    return 2 * inside.length > rows.length ? inside : rows;
  }

  const misses = (formula, rows, tolerance) => rows.filter((row) => !near(formula.at(row), row.at(-1), tolerance));

  function difference(formula, row, { symbols, solution }) {
    const [x, exact] = [formula.at(row), row.at(-1)];
    const reading = `Read as ${formula.text},`;
    if (!columns(solution).size) {
      // The solution's value would be the whole answer, so it is kept back.
      if (columns(formula).size) return `${reading} your answer has a letter in it. The solution is a number.`;
      if (!Number.isFinite(x)) return `${reading} your answer is undefined.`;
      const value = formula.text === figures(x) ? "" : ` ${figures(x)}, which is`;
      return `${reading} your answer is${value} too ${x < exact ? "small" : "large"}.`;
    }
    let digits = 4;
    while (digits < 15 && figures(x, digits) === figures(exact, digits)) digits++;
    const point = symbols.flatMap(({ shown, offered }, column) =>
      offered || columns(formula).has(column) ? `${shown} = ${figures(row[column])}` : []);
    const yours = Number.isFinite(x) ? figures(x, digits) : "undefined";
    return `${reading} your answer is ${yours} at ${point.join(", ")}. The solution there is ${figures(exact, digits)}.`;
  }

  function judgeValue(typed, box) {
    const formula = box.read(typed);
    const rows = fairRows(formula, box.rows);
    // A plain number is tried at few points, where an unrelated quantity may happen to equal it.
    const isPosed = (column) => box.restated.some((each) => columns(each).has(column));
    const isStray = !columns(box.solution).size && !box.isLabel(typed) && ![...columns(formula)].every(isPosed);
    const [wrong] = isStray ? rows : misses(formula, rows);
    if (!wrong) {
      if (window.workingsRestated(formula, box.solution, box.restated, rows)) return NOT_IN_FORM;
      const where = columns(box.solution).size ? ` at all ${rows.length} points tried` : "";
      return ["right", "Yes.", `That agrees with the solution${where}. This is a numeric comparison, not a proof.`];
    }
    const rounded = rows.every((row) => isRounded(typed, formula.at(row), row.at(-1)));
    if (rounded || (/\.\d\d/.test(typed) && !misses(formula, rows, 2e-3).length)) {
      const verdict = rounded ? "That is right, to the figures that you gave." : "That is close, but not exact.";
      return ["close", "Nearly.", `${verdict} Can you write it without rounding?`];
    }
    return ["wrong", "Not yet.", difference(formula, wrong, box)];
  }

  function readable(side, box) {
    try {
      return box.read(side);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
    }
  }

  // May `side` stand before the answer? Before "=", so may the reader's own name for it, or working.
  function mayLead(side, box) {
    if (!side || box.isLabel(side)) return true;
    if (box.relation !== "=") return false;
    const formula = readable(side, box);
    if (!formula) return /^\p{L}[\p{L}\p{M}\d_ '*^]*(\([^()]*\))?$/u.test(side);
    return !misses(formula, fairRows(formula, box.rows)).length;
  }

  function judge(typed, box) {
    let parts = sides(typed);
    if (parts.length === 3 && box.isLabel(parts[2]) && !box.isLabel(parts[0])) {
      parts = [parts[2], REVERSED[parts[1]], parts[0]];
    }
    const [last, sign = box.relation] = parts.splice(-2).reverse();
    if (!parts.every((part, place) => (place % 2 ? part === "=" : mayLead(part, box)))) {
      const lead = box.label.length ? `what follows “${box.label[0]} ${box.relation}”` : "the value";
      throw new Unreadable(`Type only ${lead}.`);
    }
    if (box.relation === "=" && box.isLabel(last) && !readable(last, box)) return NOT_IN_FORM;
    const reply = judgeValue(last, box);
    if (sign === box.relation || reply[0] === "wrong") return reply;
    return ["wrong", "Not yet.", `The sign should be ${box.relation}, and not ${sign}.`];
  }

  function boxOf(form) {
    const box = JSON.parse(form.dataset.answer);
    const built = (tree) => fromTree(tree, box.symbols, box.functions);
    const solution = built(box.solution);
    const expectsE = nodes(solution).some((node) => node.op === "exp");
    const letters = (text) => normal(text).replace(/[\s_^]/g, "").replace(/∂/g, "d").replace(/star/g, "*").replace(/\|\|/g, ",");
    const isSame = (one, other) => one === other || (one.length > 2 && one.toLowerCase() === other.toLowerCase());
    return {
      ...box,
      solution,
      restated: box.restated.map(built),
      read: (side) => read(side, box.symbols, box.functions, expectsE),
      isLabel: (side) => box.label.some((label) => isSame(letters(label), letters(side))),
    };
  }

  function say(reply, verdict, headline, ...rest) {
    const lead = document.createElement("strong");
    lead.textContent = headline;
    reply.dataset.verdict = verdict;
    reply.replaceChildren(lead, " ", ...rest);
  }

  for (const form of document.querySelectorAll("form.wk-ask")) {
    const [input, reply] = [form.querySelector("input"), form.querySelector(".wk-reply")];
    const box = boxOf(form);
    form.hidden = false;
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      try {
        say(reply, ...judge(input.value, box));
      } catch (error) {
        if (!(error instanceof Unreadable)) throw error;
        say(reply, "unreadable", "Cannot read that.", error.message);
      }
    });
    input.addEventListener("input", () => {
      delete reply.dataset.verdict;
      reply.replaceChildren();
    });
  }

  for (const working of document.querySelectorAll(".wk-find")) {
    const [buttons, reply] = [working.querySelectorAll("button"), working.querySelector(".wk-reply")];
    working.querySelector(".wk-ask-help").hidden = false;
    for (const button of buttons) {
      const { dataset, content } = button.nextElementSibling;
      button.disabled = false;
      button.setAttribute("aria-pressed", "false");
      button.addEventListener("click", () => {
        for (const each of buttons) each.setAttribute("aria-pressed", String(each === button));
        say(reply, dataset.verdict, dataset.headline, content.cloneNode(true));
        reply.scrollIntoView({ block: "nearest" });
      });
    }
  }
})();
