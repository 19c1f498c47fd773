// Members play in the order that they are tapped, and the line-up shows before the match starts.

const form = document.getElementById("tapping");
const field = (name) => form.querySelector(`[name=${name}]`);

function update() {
  const ticked = [...form.querySelectorAll("[name=members]:checked")];
  const known = field("order").value.split(" ");
  const place = (box) => (known.includes(box.value) ? known.indexOf(box.value) : known.length);
  ticked.sort((one, other) => place(one) - place(other));
  field("order").value = ticked.map((box) => box.value).join(" ");
  const guests = field("guests").value.split(/[,;\n]/);
  const names = [...ticked.map((box) => box.labels[0].textContent), ...guests].filter((name) => name.trim());
  const pairs = field("pairs").checked && [4, 6].includes(names.length);
  const lineUp = document.getElementById("line-up");
  const between = (n) => (pairs && n % 2 ? ` ${lineUp.dataset.joiner} ` : pairs ? "\n" : " – ");
  const joined = names.map((name, n) => (n ? between(n) : "") + name.trim());
  lineUp.textContent = joined.join("");
}

if (form) {
  form.addEventListener("input", update);
  window.addEventListener("pageshow", update);
}
