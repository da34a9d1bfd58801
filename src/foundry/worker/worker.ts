import { createServer, type WorkerRequest } from "./protocol.js";

const serve = createServer((reply) => self.postMessage(reply));
self.onmessage = (event: MessageEvent<WorkerRequest>) => serve(event.data);
