// The fields of a worksheet: each is checked against its pattern, and all are saved as a hand-in.

const answerForm = /** @type {HTMLFormElement} */ (document.querySelector("form"));
const formStatus = /** @type {HTMLOutputElement} */ (answerForm.querySelector("output"));
const saveAnyway = /** @type {HTMLButtonElement} */ (answerForm.querySelector("[name=anyway]"));
const questionGroups = [...answerForm.querySelectorAll("fieldset")];
const answerFields = [...answerForm.querySelectorAll("input")].filter((input) => !input.readOnly);
const draftKey = `labeltrace-sheet/${answerForm.dataset.sheet}`;
let savedAnswers = handInText();

/** @param {HTMLFieldSetElement} group */
function answerIn(group) {
  const filled = [...group.querySelectorAll("input")].filter((input) => input.value);
  if (filled.every((input) => input.readOnly)) return "";
  return filled.map((input) => input.dataset.prefix + input.value).join(", ");
}

function handInText() {
  const lines = questionGroups.map((group, at) => `Q${at + 1}: ${answerIn(group)}`);
  return [`Sheet: ${answerForm.dataset.sheet}`, ...lines, ""].join("\n");
}

/** @param {HTMLFieldSetElement} group */
function checkGroup(group) {
  let advice = "";
  for (const input of group.querySelectorAll("input")) {
    input.value = input.value
      .normalize("NFKC")
      .replace(/[–—−]/g, "-")
      .replace(/^\s+|[\s,;]+$/g, "");
    input.ariaInvalid = String(!input.validity.valid);
    if (!input.validity.valid) advice = input.title;
  }
  /** @type {HTMLElement} */ (group.querySelector("p")).textContent = advice;
}

/** @param {HTMLFieldSetElement} group */
function hasBlanks(group) {
  return [...group.querySelectorAll("input")].some((input) => !input.value);
}

/** @param {boolean} anyway Whether to save even if a field does not know the form of its answer. */
function saveAnswers(anyway) {
  questionGroups.forEach(checkGroup);
  const wrong = answerForm.querySelector("input:invalid");
  saveAnyway.hidden = anyway || !wrong;
  if (wrong instanceof HTMLElement && !anyway) {
    formStatus.value = "Not saved yet: check the marked field.";
    wrong.focus();
    return;
  }
  savedAnswers = handInText();
  const link = document.createElement("a");
  link.href = `data:text/plain;charset=utf-8,${encodeURIComponent(savedAnswers)}`;
  link.download = answerForm.dataset.file ?? "";
  link.click();
  const blanks = questionGroups.flatMap((group, at) => (hasBlanks(group) ? [`Q${at + 1}`] : []));
  formStatus.value = `Saved as ${link.download}.${blanks.length ? ` Not complete: ${blanks.join(", ")}.` : ""}`;
}

for (const group of questionGroups) group.addEventListener("change", () => checkGroup(group));
answerForm.addEventListener("input", () => (formStatus.value = ""));
answerForm.addEventListener("submit", (event) => {
  event.preventDefault();
  saveAnswers(event.submitter === saveAnyway);
});
addEventListener("beforeunload", (event) => {
  if (handInText() !== savedAnswers) event.preventDefault();
});

// The tab's storage outlasts a reload, and leaves nothing for the next user of a lab's computer.
try {
  const draft = JSON.parse(sessionStorage.getItem(draftKey) ?? "[]");
  answerFields.forEach((input, at) => (input.value = draft[at] ?? input.value));
  questionGroups.forEach(checkGroup);
  answerForm.addEventListener("input", () =>
    sessionStorage.setItem(draftKey, JSON.stringify(answerFields.map((input) => input.value))),
  );
} catch {
  // A preview in a sandbox has no storage. The warning on leaving still holds there.
}
