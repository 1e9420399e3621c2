// The page's side of a worker that runs libpodfmt.

/**
 * @typedef {[name: string, ...values: (string | number)[]]} Call an entry point, without "web_"
 * @typedef {Record<string, string | number | ArrayBuffer>} Flat
 * @typedef {{ calls: Call[], blob?: Blob }} Job
 * @typedef {{ results?: Flat[][], failure?: string }} Answer
 */

export class Engine {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** Jobs are answered in order. @type {((answer: Answer) => void)[]} */
  #waiting = [];
  /** @type {Answer | undefined} */
  #broken;

  constructor() {
    this.#worker.onmessage = ({ data }) => this.#waiting.shift()?.(data);
    this.#worker.onerror = () => {
      this.#broken = { failure: "the page's worker did not start; reload the page" };
      for (const answer of this.#waiting.splice(0)) answer(this.#broken);
    };
  }

  /**
   * Makes the calls with nothing between them, up to the first that fails.
   * @param {Call[]} calls
   * @param {Blob} [blob] the file that they read
   * @returns {Promise<Flat[][]>} the records of each
   */
  async run(calls, blob) {
    /** @type {Answer} */
    const { results, failure } =
      this.#broken ??
      (await new Promise((resolve) => {
        this.#waiting.push(resolve);
        this.#worker.postMessage({ calls, blob });
      }));
    if (!results) throw new Error(failure);
    return results;
  }
}

/**
 * Calls to the result never overlap: those made during `work` lead to one more round.
 * @param {() => Promise<void>} work
 */
export function oneAtATime(work) {
  let [running, again] = [false, false];
  return async () => {
    again = true;
    if (running) return;
    running = true;
    while (again) {
      again = false;
      await work();
    }
    running = false;
  };
}
