import type { ComponentChildren } from "preact";

export interface Message {
  title: string;
  detail?: string;
  tone?: "good" | "bad" | "busy";
}

/** What has happened and what to do next. A screen reader reads each change. */
export function Status({ message, children }: { message: Message; children?: ComponentChildren }) {
  return (
    <section class={`card status ${message.tone ?? ""}`}>
      <div role="status">
        <h2>{message.title}</h2> <p>{message.detail}</p>
      </div>
      {children}
    </section>
  );
}
