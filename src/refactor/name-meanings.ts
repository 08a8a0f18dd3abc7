/** How well a name says which thing something is. */
export const Rank = { setting: -2, qualifier: -1, neutral: 0, place: 1, identity: 2, name: 3 } as const;

const WORDS: [number, string][] = [
  [Rank.name, "name key id identifier hostname username login email mail fqdn domain slug alias arn bucket"],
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

/** Unlike a record's `type`, these do not even complete a name. */
const KIND_OF_MACHINE = /(^| )(instance|machine|node|volume|disk|storage|vm) type$/;

/** A key is written into moves, plans and logs, so a credential must never be one, marked sensitive or not. */
const CREDENTIAL =
  /(^| )(password|passphrase|token|psk|pem|credential|connection string|secret( (string|binary|value|data))?|(api|private|public|secret|access|ssh|license|shared|encryption|signing) key)$/;

export function singular(word: string): string {
  return word
    .replace(/ies$/, "y")
    .replace(/(ss|x|[tnr]ch|sh|lias|tatus)es$/, "$1")
    .replace(/(?<=..)s$(?<!ss|tatus|lias|dns|iops)/, "");
}

export function plural(noun: string): string {
  if (singular(noun) !== noun) return noun;
  return /(s|x|ch|sh)$/.test(noun) ? `${noun}es` : `${noun.replace(/(?<=[^aeiou])y$/, "ie")}s`;
}

const wordsByName = new Map<string, readonly string[]>();

function wordsOf(name: string): readonly string[] {
  return wordsByName.getOrInsertComputed(name, () =>
    name
      .replace(/([a-z])([A-Z])/g, "$1 $2")
      .toLowerCase()
      .split(/[^a-z]+/)
      .map(singular)
      .filter((word) => word !== "" && !FILLERS.has(word)),
  );
}

/** A name's words in the singular, with spaces between them: `cidr` for `cidr_blocks`, `port` for `from_port`. */
export function phraseOf(name: string): string {
  return wordsOf(name).join(" ");
}

export function isCredential(name: string): boolean {
  return CREDENTIAL.test(phraseOf(name));
}

/** Whether a list holds credentials even where its items are used as names. `secrets` and `api_keys` may hold their names. */
export function isListOfPasswords(name: string): boolean {
  return /^(password|passphrase|psk|pem)$/.test(wordsOf(name).at(-1) ?? "");
}

/** Whether a field tends to point at something that many items share, as `role` and `subnet_id` do. */
export function isShared(name: string): boolean {
  return /(^| )(role|group|owner|team|project|account|tenant|environment|env|stage|namespace|cluster|vpc|subnet|source|target)( name)?$| (id|arn)$/.test(
    phraseOf(name),
  );
}

/** Whether an argument takes what no two instances can share: their name or their address. */
export function isExclusive(name: string): boolean {
  return rankOf(name) === Rank.name || /^(name|cidr|ip|address|range|prefix)$/.test(wordsOf(name).at(-1) ?? "");
}

/** Whether a number is named as the length of a list, as `subnet_count` is of `subnet_ids`. */
export function isLengthOf(numberName: string, listName: string): boolean {
  const words = wordsOf(numberName);
  const counted = words.filter((word) => !/^(count|num|number|length)$/.test(word));
  const list = wordsOf(listName);
  return counted.length > 0 && counted.length < words.length && counted.every((word) => list.includes(word));
}

/** Judges a field, an argument or a list by its last word. */
export function rankOf(name: string): number {
  const words = wordsOf(name);
  if (isCredential(name) || KIND_OF_MACHINE.test(words.join(" "))) return Rank.setting;
  const rank = RANKS.get(words.at(-1) ?? "") ?? Rank.neutral;
  if (rank <= Rank.neutral || words.length === 1) return rank;
  if (name === "key_name" || words.slice(0, -1).some((word) => SETTING_EVEN_WHEN_NAMED.test(word))) return Rank.setting;
  if (/^(first|last|given|family) name$/.test(words.join(" "))) return Rank.place;
  // `vpc_id` and `role_name` may name some other thing than the item itself.
  return Math.min(rank, Rank.identity);
}

/** Arguments such as `command` or `description` are settings, yet say nothing about the text that is put into them. */
export function rankOfArgument(name: string): number {
  const isFreeText = /^(value|data|tag|content|body|command|script|template|description|comment|note)$/;
  const words = wordsOf(name);
  return isFreeText.test(words.at(-1) ?? "") && !isCredential(name) ? Rank.neutral : rankOf(name);
}

/** Whether a list's name alone shows that it holds settings. `policies` and `images` may well hold names. */
export function isListOfSettings(name: string): boolean {
  const settings =
    /(^| )(size|flavor|sku|class|ami|ttl|weight|capacity|memory|cpu|timeout|count|iops|gb|description|comment|priority|threshold|retention( day)?|user data|engine version)$/;
  const words = phraseOf(name);
  return settings.test(words) || KIND_OF_MACHINE.test(words) || isCredential(name);
}

/** Whether a name is about where something runs. Replicas are spread over such lists, and are not named by them. */
export function isPlacement(name: string): boolean {
  return wordsOf(name).some((word) =>
    /^(zone|az|subnet|subnetwork|region|location|network|placement|datastore)$/.test(word),
  );
}

/** `i` in `for i, disk in var.disks` is a position. `name` in `for name, disk in var.disks` is a map's key. */
export function isIndexName(name: string): boolean {
  return /^[ijn]$|(^|_)(idx|index|i|pos|position)$/.test(name);
}
