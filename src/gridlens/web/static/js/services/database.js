/** The browser's IndexedDB, with this tab's memory standing in when it is forbidden or full. */

import { toast } from "../ui/toast.js";

/** @typedef {"games" | "sources"} Store */

/** @type {Record<Store, Map<string, unknown>>} */
const unsaved = { games: new Map(), sources: new Map() };
let warned = false;

/** @type {Promise<IDBDatabase | null>} */
const opened = new Promise((resolve, reject) => {
  const request = indexedDB.open("gridlens", 1);
  request.onupgradeneeded = () => {
    for (const store of Object.keys(unsaved)) request.result.createObjectStore(store, { keyPath: "id" });
  };
  request.onsuccess = () => {
    // Left open, this connection would block a newer page's upgrade.
    request.result.onversionchange = () => request.result.close();
    resolve(request.result);
  };
  request.onerror = () => reject(request.error);
}).catch(() => null);

/**
 * @template T
 * @param {Store} store
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest<T>} act
 * @returns {Promise<T | undefined>} Undefined if it failed.
 */
async function transact(store, mode, act) {
  try {
    const transaction = (await opened)?.transaction(store, mode);
    if (!transaction) return undefined;
    const request = act(transaction.objectStore(store));
    // Committing now lets a write outlive a reload that follows at once.
    transaction.commit();
    return await new Promise((resolve) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => resolve(undefined);
    });
  } catch {
    return undefined;
  }
}

/**
 * @param {Store} store
 * @param {{ id: string, version: number }} value
 */
export async function put(store, value) {
  unsaved[store].set(value.id, value);
  if ((await transact(store, "readwrite", (records) => records.put(value))) === undefined) {
    if (!warned)
      toast("This browser's storage is full or switched off. To keep a puzzle past a reload, share its link.");
    warned = true;
  } else if (unsaved[store].get(value.id) === value) {
    unsaved[store].delete(value.id);
  }
}

/**
 * @param {Store} store
 * @param {string} id
 * @returns {Promise<unknown>}
 */
export async function get(store, id) {
  return unsaved[store].get(id) ?? transact(store, "readonly", (records) => records.get(id));
}

/** @param {Store} store */
export async function ids(store) {
  const saved = (await transact(store, "readonly", (records) => records.getAllKeys())) ?? [];
  return [...new Set([...saved.map(String), ...unsaved[store].keys()])];
}

/**
 * @param {Store} store
 * @param {string} id
 */
export async function remove(store, id) {
  unsaved[store].delete(id);
  await transact(store, "readwrite", (records) => records.delete(id));
}
