import { element, parseHtml } from "../../host/applications/element.js";
import type { Client } from "../../host/client.js";
import type { Notification } from "../../host/notifications.js";

const SHOWN_MS = 6000;

export function showNotifications(client: Client): void {
  client.hooks.on("sandbox.notify", ({ type, text }: Notification) => {
    const toast = element(`li.notification.${type}`, {}, parseHtml(text));
    document.querySelector("#notifications")!.append(toast);
    setTimeout(() => toast.remove(), SHOWN_MS);
  });
}
