// The page's side of a worker that runs libpodfmt.

import { moduleBytes, startWorker } from "./runtime.js";

/**
 * @typedef {Map<string, Blob | null>} Folder null lists a file that has not been read
 * @typedef {[name: string, ...values: (string | number | Blob | Folder)[]]} Call an entry point,
 *   without "web_"
 * @typedef {Record<string, string | number | ArrayBuffer>} Flat
 * @typedef {{ level: "progress" | "note" | "warning" | "error", text: string, done: number }} Heard
 * @typedef {{ calls: Call[] } | { module: ArrayBuffer }} Job
 *
 * @typedef {object} Answer
 * @property {Flat[][]} [results]
 * @property {string} [failure]
 * @property {boolean} [crashed] so the module has forgotten all
 * @property {string} [wanted] the file of a Folder that must be read first
 * @property {Heard} [heard] the job goes on
 */

export class Engine {
  /** @type {Promise<Worker> | undefined} */
  #worker;
  /** Jobs are answered in order. @type {((answer: Answer) => void)[]} */
  #waiting = [];
  /** Counts the times that the module has forgotten all. */
  life = 0;
  /** Whatever stands for the file that it has open. @type {unknown} */
  holds;

  async #start() {
    const worker = startWorker();
    worker.onmessage = ({ data }) => this.#answer(data);
    worker.onerror = () => this.stop("the page's worker has stopped; try again");
    worker.postMessage({ module: await moduleBytes() });
    return worker;
  }

  /** @param {Answer} answer */
  #answer(answer) {
    if (answer.crashed) this.life++;
    (answer.heard ? this.#waiting[0] : this.#waiting.shift())?.(answer);
  }

  /** Ends the worker, and fails its jobs. The next job gets a new one. @param {string} failure */
  stop(failure) {
    const end = (/** @type {Worker} */ worker) => {
      worker.onmessage = null;
      worker.terminate();
    };
    this.#worker?.then(end, () => {});
    this.#worker = undefined;
    this.life++;
    for (const answer of this.#waiting.splice(0)) answer({ failure });
  }

  /**
   * Makes the calls with nothing between them, up to the first that fails. The error's cause is
   * the answer's `wanted`.
   * @param {Call[]} calls
   * @param {(heard: Heard) => void} [hear] the library's progress, notes and warnings
   * @returns {Promise<Flat[][]>} the records of each
   */
  run(calls, hear) {
    return new Promise((resolve, reject) => {
      this.#waiting.push(({ heard, results, failure, wanted }) => {
        if (heard) hear?.(heard);
        else if (results) resolve(results);
        else reject(new Error(failure, { cause: wanted }));
      });
      this.#worker ??= this.#start();
      this.#worker.then(
        (worker) => worker.postMessage({ calls }),
        (error) => this.stop(error.message),
      );
    });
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
