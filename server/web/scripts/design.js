// The Design tab: the editor's line numbers, unsaved changes, and uploads.
const SIDE_BY_SIDE = 4;
const TRIES = 3;

let isUnsaved = false;

function markUnsaved(now) {
  isUnsaved = now;
  // They would pilot or publish what was saved before.
  if (now) for (const button of document.querySelectorAll(".state button")) button.disabled = true;
}

markUnsaved(document.querySelector("#unsaved") !== null);
addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());
for (const form of document.querySelectorAll(".guarded")) {
  form.addEventListener("input", () => markUnsaved(true));
  form.addEventListener("submit", () => markUnsaved(false));
}

const editor = document.querySelector(".editor textarea");
const gutter = document.querySelector(".gutter");

function goToLine() {
  const line = Number(location.hash.match(/^#line-(\d+)$/)?.[1]);
  if (!editor || !line) return;
  const lines = editor.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
  editor.focus({ preventScroll: true });
  editor.setSelectionRange(start, start);
}

goToLine();
addEventListener("hashchange", goToLine);
editor?.addEventListener("input", () => {
  editor.rows = editor.value.split("\n").length;
  while (gutter.children.length < editor.rows) gutter.append(document.createElement("div"));
  while (gutter.children.length > editor.rows) gutter.lastChild.remove();
});

/** Each request is safe to repeat. A refusal is thrown in the server's own words. */
async function post(url, body, headers, tries = TRIES) {
  const response = await fetch(url, { method: "POST", body, headers }).catch(() => undefined);
  if (response?.ok) return response.text();
  if (tries > 1 && !(response?.status < 500)) {
    await new Promise((resolve) => setTimeout(resolve, 2000));
    return post(url, body, headers, tries - 1);
  }
  if (!response) throw new Error("The server cannot be reached. Press Upload to try again.");
  if (response.status === 401) throw new Error("You are signed out. Reload the page.");
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  throw new Error((page.querySelector("[role=alert]") ?? page.body).textContent);
}

/** The server checks too, but only once everything has been sent. */
function checkSizes(files, limits) {
  if (files.length === 0) throw new Error("Choose some files first.");
  const large = files.find(({ name, size }) => size > limits.fileBytes && !/\.zip$/i.test(name));
  if (large) throw new Error(`${large.name} is larger than ${limits.fileBytes >> 20} MiB.`);
  if (files.length > limits.files || files.reduce((sum, { size }) => sum + size, 0) > limits.bytes)
    throw new Error(`A study can have ${limits.files} files, of ${limits.bytes >> 20} MiB in all.`);
}

async function upload(form, progress) {
  const files = [...form.querySelectorAll("[type=file]")].flatMap((input) => [...input.files]);
  checkSizes(files, form.dataset);
  const size = Number(form.dataset.piece);
  const sent = files.map((file) => ({ name: file.webkitRelativePath || file.name, pieces: [] }));
  const queue = files.flatMap((file, index) =>
    Array.from({ length: Math.ceil(file.size / size) }, (_, number) => async () => {
      const piece = file.slice(number * size, (number + 1) * size);
      sent[index].pieces[number] = await post(new URL("pieces", form.action), piece);
    }),
  );
  Object.assign(progress, { hidden: false, max: queue.length + 1, value: 0 });
  const work = async () => {
    for (; queue.length > 0; progress.value++) await queue.shift()();
  };
  await Promise.all(Array.from({ length: SIDE_BY_SIDE }, work)).finally(() => queue.splice(0));
  const whole = JSON.stringify({ folder: form.folder.value, files: sent });
  await post(form.action, whole, { "content-type": "application/json" });
}

document.querySelector("#upload")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const [button, progress, problem] = ["button", "progress", "[role=alert]"].map((part) =>
    event.target.querySelector(part),
  );
  [button.disabled, problem.hidden, isUnsaved] = [true, true, true];
  const error = await upload(event.target, progress).catch((error) => error);
  isUnsaved = false;
  if (!error) return location.assign(location.pathname);
  problem.textContent = error.message;
  [button.disabled, problem.hidden, progress.hidden] = [false, false, true];
});
