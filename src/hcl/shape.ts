import type { TreeCursor } from "web-tree-sitter";

/** A node of tree-sitter's tree, copied out of WebAssembly. It has no range or text, so many expressions can share it. */
export interface Shape {
  readonly type: string;
  readonly parent: Shape | undefined;
  child: Shape | undefined;
  next: Shape | undefined;
}

/** Copies the tree below a cursor. */
export function shapeAt(cursor: TreeCursor): Shape {
  const copy = (parent?: Shape): Shape => ({ type: cursor.nodeType, parent, child: undefined, next: undefined });
  const top = copy();
  for (let node = top; ;) {
    // Most nodes are words, and nothing reads what is below one.
    if (node.type !== "variable_expr" && cursor.gotoFirstChild()) {
      node = node.child = copy(node);
      continue;
    }
    while (!cursor.gotoNextSibling()) {
      if (!node.parent) return top;
      cursor.gotoParent();
      node = node.parent;
    }
    node = node.next = copy(node.parent);
  }
}
