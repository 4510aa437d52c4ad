/** Dropping and pasting, on any screen. */

import { openFile, openText } from "./intake.js";
import { toast } from "./toast.js";

export function acceptDropsAndPastes() {
  const { classList } = document.body;
  let fromThisPage = false;
  addEventListener("dragstart", () => {
    fromThisPage = true;
  });
  addEventListener("dragend", () => {
    fromThisPage = false;
  });
  addEventListener("dragover", (event) => {
    if (fromThisPage) return;
    event.preventDefault();
    classList.add("dropping");
  });
  addEventListener("dragleave", (event) => event.relatedTarget || classList.remove("dropping"));
  addEventListener("drop", (event) => {
    if (fromThisPage) return;
    event.preventDefault();
    classList.remove("dropping");
    if (event.dataTransfer) open(event.dataTransfer);
  });
  addEventListener("paste", (event) => {
    const intoField = event.target instanceof Element && event.target.matches("textarea, [type=text], [type=number]");
    if (!event.clipboardData || (intoField && !filesIn(event.clipboardData).length)) return;
    event.preventDefault();
    open(event.clipboardData);
  });
}

/**
 * A spreadsheet copies its cells as a picture too, but their text is exact.
 * @param {DataTransfer} data
 */
const filesIn = (data) => (data.getData("text/plain").includes("\t") ? [] : [...data.files]);

/** @param {DataTransfer} data */
function open(data) {
  const [file, ...others] = filesIn(data);
  const text = data.getData("text/plain") || data.getData("text/uri-list");
  if (file) openFile(file, file.name);
  else if (text.trim()) openText(text);
  else toast("That held neither a file nor text. Copy a picture or a puzzle, then try again.");
  if (others.length) toast("Files open one at a time, so only the first was taken.");
}
