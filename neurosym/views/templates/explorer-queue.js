// The problems of a loaded file, doubtful ones first. It lasts as long as the tab does.
const queue = (() => {
  const KEY = "neurosym.queue";
  const PAGE = 8;
  const nextButtons = document.querySelectorAll(".next");
  // A problem gains a `rank`, an `answer` and a `doubt` when solved, and `isSeen` when opened.
  let file = null;
  let listed = PAGE;
  try {
    file = JSON.parse(sessionStorage.getItem(KEY));
  } catch {} // With no storage, the file has only to be loaded again.

  function save() {
    try {
      sessionStorage.setItem(KEY, JSON.stringify(file));
    } catch {}
  }

  const ranked = () => (file?.problems ?? []).filter((p) => "rank" in p).sort((a, b) => a.rank - b.rank);
  const waiting = () => ranked().filter((p) => !p.isSeen && !corrections.get(p.text));

  function open(problem) {
    problem.isSeen = true;
    save();
    draw();
    explorer.open(problem.text);
  }

  function row(problem) {
    const state = corrections.get(problem.text) ? "✓ kept" : problem.isSeen ? "seen" : "";
    const words = element("div", "", element("span", "problem", problem.text));
    words.append(element("span", "ns-aside", [problem.answer, state].filter(Boolean).join(" · ")));
    if (problem.doubt) words.append(" ", element("span", "advice ns-compare", `(${problem.doubt})`));
    return element("li", "", words, button("", () => open(problem), "Open"));
  }

  function draw() {
    const problems = ranked();
    const left = waiting();
    // What has been dealt with sinks, so that the top of the list is always what to do next.
    const order = [...new Set([...left, ...problems])];
    $("queued").replaceChildren(...order.slice(0, listed).map(row));
    $("more").hidden = problems.length <= listed;
    for (const next of nextButtons) {
      next.hidden = !left.length;
      next.textContent = `Next problem (${left.length} left)`;
    }
    if (!file) return;
    const total = file.problems.length;
    const doubtful = problems.filter((problem) => problem.doubt).length;
    $("queue-note").textContent = problems.length < total
      ? `${file.name}: solved ${problems.length} of ${total}…`
      : `${file.name}: ${counted(total, "problem")}, ${doubtful} in doubt.`;
  }

  async function solveAll() {
    const mine = file;
    for (const [index, problem] of mine.problems.entries()) {
      if ("rank" in problem) continue;
      const reply = await post("queue/triage", { text: problem.text, expected: problem.expected });
      if (mine !== file) return;
      if (reply.isDown) return say($("queue-fault"), reply.detail);
      const { rank = 0, answer = "No answer", doubt = reply.detail } = reply;
      Object.assign(problem, { rank, answer, doubt });
      if (index % PAGE === 0) draw();
    }
    save();
    draw();
  }

  async function load(chosen) {
    const reply = await post(`queue/file?name=${encodeURIComponent(chosen.name)}`, chosen);
    if (reply.isFault) return say($("queue-fault"), reply.detail);
    const { problems, skipped } = reply;
    const unread = `${counted(skipped.length, "row")} could not be read. ${skipped.slice(0, 3).join(". ")}`;
    say($("queue-fault"), skipped.length && unread);
    [file, listed] = [{ name: chosen.name, problems }, PAGE];
    save();
    draw();
    solveAll();
  }

  $("choose").addEventListener("click", () => $("file").click());
  $("file").addEventListener("change", async () => {
    if ($("file").files.length) await load($("file").files[0]);
    $("file").value = ""; // Or the same file, mended, could not be chosen again.
  });
  for (const next of nextButtons) next.addEventListener("click", () => open(waiting()[0]));
  $("more").addEventListener("click", () => {
    listed *= 4;
    draw();
  });
  addEventListener("pagehide", save);
  draw();
  if (file) solveAll();
  return { draw };
})();
