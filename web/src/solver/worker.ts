import { Refusal } from "../model/limits";
import type { Fault, Reply, Request } from "./protocol";
import { createTasks } from "./tasks";

// A worker inside the solver receives no messages, and shared memory needs headers that static hosts do not send.
// It can still see whether a blob address is alive, by a blocking read that never leaves the browser.
function isCut(lifeline: string): boolean {
  const probe = new XMLHttpRequest();
  try {
    probe.open("GET", lifeline, false);
    probe.send();
    return probe.status !== 200;
  } catch {
    return true;
  }
}

function reply(message: Reply) {
  postMessage(message);
}

async function serve({ task, input, voice, lifeline }: Request) {
  const tasks = createTasks(voice, (progress) => {
    reply({ kind: "progress", progress });
    return lifeline !== undefined && isCut(lifeline) ? "stop" : undefined;
  });
  try {
    reply({ kind: "done", output: await tasks[task](input as never) });
  } catch (error) {
    const { message, code, readings } = error as Fault;
    // Except in a paste, the line is one of JSON that the page wrote and the player never saw.
    const cause = task === "read" ? message : message.replace(/^(line 1: |文本第 1 行：)/, "");
    if (error instanceof Refusal) reply({ kind: "refused", reason: error.reason });
    else reply({ kind: "failed", fault: { message: cause, code, readings } });
  }
}

addEventListener("message", (event: MessageEvent<Request>) => void serve(event.data));
