import { say } from "../../output/static/wording.js";

const problem = document.getElementById("problem");

/** The service's answer, or else null once the cause is shown. */
export async function request(path, options) {
  const response = await fetch(`v1/${path}`, options).catch(() => null);
  if (response?.ok) {
    problem.textContent = "";
    return response;
  }
  const failure = await response?.json().catch(() => null);
  problem.textContent = failure?.detail ?? say.unreachable;
  return null;
}

export async function post(path, body) {
  const headers = { "Content-Type": "application/json" };
  return (await request(path, { method: "POST", headers, body: JSON.stringify(body) }))?.json();
}

/** A function that starts `work`, or has it run once more if it is running. Calls never pile up. */
export function coalesced(work) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await work();
      }
    } finally {
      running = false;
    }
  };
}
