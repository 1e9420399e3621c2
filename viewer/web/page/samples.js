// The project's own sample files. web.mk adds a line for each to its copy of this file.

/** Gzip in base64, by name. @type {Map<string, string>} */
export const PACKED = new Map();
