import { ANY_KEY, type Endpoint, type EndpointStep, type MoveStatement } from "./statements.ts";

interface TrieNode {
  statements: MoveStatement[];
  children: Map<string, Map<EndpointStep["key"], TrieNode>>;
}

function emptyNode(): TrieNode {
  return { statements: [], children: new Map() };
}

function childrenMatching(node: TrieNode, step: EndpointStep | undefined): TrieNode[] {
  if (!step) return [...node.children.values()].flatMap((byKey) => [...byKey.values()]);
  const byKey = node.children.get(step.block);
  if (!byKey) return [];
  return step.key === ANY_KEY
    ? [...byKey.values()]
    : [step.key, ANY_KEY].flatMap((key) => byKey.get(key as EndpointStep["key"]) ?? []);
}

/** Move statements by their endpoints. Comparing each with every other would take time in the square of their number. */
export class StatementIndex {
  private readonly root = emptyNode();

  constructor(statements: readonly MoveStatement[]) {
    for (const statement of statements) {
      for (const endpoint of [statement.from, statement.to]) {
        let node = this.root;
        for (const { block, key } of endpoint) {
          node = node.children.getOrInsert(block, new Map()).getOrInsertComputed(key, emptyNode);
        }
        node.statements.push(statement);
      }
    }
  }

  /** The statements with an endpoint that may be this one, hold it or lie in it. */
  touching(endpoint: Endpoint): MoveStatement[] {
    const found: MoveStatement[][] = [];
    for (let nodes = [this.root], depth = 0; nodes.length > 0; depth += 1) {
      nodes = nodes.flatMap((node) => childrenMatching(node, endpoint[depth]));
      for (const node of nodes) found.push(node.statements);
    }
    return found.flat();
  }
}
