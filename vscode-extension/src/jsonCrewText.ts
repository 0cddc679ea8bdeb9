/** The signs of a JSON crew in a file's text, which need not parse: it may be half typed. */

const JSON_TOKEN = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"?|\S/g;
const COMMENT = /^\/[/*]/;

const CREWAI_HEADER = /^[ \t]*\[[ \t]*tool\.crewai[ \t]*\]/m;
const ANY_HEADER = /^[ \t]*\[/m;
const FLOW_TYPE = /^[ \t]*type[ \t]*=[ \t]*["']flow["']/m;
const DEFINITION = /^[ \t]*definition[ \t]*=[ \t]*(["'])(.+?)\1/m;

/** Whether the top-level `agents` begins as a list of text, and `tasks` as a list of objects. */
export function readsLikeJsonCrew(json: string): boolean {
  if (!json.includes('"agents"') || !json.includes('"tasks"')) return false;
  const tokens = (json.match(JSON_TOKEN) ?? []).filter((token) => !COMMENT.test(token));
  return firstOfList(tokens, '"agents"').startsWith('"') && firstOfList(tokens, '"tasks"') === "{";
}

/** The path that `[tool.crewai]` gives for a crew. A classic crew has none, and a flow's is no crew. */
export function crewDefinition(pyproject: string): string | undefined {
  const afterHeader = pyproject.split(CREWAI_HEADER)[1] ?? "";
  const table = afterHeader.split(ANY_HEADER)[0] ?? "";
  if (FLOW_TYPE.test(table)) return undefined;
  return DEFINITION.exec(table)?.[2];
}

/** The first token in the list under a top-level key. Empty if there is no such list. */
function firstOfList(tokens: string[], key: string): string {
  let depth = 0;
  for (const [index, token] of tokens.entries()) {
    if (token === "{" || token === "[") depth += 1;
    if (token === "}" || token === "]") depth -= 1;
    if (depth !== 1 || token !== key) continue;
    const [colon, bracket, first = ""] = tokens.slice(index + 1, index + 4);
    if (colon === ":" && bracket === "[") return first;
  }
  return "";
}
