// Reads exports from standard input, and prints the final standings that brackets-manager finds
// for each one's last stage. It first plays out what is unplayed, the better seed winning.
import { readFileSync } from "node:fs";
import { BracketsManager } from "brackets-manager";
import { InMemoryDatabase } from "brackets-memory-db";

const READY = 2;

async function standings(exported) {
  const storage = new InMemoryDatabase();
  const manager = new BracketsManager(storage);
  await manager.import(exported, true);
  const stage = (await storage.select("stage")).at(-1);
  for (let ready; (ready = await storage.select("match", { status: READY })).length; ) {
    const { id, opponent1, opponent2 } = ready[0];
    const winner = opponent1.id < opponent2.id ? "opponent1" : "opponent2";
    await manager.update.match({ id, [winner]: { result: "win" } });
  }
  const byWins = stage.type === "round_robin" ? { rankingFormula: (row) => row.wins } : undefined;
  return manager.get.finalStandings(stage.id, byWins);
}

const answers = [];
for (const exported of JSON.parse(readFileSync(0, "utf8"))) answers.push(await standings(exported));
console.log(JSON.stringify(answers));
