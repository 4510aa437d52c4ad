/** What another app has shared with this one. The service worker leaves it in a cache. */

import { SCOPE } from "./offline.js";

/**
 * @param {string} id
 * @returns {Promise<File | string | null>} Null if it is empty, or has been taken already.
 */
export async function takeShared(id) {
  try {
    const [cache, key] = [await caches.open(`gridlens ${SCOPE} shared`), `${SCOPE}shared/${id}`];
    const form = await (await cache.match(key))?.formData();
    await cache.delete(key);
    const file = form?.getAll("file").find((each) => each instanceof File && each.size);
    const [url, text, title] = ["url", "text", "title"].map((name) => String(form?.get(name) ?? "").trim());
    return file ?? (url || addressIn(text) || text || title || null);
  } catch {
    return null;
  }
}

/**
 * Android has no field for a link, so apps put theirs after a few words.
 * @param {string} text
 */
const addressIn = (text) => /^\D{0,200}?(https?:\/\/\S+)$/i.exec(text)?.[1];
