const endpoint = URL.parse(process.env.AWS_ENDPOINT_URL ?? "");

/** Only a loopback address is ever asked, and only a server that has moto's own API is used. */
export const hasMoto =
  ["127.0.0.1", "localhost", "[::1]"].includes(endpoint?.hostname ?? "") &&
  (await fetch(new URL("/moto-api/", endpoint!), { redirect: "error" }).then(
    (response) => response.ok,
    () => false,
  ));

/** Forgets every resource. Tests that call this must not run beside other tests that use moto. */
export async function resetMoto() {
  if (!hasMoto) throw new Error("AWS_ENDPOINT_URL is not a moto server on loopback");
  const response = await fetch(new URL("/moto-api/reset", endpoint!), { method: "POST", redirect: "error" });
  if (!response.ok) throw new Error(`moto answered the reset with ${response.status}`);
}
