/** A failure whose message is written for the user: its cause, then its remedy. */
export class Failure extends Error {
  /**
   * @param {string} message
   * @param {boolean} passing Whether the same request may work a little later.
   */
  constructor(message, passing = false) {
    super(message);
    this.passing = passing;
  }
}

/** @param {unknown} error */
export function messageOf(error) {
  if (error instanceof Failure) return error.message;
  console.error(error);
  return `Something went wrong in the page (${error}). Reload it and try again.`;
}
