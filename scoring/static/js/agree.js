// Keeps the choices in the address, so that it can be sent at any moment.

import { departureOf } from "./house-rules.js";

const form = document.getElementById("agree");

form.addEventListener("input", () => {
  const inputs = [...form.querySelectorAll("input")].filter((input) => input.type === "hidden" || departureOf(input));
  history.replaceState(null, "", `?${new URLSearchParams(inputs.map(({ name, value }) => [name, value]))}`);
  document.getElementById("to-rulebook").search = location.search;
  const send = document.querySelector("[data-share]");
  if (send) send.dataset.share = location.pathname + location.search;
});
