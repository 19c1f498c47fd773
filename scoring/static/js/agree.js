// Keeps the choices in the address, so that it can be sent at any moment.

document.getElementById("agree").addEventListener("change", ({ target }) => {
  const query = new URLSearchParams([...new FormData(target.form)].map(([name, value]) => [name, String(value)]));
  history.replaceState(null, "", `?${query}`);
  document.getElementById("to-rulebook").search = location.search;
  const send = document.querySelector("[data-share]");
  if (send) send.dataset.share = location.pathname + location.search;
});
