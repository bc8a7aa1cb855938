// The npm half of formats.py: reads a task's input as JSON and prints its time and match count.
import { readFileSync } from "node:fs";
import { BracketsManager } from "brackets-manager";
import { InMemoryDatabase } from "brackets-memory-db";
import { Swiss } from "tournament-pairings";

const READY = 2;

async function double({ size }) {
  const storage = new InMemoryDatabase();
  const manager = new BracketsManager(storage);
  await manager.create.stage({
    tournamentId: 0,
    name: "bench",
    type: "double_elimination",
    seeding: Array.from({ length: size }, (_, seed) => `seed ${seed + 1}`),
    settings: { grandFinal: "simple" },
  });
  let played = 0;
  for (let ready; (ready = await storage.select("match", { status: READY })).length; ) {
    for (const { id, opponent1, opponent2 } of ready) {
      const winner = opponent1.id < opponent2.id ? "opponent1" : "opponent2";
      await manager.update.match({ id, [winner]: { result: "win" } });
      played += 1;
    }
  }
  return played;
}

function swiss({ players, round }) {
  return Swiss(players, round).filter((match) => match.player2 !== null).length;
}

const given = JSON.parse(readFileSync(0, "utf8"));
const start = performance.now();
const matches = await { double, swiss }[process.argv[2]](given);
console.log(JSON.stringify({ seconds: (performance.now() - start) / 1000, matches }));
