// Changing language loads the page again, so what is in its forms is carried over.
// This runs before the page's own scripts, which then start from the restored values.

const NOTE = "carried-forms";
const here = () => location.pathname + location.search;
const isTick = (field) => field.type === "checkbox" || field.type === "radio";
const isCarried = (field) =>
  field.name && field.name !== "csrfmiddlewaretoken" && field.matches("input:not([type=file]), select, textarea");
const fieldsOf = (form) => [...form.elements].filter(isCarried);
const folds = () => [...document.querySelectorAll("details:not(.popover)")];

function leave(note) {
  const text = JSON.stringify(note);
  try {
    sessionStorage.setItem(NOTE, text);
  } catch {
    window.name = NOTE + text; // storage is off or full, but a tab's name outlives its page too
  }
}

function take() {
  const named = window.name.startsWith(NOTE) && window.name.slice(NOTE.length);
  if (named) window.name = "";
  try {
    const text = named || sessionStorage.getItem(NOTE);
    if (!named) sessionStorage.removeItem(NOTE);
    return JSON.parse(text);
  } catch {
    return null;
  }
}

// A form is known by what it does, as others may come and go around it.
function formsByPurpose() {
  const found = new Map();
  for (const form of document.forms) {
    const actions = [...form.querySelectorAll("[name=action]")].map((field) => field.value);
    let purpose = [form.getAttribute("id"), form.getAttribute("action"), ...actions].join(" ");
    while (found.has(purpose)) purpose += "+";
    found.set(purpose, form);
  }
  return found;
}

function isTouched(field) {
  if (isTick(field)) return field.checked !== field.defaultChecked;
  if (!field.options) return field.value !== field.defaultValue;
  return (
    field.selectedIndex !==
    Math.max(
      0,
      [...field.options].findIndex((option) => option.defaultSelected),
    )
  );
}

// Hidden fields go along, so that the server still knows which state the values were typed over.
function valuesOf(form) {
  const values = {};
  for (const field of fieldsOf(form)) {
    values[field.name] ??= [];
    if (field.checked || !isTick(field)) values[field.name].push(field.value);
  }
  return values;
}

function fill(form, values) {
  form.closest("details:not(.popover)")?.setAttribute("open", ""); // what was typed must be seen
  for (const field of fieldsOf(form)) {
    const given = values[field.name];
    if (!given || field.matches(":disabled")) continue;
    if (isTick(field)) field.checked = given.includes(field.value);
    else if (given.length) field.value = given.shift();
  }
}

const found = take();
const note = found?.address === here() ? found : {};
for (const [purpose, form] of formsByPurpose()) if (note.typed?.[purpose]) fill(form, note.typed[purpose]);
if (note.open?.length === folds().length) {
  for (const [n, fold] of folds().entries()) fold.open ||= note.open[n];
}

document.addEventListener("submit", ({ target, defaultPrevented }) => {
  if (defaultPrevented || !document.getElementById("language")) return;
  const forms = [...formsByPurpose()];
  const read = (chosen) => Object.fromEntries(chosen.map(([purpose, form]) => [purpose, valuesOf(form)]));
  if (target.matches("#language")) {
    // An untouched form is left to show what is true now.
    const touched = forms.filter(([purpose, form]) => note.sent?.[purpose] || fieldsOf(form).some(isTouched));
    leave({ address: here(), typed: { ...note.sent, ...read(touched) }, open: folds().map((fold) => fold.open) });
  } else {
    // The reply may be an error or a preview, and a change of language there leads back to the empty form.
    const { pathname, search } = new URL(target.getAttribute("action") ?? "", location.href);
    leave({ address: pathname + search, sent: read(forms.filter(([, form]) => form === target)) });
  }
});
window.addEventListener("pageshow", ({ persisted }) => persisted && take());
