/** A database's URL may hold its password after the user or as a parameter. As in the driver, the parameter wins. */
export function splitPassword(url: string): { address: string; password: string } {
  const address = new URL(url);
  const password = address.searchParams.get("password") || decodeURIComponent(address.password);
  address.password = "";
  // `searchParams.delete` would write the other parameters' spaces as "+", which PostgreSQL's programs don't decode.
  const parameters = address.search.slice(1).split("&");
  address.search = parameters.filter((parameter) => !parameter.startsWith("password=")).join("&");
  return { address: address.href, password };
}
