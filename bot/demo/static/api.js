const key = location.hash.slice(1);

export function address(path, query) {
  return `api/${path}?${new URLSearchParams({ ...query, key })}`;
}

/** The server's answer. Throws an error that is fit to show. */
export async function request(path, query, body) {
  const options = body ? { method: "POST", body: JSON.stringify(body) } : { cache: "no-store" };
  const response = await fetch(address(path, query), options).catch(() => {
    throw new Error("The demo is not answering. If it has ended, run “backlot demo” again.");
  });
  if (response.status === 401) {
    throw new Error("Open the whole address that the demo printed, with the key after its #.");
  }
  if (response.status === 413) throw new Error("That is too large to send.");
  if (!response.ok) throw new Error("The demo could not do that. Its terminal may say why.");
  return response.json();
}
