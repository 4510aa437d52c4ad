/** The browser's IndexedDB, with this tab's memory standing in when it is forbidden or full. */

import { Failure } from "../model/failure.js";
import { toast } from "../ui/toast.js";
import { within } from "./patience.js";

/** @typedef {"games" | "sources"} Store */

const PATIENCE_MS = 10_000;

/** @type {Record<Store, Map<string, unknown>>} */
const unsaved = { games: new Map(), sources: new Map() };
let warned = false;

/** @type {Promise<IDBDatabase | null> | null} Null until it is needed, and again once it has been closed. */
let connection = null;

/**
 * Another tab can hold the database for any length of time, and no event says so.
 * @template T
 * @param {(resolve: (value: T) => void, reject: () => void) => void} start
 * @returns {Promise<T>}
 */
const inTime = (start) => within(PATIENCE_MS, new Promise(start));

/** @returns {Promise<IDBDatabase | null>} */
const connect = () =>
  inTime((resolve, reject) => {
    const request = indexedDB.open("gridlens", 1);
    request.onupgradeneeded = () => {
      for (const store of Object.keys(unsaved)) request.result.createObjectStore(store, { keyPath: "id" });
    };
    request.onsuccess = () => {
      const database = request.result;
      // Left open, this connection would block a newer page's upgrade.
      database.onversionchange = database.onclose = () => {
        database.close();
        connection = null;
      };
      // Even one that comes too late serves from now on.
      connection = Promise.resolve(database);
      resolve(database);
    };
    request.onerror = reject;
  }).catch(() => null);

/**
 * @template T
 * @param {Store} store
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest<T>} act
 * @returns {Promise<T | undefined>} Undefined if this browser gives the page no storage.
 */
async function transact(store, mode, act) {
  connection ??= connect();
  const database = await connection;
  if (!database) return undefined;
  return inTime((resolve, reject) => {
    const transaction = database.transaction(store, mode);
    const request = act(transaction.objectStore(store));
    transaction.onabort = request.onerror = reject;
    if (mode === "readonly") request.onsuccess = () => resolve(request.result);
    else {
      transaction.oncomplete = () => resolve(request.result);
      // Committing now lets a write outlive a reload that follows at once. It would cut a large read short.
      if (!request.onsuccess) transaction.commit();
    }
  }).catch(() => {
    // Safari drops connections without an event, so the next attempt gets a new one.
    database.close();
    connection = null;
    throw new Failure("This browser's storage doesn't answer. Close other gridlens tabs, then try again.", true);
  });
}

/**
 * @param {Store} store
 * @param {{ id: string, version: number }} value
 */
export async function put(store, value) {
  unsaved[store].set(value.id, value);
  if (!(await putDurably(store, value))) {
    if (!warned)
      toast("This browser's storage is full or switched off. To keep a puzzle past a reload, share its link.");
    warned = true;
  } else if (unsaved[store].get(value.id) === value) {
    unsaved[store].delete(value.id);
  }
}

/**
 * @param {Store} store
 * @param {{ id: string, version: number }} value
 * @returns Whether it was saved.
 */
export const putDurably = (store, value) =>
  transact(store, "readwrite", (records) => records.put(value)).then(Boolean, () => false);

/**
 * Set some fields of a record, in one transaction, so that no write from another tab is lost.
 * @param {Store} store
 * @param {string} id
 * @param {object} changes
 */
export async function amend(store, id, changes) {
  await transact(store, "readwrite", (records) => {
    const request = records.get(id);
    request.onsuccess = () => request.result && records.put({ ...request.result, ...changes });
    return request;
  });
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
