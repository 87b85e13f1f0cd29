// Where the data comes from: the report's own text, or the workbench's server.

const chapters = JSON.parse(document.getElementById("data").textContent);
const key = new URLSearchParams(location.search).get("key");

export const isServed = chapters === null;

export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

async function request(method, path, query = {}, body = undefined) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  const options = { method, body: JSON.stringify(body), headers: { Authorization: `Bearer ${key}` } };
  let response, content;
  try {
    response = await fetch(`/api/${path}?${new URLSearchParams(given)}`, options);
    content = await response.blob();
  } catch {
    throw new Refusal("The server does not answer; run `wsigraph serve` again and open its link.");
  }
  if (!response.ok) throw new Refusal(JSON.parse(await content.text()).error, response.status);
  return content;
}

export const ask = async (...parts) => JSON.parse(await (await request(...parts)).text());

const pathOf = ({ lemma }, part) => `lemmas/${encodeURIComponent(lemma)}/${part}`;

// One part of a lemma, such as its text or its map.
export async function get(subject, part, query = {}) {
  if (isServed) return ask("GET", pathOf(subject, part), { corpus: subject.corpus, ...query });
  const chapter = chapters.find(({ text }) => text.lemma === subject.lemma);
  if (!chapter) throw new Refusal(`This report has no ${subject.lemma}.`, 404);
  return chapter[part];
}

export const post = (subject, part, body) => ask("POST", pathOf(subject, part), { corpus: subject.corpus }, body);

export const file = (subject, suffix) => request("GET", pathOf(subject, "file"), { corpus: subject.corpus, suffix });

export async function lemmas() {
  if (isServed) return ask("GET", "lemmas");
  return chapters.map(({ text, sheet }) => ({
    lemma: text.lemma,
    corpus: text.corpus,
    frequency: text.frequency,
    instances: text.lines.length,
    senses: sheet.senses.length,
  }));
}

export const onlyLemma = chapters?.length === 1 ? chapters[0].text.lemma : undefined;
