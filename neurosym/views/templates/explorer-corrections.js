// The corrections, kept in the browser as they are typed, listed, and downloaded as one file.
const corrections = (() => {
  // One entry a problem, so that two tabs never write over each other's work. An entry of version 1
  // has `text`, `reading`, `typed` and `time`; once checked, `answer` and `advice`; and it may have
  // the edit that it replaced, as `earlier`.
  const PREFIX = "neurosym.correction:";
  const VERSION = 1;
  const unsaved = new Map();
  let removed = null;

  function stored(key) {
    try {
      const entry = JSON.parse(localStorage.getItem(key));
      return entry?.version === VERSION ? entry : null;
    } catch {
      return null;
    }
  }

  const get = (text) => unsaved.get(text) ?? stored(PREFIX + text);

  function all() {
    let keys = [];
    try {
      keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    } catch {} // The browser forbids storage, which `put` reports.
    const texts = new Set([...keys.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()]);
    return [...texts].map(get).filter(Boolean).sort((a, b) => a.time - b.time);
  }

  function put(entry) {
    entry = { version: VERSION, time: get(entry.text)?.time ?? Date.now(), ...entry };
    try {
      localStorage.setItem(PREFIX + entry.text, JSON.stringify(entry));
      unsaved.delete(entry.text);
    } catch {
      unsaved.set(entry.text, entry);
    }
    changed();
  }

  function forget(text) {
    unsaved.delete(text);
    if (stored(PREFIX + text)) localStorage.removeItem(PREFIX + text);
    changed();
  }

  // Asks whether training can use it, and notes the verdict unless it has changed meanwhile.
  async function check({ text, reading, typed }) {
    const reply = await post("example", { text, reading, graph: typed });
    const advice = reply.isFault ? reply.detail.split("\n")[0] : reply.advice;
    const now = get(text);
    if (now?.typed === typed && !reply.isDown) put({ ...now, answer: reply.answer, advice });
    return { ...reply, advice };
  }

  async function download() {
    const entries = all();
    const ready = [];
    for (const [done, entry] of entries.entries()) {
      $("download-note").textContent = `Checking ${done + 1} of ${entries.length}…`;
      const reply = await check(entry);
      if (reply.isDown) return say($("download-note"), reply.detail);
      if (reply.row) ready.push(reply);
    }
    const left = entries.length - ready.length;
    const languages = [...new Set(ready.map((reply) => reply.language))];
    $("download-note").textContent = [
      ready.length ? `Saved ${counted(ready.length, "correction")} in corrections.jsonl.` : "Nothing was saved.",
      left ? `${counted(left, "correction")} cannot be learned from yet: the list says what to change.` : "",
      languages.length > 1 ? `They mix ${languages.join(" and ")}, and a model learns one language.` : "",
    ].join(" ").trim();
    if (!ready.length) return;
    const file = new Blob(ready.map((reply) => reply.row), { type: "application/jsonl" });
    const href = URL.createObjectURL(file);
    Object.assign(document.createElement("a"), { href, download: "corrections.jsonl" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }

  function remove(entry) {
    removed = entry;
    forget(entry.text);
    $("undo").focus();
  }

  function row(entry) {
    const verdict = entry.advice
      ? element("span", "advice ns-compare", entry.advice)
      : element("span", "ns-aside", entry.answer ? `✓ ${entry.answer}` : "Not solved yet");
    return element(
      "li", "",
      element("div", "", element("span", "problem", entry.text), verdict),
      button("", () => explorer.open(entry.text), "Open"),
      button("", () => remove(entry), "Remove"),
    );
  }

  function draw() {
    const entries = all();
    $("kept").replaceChildren(...entries.map(row));
    $("kept-count").textContent = entries.length || "";
    $("download").disabled = !entries.length;
    $("undo").hidden = !removed || Boolean(get(removed.text));
    $("storage-fault").hidden = !unsaved.size;
  }

  function changed() {
    draw();
    queue.draw();
  }

  $("download").addEventListener("click", download);
  $("undo").addEventListener("click", () => put(removed));
  addEventListener("storage", changed);
  addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
  draw();
  return { get, put, forget, check };
})();
