// The list of lemmas, and the induction of new ones.

import { ask, get, isServed, lemmas } from "model/backend.js";
import { subjectKey } from "model/session.js";
import { state, update } from "model/store.js";

const POLL = 400; // ms
const AT_ONCE = 4; // lemmas whose attention is asked for together

const reported = (promise) => promise.catch((error) => update({ problem: error.message }));

export const fetchLemmas = () => reported(lemmas().then((listed) => update({ lemmas: listed })));

async function fetchAttention(lemma) {
  state.attention.set(subjectKey(lemma), await get(lemma, "attention"));
}

// The list first, and then what each lemma needs, for as long as the list is in view.
export async function survey() {
  await fetchLemmas();
  if (isServed) await reported(ask("GET", "corpora").then((corpora) => update({ corpora })));
  const listed = state.lemmas;
  const waiting = (listed ?? []).filter(({ senses }) => senses);
  while (waiting.length && !state.session && state.lemmas === listed && !state.problem) {
    await reported(Promise.all(waiting.splice(0, isServed ? AT_ONCE : Infinity).map(fetchAttention)));
    update({});
  }
}

async function watch(induction) {
  update({ induction });
  if (induction?.state !== "running") return;
  await new Promise((resolve) => setTimeout(resolve, POLL));
  const latest = await ask("GET", "induction");
  if (latest?.state !== "running") await survey();
  await watch(latest);
}

function watchFrom(request) {
  update({ problem: null });
  return request.then(watch).catch((error) => update({ induction: null, problem: error.message }));
}

export const resumeWatching = () => watchFrom(ask("GET", "induction").then((run) => (run?.state === "running" ? run : null)));
export const induce = (request) => watchFrom(ask("POST", "induction", {}, request));
export const cancelInduction = () => reported(ask("DELETE", "induction"));
