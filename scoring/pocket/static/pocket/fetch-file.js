// Fails unless the reply is a download, which has a name.
export async function fetchFile(address) {
  const reply = await fetch(address);
  const [, name] = reply.headers.get("Content-Disposition").match(/filename="(.+)"/);
  const content = await reply.blob();
  return new File([content], name, { type: content.type });
}
