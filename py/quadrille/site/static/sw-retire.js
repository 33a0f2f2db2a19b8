// `serve` publishes this as sw.js, to retire a worker that a built site left on the same port.
self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.registration.unregister()));
