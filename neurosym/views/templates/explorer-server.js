// What the explorer's scripts share. They are joined into one, in the order that app.py gives.
const $ = (id) => document.getElementById(id);

// Gives the server's reply. A fault has `isFault` and a `detail`; with no reply it also `isDown`.
async function post(path, body) {
  const isFile = body instanceof Blob;
  try {
    const response = await fetch(path, {
      method: "POST",
      headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
      body: isFile ? body : JSON.stringify(body),
    });
    if (response.status >= 500) return { isFault: true, detail: "The solver failed on this one." };
    return { ...(await response.json()), isFault: !response.ok };
  } catch {
    const detail = "The solver is not answering. Start “neurosym serve” again, and try once more.";
    return { isFault: true, isDown: true, detail };
  }
}

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function button(className, action, ...children) {
  return Object.assign(element("button", className, ...children), { type: "button", onclick: action });
}

function say(place, words) {
  place.textContent = words || "";
  place.hidden = !words;
}

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
