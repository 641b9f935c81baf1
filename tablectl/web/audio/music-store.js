// The player's own music file, kept in the browser. It is too big for `localStorage`.

const [SHELF, KEY] = ["files", "music"];

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const finished = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {IDBTransactionMode} mode */
async function openShelf(mode) {
  const opening = indexedDB.open("tablesink");
  opening.onupgradeneeded = () => opening.result.createObjectStore(SHELF);
  const database = await finished(opening);
  const shelf = database.transaction(SHELF, mode).objectStore(SHELF);
  // It closes once that transaction is done.
  database.close();
  return shelf;
}

/** @returns {Promise<File | null>} */
export async function keptMusic() {
  return (await finished((await openShelf("readonly")).get(KEY))) ?? null;
}

/** @param {File | null} file */
export async function keepMusic(file) {
  // A copy, since a chosen file is only a pointer to one that may be moved.
  const copy = file && new File([await file.arrayBuffer()], file.name);
  const shelf = await openShelf("readwrite");
  shelf.put(copy, KEY);
  await new Promise((resolve, reject) => Object.assign(shelf.transaction, { oncomplete: resolve, onabort: reject }));
}
