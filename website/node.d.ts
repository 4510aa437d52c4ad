// The little of Node.js that the builder's scripts use.

declare const process: { argv: string[] };
declare const Buffer: { concat(parts: Uint8Array[]): Uint8Array };

declare module "node:fs" {
  export function readFileSync(path: string): Uint8Array;
  export function readFileSync(path: string | URL, encoding: "utf8"): string;
  export function writeFileSync(path: string, data: string | Uint8Array): void;
}

declare module "node:url" {
  export function pathToFileURL(path: string): URL;
}
