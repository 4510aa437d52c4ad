/** Gets one address. It starts from its file, and so is free of the policy that keeps the page from other sites. */

/** @param {{ url: string, most: number }} request Reading stops once there are more than `most` bytes. */
async function get({ url, most }) {
  const { ok, status, body } = await fetch(url, { credentials: "omit", referrerPolicy: "no-referrer" });
  if (!ok || !body) return { status };
  const reader = body.getReader();
  const pieces = [];
  for (let size = 0; size <= most; ) {
    const { value } = await reader.read();
    if (!value) break;
    size += value.length;
    pieces.push(value);
  }
  return { file: new Blob(pieces) };
}

addEventListener("message", async ({ data }) => postMessage(await get(data).catch(() => ({}))));
