/** What website/page.py writes above the service worker. `files` has each path's SHA-256, in base64. */
declare const SITE: { version: string; page: string; policy: string; files: Record<string, string> };
