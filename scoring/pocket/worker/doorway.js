// The app's own worker has only the addresses that follow its last slash. This one adds the slash.

addEventListener("fetch", (event) => {
  const { origin, pathname, search } = new URL(event.request.url);
  if (origin + pathname === registration.scope) event.respondWith(Response.redirect(`${registration.scope}/${search}`));
});
