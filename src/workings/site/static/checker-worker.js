// Runs the book's own checker, under Pyodide. It is given a page's text, and only ever parses it.
const folder = new URL("checker/", import.meta.url);
const fromNetwork = self.fetch.bind(self);
const START = `
import gc, pickle, sys
sys.setrecursionlimit(10_000)
sys.set_int_max_str_digits(0)
gc.set_threshold(50_000)
with open("site/shelf.pickle", "rb") as stream:
    shelf = pickle.load(stream)
shelf.answer
`;

async function download(url, size, count) {
  const response = await fromNetwork(url);
  if (!response.ok) throw new Error(response.statusText);
  const counting = new TransformStream({
    transform(chunk, out) {
      count(chunk.length);
      out.enqueue(chunk);
    },
  });
  const blob = await new Response(response.body.pipeThrough(counting), response).blob();
  if (blob.size !== size) throw new Error("it is not the file that was listed");
  return blob;
}

// Each is kept under its hash, so a new edition fetches only what has changed.
async function files() {
  const listed = Object.entries(await (await fromNetwork(new URL("files.json", folder), { cache: "no-cache" })).json());
  const total = listed.reduce((sum, [, file]) => sum + file.size, 0);
  const store = await self.caches?.open(folder.href).catch(() => undefined); // none without HTTPS
  const address = (name, hash) => new URL(`${name}?${hash}`, folder).href;
  let done = 0;
  const count = size => postMessage({ kind: "progress", done: (done += size), total });
  const found = await Promise.all(
    listed.map(async ([name, { size, hash }]) => {
      const kept = await store?.match(address(name, hash));
      if (kept) return (done += size), [name, await kept.blob()];
      const blob = await download(address(name, hash), size, count);
      await store?.put(address(name, hash), new Response(blob)).catch(() => {}); // it may be full
      return [name, blob];
    }),
  );
  const current = new Set(listed.map(([name, { hash }]) => address(name, hash)));
  for (const old of (await store?.keys()) ?? []) if (!current.has(old.url)) store.delete(old);
  return new Map(found);
}

async function start(found) {
  postMessage({ kind: "starting" });
  const type = name => (name.endsWith(".wasm") ? "application/wasm" : "text/javascript");
  const typed = name => new Blob([found.get(name)], { type: type(name) });
  const module = name => import(URL.createObjectURL(typed(name)));
  // Pyodide asks for its own files by name.
  self.fetch = async url => new Response(typed(new URL(url).pathname.split("/").pop()));
  const { loadPyodide } = await module("pyodide.mjs");
  const createPyodideModule = (await module("pyodide.asm.mjs")).default;
  const pyodide = await loadPyodide({ indexURL: folder.href, createPyodideModule, env: { PYTHONPATH: "/home/pyodide/site" } });
  for (const [name, blob] of found) {
    if (name.endsWith(".whl") || name === "workings.zip") {
      pyodide.unpackArchive(await blob.arrayBuffer(), "zip", { extractDir: "site" });
    }
  }
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
  return { answer: pyodide.runPython(START), addresses: JSON.parse(await found.get("addresses.json").text()) };
}

let checker;
onmessage = async ({ data: text }) => {
  const found = checker || (await files().catch(() => postMessage({ kind: "unfetched" })));
  if (!found) return;
  try {
    checker ??= await start(found);
    postMessage({ kind: "checking" });
    postMessage({ kind: "answer", report: JSON.parse(checker.answer(text)), addresses: checker.addresses });
  } catch (error) {
    console.error(error);
    postMessage({ kind: "failed", why: String(error.message).trim().split("\n").pop() });
  }
};
