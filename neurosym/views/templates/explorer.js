(() => {
  const $ = (id) => document.getElementById(id);
  const editor = $("notation");
  // `text` is the problem on show, `reading` the one picked, and `loaded` its own notation.
  let shown = { text: "", reading: 0, loaded: "" };
  let setAside = null;
  let latest = 0;

  function numberLines(faultyLine = 0) {
    const lines = editor.value.split("\n");
    editor.rows = lines.length + 1;
    $("gutter").replaceChildren(...lines.map((_, index) => {
      const number = document.createElement("div");
      number.textContent = index + 1;
      if (index + 1 === faultyLine) number.className = "ns-fault";
      return number;
    }));
    editor.setAttribute("aria-invalid", faultyLine > 0);
  }

  function showFault(place, { detail, line, column }) {
    place.textContent = detail;
    place.hidden = false;
    if (!line) return;
    numberLines(line);
    const before = editor.value.split("\n").slice(0, line - 1);
    const offset = before.reduce((sum, text) => sum + text.length + 1, column - 1);
    editor.focus();
    editor.setSelectionRange(offset, offset);
  }

  // Gives null after a fault, or when a later request has overtaken this one.
  async function request(body, faultPlace) {
    const ticket = ++latest;
    document.body.setAttribute("aria-busy", true);
    let reply, isGood = false;
    try {
      const response = await fetch("view", {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(body),
      });
      reply = await response.json();
      isGood = response.ok;
    } catch {
      reply = { detail: "The server gave no answer. Check that `neurosym serve` is running." };
    }
    if (ticket !== latest) return null;
    document.body.setAttribute("aria-busy", false);
    $("ask-fault").hidden = $("edit-fault").hidden = true;
    $("note").textContent = "";
    numberLines();
    if (!isGood) {
      showFault(faultPlace, reply);
      return null;
    }
    const hadFocus = $("readings").contains(document.activeElement);
    // The editor lies below the view, and should stay put when the view changes height.
    const anchor = $("edit").contains(document.activeElement) && $("edit").offsetTop - scrollY;
    $("view").innerHTML = reply.html;
    $("forms").replaceChildren(...$("view").querySelectorAll(".ns-forms"));
    $("readings").innerHTML = reply.readings;
    $("news").textContent = reply.summary;
    $("workspace").hidden = false;
    if (anchor !== false) {
      scrollTo(0, $("edit").offsetTop - anchor);
      $("note").textContent = reply.summary;
    }
    if (hadFocus) $("readings").querySelector('[aria-pressed="true"]')?.focus();
    return reply;
  }

  async function load(text, reading, faultPlace) {
    const reply = await request({ text, reading }, faultPlace);
    if (!reply) return;
    if (editor.value !== shown.loaded) setAside = { ...shown, typed: editor.value };
    $("restore").hidden = !setAside;
    editor.value = reply.notation;
    shown = { text, reading, loaded: editor.value };
    numberLines();
  }

  function solveEdit() {
    const graph = editor.value === shown.loaded && shown.loaded ? null : editor.value;
    return request({ text: shown.text, reading: shown.reading, graph }, $("edit-fault"));
  }

  async function download() {
    const reply = await solveEdit();
    if (!reply) return;
    $("note").textContent = reply.example_note;
    if (!reply.example) return;
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([reply.example], { type: "application/jsonl" }));
    link.download = "example.jsonl";
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  }

  function restore() {
    const { typed, ...earlier } = setAside;
    setAside = editor.value === shown.loaded ? null : { ...shown, typed: editor.value };
    shown = earlier;
    $("text").value = shown.text;
    editor.value = typed;
    editor.focus();
    $("restore").hidden = !setAside;
    solveEdit();
  }

  function onSubmit(form, field, isShortcut, action) {
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      action();
    });
    field.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing || !isShortcut(event)) return;
      event.preventDefault();
      form.requestSubmit();
    });
  }

  const solveText = () => load($("text").value, 0, $("ask-fault"));
  onSubmit($("ask"), $("text"), (event) => !event.shiftKey, solveText);
  onSubmit($("edit"), editor, (event) => event.ctrlKey || event.metaKey, solveEdit);
  editor.addEventListener("input", () => numberLines());
  $("download").addEventListener("click", download);
  $("restore").addEventListener("click", restore);
  $("readings").addEventListener("click", (event) => {
    const button = event.target.closest("[data-reading]");
    if (button) load(shown.text, Number(button.dataset.reading), $("edit-fault"));
  });
  $("ask").addEventListener("click", (event) => {
    if (!event.target.dataset.sample) return;
    $("text").value = event.target.dataset.sample;
    solveText();
  });
})();
