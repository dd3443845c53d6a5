const API_PATH = /^\/(v1|api)\//;
const SUSPECT = /%|\\|\/\//;

function escapeIfUndecodable(segment: string): string {
  try {
    decodeURIComponent(segment);
    return segment;
  } catch {
    return segment.replaceAll("%", "%25");
  }
}

/**
 * Next answers a broken percent-escape with an HTML page, and redirects a doubled slash or a backslash to a path
 * that would name another key. Escaped, they reach the route as the text that was sent and get its JSON answer.
 */
export function escapeApiPath(url: string): string {
  if (!API_PATH.test(url) || !SUSPECT.test(url)) return url;
  return url.replace(/^[^?]*/, (path) =>
    path
      .replace(/[^/]+/g, escapeIfUndecodable)
      .replaceAll("\\", "%5C")
      .replace(/(?<=\/)\//g, "%2F"),
  );
}
