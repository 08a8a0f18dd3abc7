/** Every reason for which tfmod refuses, with its meaning. A test holds docs/refusals.md to this table. */
export const REASONS = {
  // Values and deployments
  "list-shifted": "The list was edited since it was last applied, or may have been. This one fails `tfmod check`",
  "unseen-inputs": "The keys depend on variables whose deployed values are not in the repository",
  "unseen-callers": "Something that tfmod cannot read, or cannot give moves to, may also deploy the module",
  "private-value": "The keys come from the environment or from a file that git ignores, and no flag names that source",
  "needs-state": "The fix needs a value that only the state has, such as that of a data source",
  "unknown-workspace": "The keys hold the workspace's name",
  "unread-module": "A remote module gives the keys, or would move to another folder, and has not been downloaded",
  "deployments-disagree": "One index is different items in two deployments that share their moves",
  "state-disagrees":
    "The state contradicts the values in sight and does not show the keys, or shows a pending edit that another deployment may have applied",
  "no-items": "The list is empty, and only by a variable's default",
  "unguardable-keys":
    "The keys may differ in a deployment that tfmod cannot see, and no guard in the root can check them",
  "unsupported-expression": "tfmod cannot evaluate the list",
  "invalid-value": "Terraform would reject the list or the count",
  "unreadable-file": "A file that the block depends on does not parse",

  // Keys
  replicas: "The instances differ only in number, so `count` is right. This is never reported",
  "computed-keys": "The keys are not known until apply",
  "no-identity": "Nothing in the items names them",
  "duplicate-keys": "The names of the items repeat",
  "unknown-key-field":
    "`tfmod-key` names something that the block does not count over, or is not an expression of the item",
  "sensitive-value": "The list or the count is sensitive",
  "computed-index":
    "The item is found by arithmetic on `count.index`, in one of two lists, or by going round a list several times",

  // Rewriting
  "old-terraform":
    "`required_version`, or syntax that Terraform 0.15 removed, rules out a feature that the fix needs, such as `moved` blocks",
  "overridden-block": "An override file, or a `.tofu` twin, defines the block too",
  "path-in-value": "A module puts `path.module` into a value, and the change would spell that path differently",
  "conflicting-move": "A `moved` or `removed` block already uses one of the addresses, or would fall out of order",
  "index-on-destroy": "A destroy provisioner reads `count.index`",
  "fixed-index-needed": "An `import`, `replace_triggered_by` or `action_trigger` names a position that has no one key",
  "dependency-cycle": "The new reference or dependency would make a cycle",
  "lifecycle-spreads": "The new reference would spread `create_before_destroy` over a whole module",
  "deferred-read": "A data source would come to be read only at apply",
  "shadowed-name": "A loop variable hides `each`, `var` or another name that the rewrite needs",
  "whole-module-read": "Something reads a whole module, and would see its new output",

  // AWS
  "no-route": "There is no place from which the block that must come first can be named",
  "explicit-false": "The block sets `create_before_destroy = false`",
  "published-module": "The module is published, so `create_before_destroy` would change it for every user",
  "no-output": "No output of the module gives the subnets' IDs, so an anchor has nothing to read",
  "fixed-name": "A security group with a fixed name is about to be replaced, and a second of that name cannot exist",
  "flag-spreads": "`create_before_destroy` would spread to a dependency whose own replacement could then fail",
  "outside-state": "Load balancers are made outside the state, and no sweep can be added",
  "wait-expression": "`wait` is an expression that is false in some deployment",
  "primary-left-out": "`private_ips` no longer has the interface's primary address. This one fails `tfmod check`",
  "state-differs": "The state has other addresses on the network interface, or does not show it to be new",
  "unknown-addresses": "The interface's addresses cannot be worked out from the code and the state",
  "reorder-by-hand":
    "The order must change in a var file, a shared value or an expression. The finding gives the order",
  "orders-differ": "Instances share one written list and have different orders",
  "conflicting-argument": "The interface also sets an address count, the list, or its flag as an expression",
  "changes-ignored": "`ignore_changes` covers the addresses",
  "set-needed-at-plan":
    "A `count` or `for_each` reads `.private_ips`, which in list mode is unknown until the interface exists",
  "update-spreads": "The update would fire a `replace_triggered_by`, or defer a data source that other resources use",
  "provider-version": "A constraint or the lock file holds the AWS provider below the version that the fix needs",

  // Rename
  "invalid-name": "The new name is not one that Terraform allows, or the new address is of another kind or type",
  "name-taken": "The new name is declared, set or read already, or may still be in a state",
  "unfollowed-use": "A use of the name cannot be followed, as where a module's outputs are taken as a whole",
  "shared-setting": "A var file, a test or a Terragrunt file sets the name for another module too",
  "unapplied-change":
    "A resource behind a call may have gained or lost `count` since it was applied, and moving the call would replace it",

  // Extract and inline
  "cannot-cross": "Something cannot pass a module's boundary, as a `replace_triggered_by` cannot",
  "unfit-module": "The module or its call cannot take the blocks or give them up, as with `count` or another caller",
  "type-conversion": "A variable converts its value in a way that no expression of the caller's would",
  "lost-condition": "A module's validation or precondition has no resource to go to",
  "mixed-line-ends": "A heredoc would go to a file with other line ends, and so change its value",

  // Moves and prune
  "missing-moves": "The state has numbered instances of a block that now has `for_each`. This one fails `tfmod check`",
  "ambiguous-match": "An object in the state fits several new instances, or several objects fit one",
  "no-match": "An object in the state fits no new instance, so the next plan destroys it",
  "wrong-pinned-order": "A pinned order is not this deployment's, so the plan would renumber its objects",
  "still-needed": "Some deployment or caller may not have applied a move or a guard yet",

  // Checks on every fix
  "module-has-errors": "The fix touches a module with an error, such as a file that does not parse",
  "unrewritable-file": "The fix needs an edit in a JSON, test, downloaded, ignored, excluded or linked file",
  "ignored-block": "The fix is shared with a block that is ignored",
  "unsafe-fix": "The fix adds an update or a resource to the plan, and `--unsafe-fixes` was not given",
  "comment-in-the-way": "The fix would drop a comment",
  "overlapping-fix": "The fix still overlaps another after that one is made",
  "invalid-rewrite": "The result would not parse, which is a fault in the codemod",
} as const;

export type Reason = keyof typeof REASONS;
