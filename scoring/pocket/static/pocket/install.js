// The page that the host serves. It installs the worker, which has the address from then on.

(async () => {
  const parts = [...document.querySelectorAll("main[lang]")];
  const wanted = navigator.languages.map((tag) => parts.find((part) => part.lang === tag.split("-")[0]));
  const main = wanted.find(Boolean) ?? parts[0];
  for (const part of parts) part.hidden = part !== main;
  document.documentElement.lang = main.lang;

  const bar = main.querySelector("progress");
  const megabytes = (bytes) =>
    (bytes / 1e6).toLocaleString(main.lang, { minimumFractionDigits: 1, maximumFractionDigits: 1 });
  function show(step, detail = "") {
    for (const part of main.querySelectorAll("[data-step]")) part.hidden = !part.dataset.step.split(" ").includes(step);
    main.querySelector("[data-detail]").textContent = detail;
  }

  if (!isSecureContext) return show("insecure");
  if (!navigator.serviceWorker || !window.DecompressionStream || !window.WebAssembly) return show("unable");
  show("fetching");

  let failed = false;
  const scope = new URL(".", location.href).href;
  new BroadcastChannel(`kasino-pocket ${scope}`).onmessage = ({ data }) => {
    if (failed) return;
    failed = Boolean(data.failure);
    const lostSignal = data.failure === "failed" && data.detail.startsWith("TypeError");
    if (failed) return show(data.failure, lostSignal ? "" : data.detail);
    if (data.preparing) {
      bar.removeAttribute("value");
      return show("preparing");
    }
    Object.assign(bar, { max: data.total, value: data.arrived });
    main.querySelector("[data-arrived]").textContent = `${megabytes(data.arrived)} / ${megabytes(data.total)} MB`;
  };

  try {
    const registration = await navigator.serviceWorker.register("worker.js", { type: "module" });
    const worker = registration.active ?? registration.waiting ?? registration.installing;
    const follow = () => {
      if (worker.state === "activated") location.replace(scope);
      if (worker.state === "redundant" && !failed) show("failed");
    };
    worker.addEventListener("statechange", follow);
    follow();
  } catch (error) {
    show(navigator.onLine ? "unable" : "failed", String(error));
  }
})();
