// Tells whether an answer that has the right value has left the work undone.
"use strict";

window.workingsRestated = (() => {
  const { nodes, columns, near } = window.workingsFormula;
  const KINDS = { "-": "+", "/": "*" };

  const kind = (node) => KINDS[node.op] ?? node.op;
  const unsigned = (node) => (node.op === "neg" ? unsigned(node.args[0]) : node);
  const hasNames = (node) => columns(node).size > 0;
  const isNumeral = (node) => unsigned(node).op === "number";
  const isFraction = (node) => isNumeral(node) || (unsigned(node).op === "/" && unsigned(node).args.every(isNumeral));
  const size = (node) => (isFraction(node) || !node.args.length ? 1 : node.args.reduce((sum, arg) => sum + size(arg), 0));

  // 3/8, 0.375, 1 + 1/8, 3/2^3 or 3.75·10^−1.
  function isWrittenOut(signed) {
    const isPower = (node) => isNumeral(node) || (node.op === "^" && node.args.every((arg) => isPower(arg) || isFraction(arg)));
    const node = unsigned(signed);
    const [left, right] = node.args;
    if (node.op === "+") return isNumeral(left) && right.op === "/" && isFraction(right);
    if (node.op === "*") return isNumeral(left) && right.op === "^" && right.args[0].text === "10" && isPower(right);
    return node.op === "/" ? node.args.every(isPower) : isPower(node);
  }

  // The terms of a sum, the factors of a product, or a function's arguments. Signs are dropped,
  // and so are the plain numbers that multiply a name.
  function operands(node) {
    if (!"+*".includes(kind(node))) return node.args;
    const flat = (part) => (kind(part) === kind(node) && !isFraction(part) ? part.args.map(unsigned).flatMap(flat) : [part]);
    return kind(node) === "*" && hasNames(node) ? flat(node).filter(hasNames) : flat(node);
  }

  // What is left of −2 log(xy)/3 without its constant factors.
  function core(signed) {
    const node = unsigned(signed);
    return kind(node) === "*" && hasNames(node) && operands(node).length === 1 ? core(operands(node)[0]) : node;
  }

  // Has `part` the value of `wanted`, up to a sign, with no more of the work done?
  function standsFor(part, wanted, within, rows) {
    if (wanted.op === "name") return columns(part).has(wanted.column) && rows.every((row) => near(part.at(row), wanted.at(row)));
    // At θ = 1/2, a/θ has the value of 2a; but to write 2a is to have done the division.
    const divides = (node, by) => nodes(node).some((each) => each.op === "/" && by(each.args[1]));
    if (divides(wanted, hasNames) && !divides(part, () => true) && part.op !== "name") return false;
    const isTurnedOver = within === "log" && part.op === "/" && part.args[0].text === "1";
    const changes = [(x) => x, (x) => -x, ...(isTurnedOver ? [(x) => 1 / x] : [])];
    return changes.some((change) => rows.every((row) => near(change(part.at(row)), wanted.at(row))));
  }

  // Is `node` the same operation as `model`, on the same values?
  function isLike(node, model, rows) {
    if (model.op === "name") return node.column === model.column;
    if (kind(node) !== kind(model) || isFraction(node)) return false;
    const unused = [...operands(node)];
    return operands(model).every((wanted) => {
      const place = unused.findIndex((part) => standsFor(part, wanted, model.op, rows));
      return place >= 0 && unused.splice(place, 1);
    });
  }

  // The outermost parts of the question that the solution has worked away.
  function workedAway(part, solution, rows) {
    const model = core(part);
    if (isFraction(model) || model.op === "constant") return [];
    if (!nodes(solution).some((node) => isLike(node, model, rows))) return [model];
    return operands(model).flatMap((each) => workedAway(each, solution, rows));
  }

  function repeats(answer, question, solution, rows) {
    if (answer.text === question.text) return true;
    const parts = workedAway(question, solution, rows);
    // All arithmetic on the same numbers has the same value, so there a shorter form is progress.
    const remains = (model) =>
      nodes(answer).some((node) => isLike(node, model, rows) && (hasNames(model) || size(node) >= size(model)));
    return parts.length > 0 && parts.every(remains);
  }

  // As c does in (c/n)·(x/c).
  function cancels(answer, column, rows) {
    const moved = (row, factor) => row.map((x, place) => (place === column ? factor * x + 0.013 : x));
    return rows.every((row) => [0.37, 1.9].every((factor) => near(answer.at(moved(row, factor)), answer.at(row))));
  }

  return (answer, solution, questions, rows) => {
    if (isFraction(answer) || answer.text === solution.text) return false;
    if (isFraction(solution) && !isWrittenOut(answer)) return true;
    const needless = [...columns(answer)].filter((column) => !columns(solution).has(column));
    return (
      needless.some((column) => cancels(answer, column, rows)) ||
      questions.some((question) => repeats(answer, question, solution, rows))
    );
  };
})();
