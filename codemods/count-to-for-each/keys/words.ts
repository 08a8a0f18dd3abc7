/** How well a name says which thing something is. */
export const Rank = { setting: -2, qualifier: -1, neutral: 0, place: 1, identity: 2, name: 3 } as const;

const WORDS: [number, string][] = [
  [Rank.name, "name key id identifier hostname username login email fqdn domain slug alias arn bucket"],
  [
    Rank.identity,
    "mount metric cidr range prefix path device address ip host url uri user group role account repo repository queue topic table " +
      "database db schema service app application team project environment env namespace member principal subnet " +
      "tenant customer label title sid record file filename folder pattern destination source target cluster " +
      "vpc endpoint stage route number rule branch subdomain site function job owner mountpoint volume disk server",
  ],
  [Rank.place, "zone az region location port"],
  [Rank.qualifier, "type protocol direction kind method action permission effect"],
  [
    Rank.setting,
    "size class flavor sku tier plan version count capacity min max enabled enable disabled ami image weight ttl " +
      "timeout interval period threshold description comment note display iops throughput memory cpu core gb mb " +
      "retention day second minute hour priority value content body policy template script command schedule " +
      "engine runtime mode state status level kms tag data color colour replica limit quota",
  ],
];

const RANKS = new Map(WORDS.flatMap(([rank, words]) => words.split(" ").map((word) => [word, rank] as const)));
const FILLERS = new Set(["list", "set", "map", "block", "config", "all", "of", "per", "by", "in", "to", "from"]);

/** `policy_arn` says which policy; `ami_id`, `key_name` and `display_name` are still settings. */
const SETTING_EVEN_WHEN_NAMED = /^(ami|image|kms|display|size|sku|class|flavor|type|tier|version|engine|plan)$/;

/** A key is written into moves, plans and logs, so a credential must never be one, marked sensitive or not. */
const CREDENTIAL =
  /(^| )(password|passphrase|token|psk|pem|credential|connection string|secret( (string|binary|value|data))?|(api|private|public|secret|access|ssh|license|shared|encryption|signing) key)$/;

export function singular(word: string): string {
  return word
    .replace(/ies$/, "y")
    .replace(/(ss|x|[tnr]ch|sh|lias|tatus)es$/, "$1")
    .replace(/(?<=..)s$(?<!ss|tatus|lias|dns|iops)/, "");
}

function wordsOf(name: string): string[] {
  const words = name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z]+/);
  return words.map(singular).filter((word) => word !== "" && !FILLERS.has(word));
}

/** Judges a field, an argument or a list by its last word. */
export function rankOf(name: string): number {
  const words = wordsOf(name);
  if (CREDENTIAL.test(words.join(" "))) return Rank.setting;
  const rank = RANKS.get(words.at(-1) ?? "") ?? Rank.neutral;
  if (rank <= Rank.neutral || words.length === 1) return rank;
  if (name === "key_name" || words.slice(0, -1).some((word) => SETTING_EVEN_WHEN_NAMED.test(word))) return Rank.setting;
  // `vpc_id` and `role_name` may name some other thing than the item itself.
  return Math.min(rank, Rank.identity);
}

/** Arguments such as `command` or `description` are settings, yet say nothing about the text that is put into them. */
export function rankOfArgument(name: string): number {
  const isFreeText = /^(value|data|tag|content|body|command|script|template|description|comment|note)$/;
  const words = wordsOf(name);
  return isFreeText.test(words.at(-1) ?? "") && !CREDENTIAL.test(words.join(" ")) ? Rank.neutral : rankOf(name);
}

/** Whether a list's name alone shows that it holds settings. `policies` and `images` may well hold names. */
export function isListOfSettings(name: string): boolean {
  const settings =
    /(^| )(size|flavor|sku|class|ami|ttl|weight|capacity|memory|cpu|timeout|count|iops|gb|description|comment|priority|threshold|retention( day)?|user data|engine version|(instance|machine|node|volume|disk|vm) type)$/;
  const words = wordsOf(name).join(" ");
  return settings.test(words) || CREDENTIAL.test(words);
}

/** Whether a name is about where something runs. Replicas are spread over such lists, and are not named by them. */
export function isPlacement(name: string): boolean {
  return wordsOf(name).some((word) =>
    /^(zone|az|subnet|subnetwork|region|location|network|placement|datastore)$/.test(word),
  );
}
