// The problem on show, and the editor of its working.
const explorer = (() => {
  const editor = $("notation");
  // `text` is the problem on show, `box` the same as the question box holds it, `reading` the one
  // picked, and `loaded` that reading's notation. `lastKept` is what this edit last saved, and
  // `isDraft` says that only typing made it a correction, so undoing the typing unmakes it.
  let shown = null;
  let latest = 0;

  // The gutter repeats each line unseen, which makes it wrap, and sizes the editor.
  function numberLines(faultyLine = 0) {
    $("gutter").replaceChildren(...editor.value.split("\n").map((line, index) => {
      const number = element("span", index + 1 === faultyLine ? "ns-fault" : "", index + 1);
      const row = element("div", "", number);
      row.dataset.line = `${line} `;
      return row;
    }));
    editor.setAttribute("aria-invalid", faultyLine > 0);
  }

  function showFault(place, { detail, line, column }) {
    say(place, detail);
    if (!line) return;
    numberLines(line);
    const before = editor.value.split("\n").slice(0, line - 1);
    const offset = before.reduce((sum, text) => sum + text.length + 1, column - 1);
    editor.focus();
    editor.setSelectionRange(offset, offset);
  }

  // Working that is typed under changed words would be kept with the wrong problem.
  function refreshControls() {
    const isStale = Boolean(shown) && $("text").value !== shown.box;
    $("stale").hidden = !isStale;
    $("mending").disabled = isStale;
    $("workspace").classList.toggle("stale", isStale);
    $("restore").hidden = !shown || !otherEdit();
  }

  function otherEdit() {
    const kept = corrections.get(shown.text);
    return [kept, kept?.earlier].find((edit) => edit && edit.typed !== editor.value);
  }

  // Gives null after a fault, or when a later request has overtaken this one.
  async function request(body, faultPlace) {
    const ticket = ++latest;
    document.body.setAttribute("aria-busy", true);
    const reply = await post("view", body);
    if (ticket !== latest) return null;
    document.body.setAttribute("aria-busy", false);
    $("ask-fault").hidden = $("edit-fault").hidden = $("advice").hidden = true;
    $("note").textContent = "";
    numberLines();
    if (reply.isFault) {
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
    const box = $("text").value;
    const reply = await request({ text, reading }, faultPlace);
    if (!reply) return false;
    editor.value = reply.notation;
    shown = { text, box, reading, loaded: editor.value };
    numberLines();
    refreshControls();
    return true;
  }

  // Shows a problem, with its correction if it has one.
  async function show(text) {
    if ($("text").value !== text) $("text").value = text;
    refreshControls();
    if (!(await load(text, 0, $("ask-fault")))) return;
    if (history.state?.text !== text) history.pushState({ text }, "");
    if (corrections.get(text)) await takeUp(corrections.get(text));
  }

  function takeUp({ reading, typed }) {
    shown = { ...shown, reading, loaded: null };
    editor.value = typed;
    return solveEdit();
  }

  // An edit of another reading sets the last one aside, and so does not lose it.
  function keep() {
    const kept = corrections.get(shown.text);
    if (kept?.typed !== editor.value) {
      const isSameEdit = !kept || kept.typed === shown.lastKept;
      const earlier = isSameEdit ? kept?.earlier : { reading: kept.reading, typed: kept.typed };
      shown.isDraft ||= !kept;
      corrections.put({ text: shown.text, reading: shown.reading, typed: editor.value, earlier });
    }
    shown.lastKept = editor.value;
    refreshControls();
  }

  function onTyping() {
    numberLines();
    if (shown.isDraft && editor.value === shown.loaded) corrections.forget(shown.text);
    else keep();
  }

  async function solveEdit({ isKept = editor.value !== shown.loaded } = {}) {
    const { text, reading, loaded } = shown;
    const typed = editor.value;
    if (isKept) keep();
    const graph = typed === loaded && loaded ? null : typed;
    const reply = await request({ text, reading, graph }, $("edit-fault"));
    if (!isKept) return;
    const { advice, isDown } = await corrections.check({ text, reading, typed });
    if (!reply || isDown || shown.text !== text || editor.value !== typed) return;
    $("note").textContent = `${reply.summary}. Kept${advice ? "" : ", and ready to learn from"}.`;
    say($("advice"), advice && `This cannot be learned from yet. ${advice}`);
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

  function showHistory() {
    if (history.state?.text !== undefined) return show(history.state.text);
    latest += 1;
    document.body.setAttribute("aria-busy", false);
    shown = null;
    $("workspace").hidden = true;
    refreshControls();
  }

  async function open(text) {
    await show(text);
    $("ask").scrollIntoView();
  }

  const solveText = () => show($("text").value === shown?.box ? shown.text : $("text").value);
  onSubmit($("ask"), $("text"), (event) => !event.shiftKey, solveText);
  onSubmit($("edit"), editor, (event) => event.ctrlKey || event.metaKey, solveEdit);
  editor.addEventListener("input", onTyping);
  $("text").addEventListener("input", refreshControls);
  $("keep").addEventListener("click", () => {
    solveEdit({ isKept: true });
    shown.isDraft = false;
  });
  $("restore").addEventListener("click", () => {
    const edit = otherEdit();
    shown.lastKept = null;
    editor.focus();
    if (edit) takeUp(edit);
  });
  $("put-back").addEventListener("click", () => {
    $("text").value = shown.box;
    refreshControls();
  });
  $("readings").addEventListener("click", (event) => {
    const picked = event.target.closest("[data-reading]");
    if (picked) load(shown.text, Number(picked.dataset.reading), $("edit-fault"));
  });
  $("ask").addEventListener("click", (event) => {
    if (event.target.dataset.sample) show(event.target.dataset.sample);
  });
  addEventListener("popstate", showHistory);
  showHistory();
  return { open };
})();
