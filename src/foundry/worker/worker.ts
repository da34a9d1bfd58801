import { createServer, type Request } from "./protocol.js";

const serve = createServer((reply) => self.postMessage(reply));
self.onmessage = (event: MessageEvent<Request>) => serve(event.data);
