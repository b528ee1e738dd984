// Started by a scratch folder's watcher when the process that owned it has died without cleaning up.
import { clearAway, markOf } from "./leftovers.js";
import { killAll, markedWith, ProcessTree } from "./process-tree.js";

const [folder, ownerFile, group] = process.argv.slice(2) as [string, string, string];
if (Number(group) > 1) new ProcessTree(Number(group), markOf(folder)).kill();
else killAll(markedWith(markOf(folder)));
clearAway(folder, ownerFile);
