"""Each bound and pruning rule of the core, broken on purpose: `python tests/mutants.py [NAME...]`.

A copy of the core is built with one fault at a time, and the checks that CI runs must notice it. The races between
threads show only on two cores or more.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CHECKS = {"runtime": [], "crosscheck": ["1", "5000", "14", "1"]}  # as in scripts/check-core

# For each file of src/cpp, by name: the sound text and the broken one.
MUTANTS = {
    "solve/context.h": {
        "low-from-any-game": (" && known.low_version <= probe.game", ""),
        "high-from-any-game": (" && known.high_version >= probe.game", ""),
        "refuted-by-a-tie": ("known.high < probe.beta", "known.high <= probe.beta"),
        "failure-outlasts-its-threshold": ("effort <= probe.threshold || ", ""),
    },
    "solve/cash.h": {
        "mover-earns-no-pass": ("!= 0) game = kWePass;", "!= 0) game = kWeAreFavoured;"),
        "rival-earns-no-pass": ("if (game == kTheyAreFavoured) game = kTheyPass;", ""),
    },
    "endgame/home.h": {"home-needs-no-help": (">= all ? floes", ">= 0 ? floes")},
    "solve/node.h": {
        "own-area-skipped-in-the-real-game": ("(game < kReal && has_choice)", "has_choice"),
        "attacker-never-retreats": (" && has_choice)", " && (has_choice || true))"),
    },
    "solve/two_player_search.cpp": {
        "child-from-another-game": ("asked.game = next;", "asked.game = flipped(next);"),
        "pass-never-tried": ("probe.game == kWePass && !mustplay.any()", "false"),
        "relaxed-taken-for-real": ("(found.value >= probe.beta) == (game == kTheyAreFavoured)", "true"),
        "failure-stored-as-thorough": ("version = (yes ? 1 : -1) * version_of(outcome.best.effort);", "version = 0;"),
    },
    "solve/sums.cpp": {
        "no-pass-in-the-rest": ("Probe{kTheyPass, probe.beta - sure", "Probe{kTheyAreFavoured, probe.beta - sure"),
        "no-pass-aside": ("aside.passed(), kWePass)", "aside.passed(), kWeAreFavoured)"),
        "no-pass-after-starting-aside": ("value_aside(aside, kTheyPass)", "value_aside(aside, kTheyAreFavoured)"),
        "aside-from-any-game": ("known.high_version >= game ? known.high", "true ? known.high"),
        "aside-counted-at-its-unproven-bound": ("game < kReal ? low : high", "game < kReal ? high : low"),
        "link-on-both-sides": ("split.link ^ joining", "0"),
        "always-moves-first": ("return moves_first ? test(rest", "return true ? test(rest"),
        "starts-aside-out-of-turn": (" || !moves_first", ""),
        "starts-in-both-parts": ("beyond(first), false)", "beyond(first), true)"),
    },
    "solve/bounds.h": {
        "whole-area-caught": ("solo.best(alone, node.rival, beta - bound.value)", "hoped"),
        "busy-penguin-shares": ("node.rival & ~around(alone)", "node.rival"),
        "floe-paired-twice": ("contested & ~sure.paired", "contested"),
        "richer-of-a-pair": ("sure.value += ice.worth_at(second)", "sure.value += ice.worth_at(best)"),
        "single-exit-is-sure": ("std::min(unpaired, ice.worth_at(best))", "ice.worth_at(best)"),
        "threat-cannot-be-blocked": (" & ~between(move.from, move.to)", ""),
        "threat-needs-no-pairs": (" & ~bound.paired", ""),
        "threat-needs-no-area": ("replies.theirs[i] &", "~replies.landing[i] &"),
    },
    "solve/paranoid_search.cpp": {
        "paranoid-catches-all": ("context_.solo.best(alone, state.penguins[player])", "ice_.worth(alone)"),
        "paranoid-reaches-less": ("+ ice_.worth(reaches[player])", "+ ice_.worth(reaches[player]) - kFish"),
        "paranoid-earns-no-pass": ("game.passers |= 1U << player", "game.passers |= 0U"),
        "stand-aside-unearned": ("!has(game.passers, player))", "game.passers == 0)"),
        "contender-by-catch": ("most[player] >= state.best_rival(player_)", "most[player] >= rivals_least"),
        "key-without-gaps": ("best_rival - state.score[player] + 1", "best_rival * 0 + 1"),
        "placing-gains-half": ("all = ice_.worth(state.free)", "all = ice_.worth(state.free) / 2"),
    },
    "solve/placement_search.cpp": {
        "placements-gain-half": ("all = ice_.worth(state.free)", "all = ice_.worth(state.free) / 2"),
        "key-without-hands": ("8 * state.hand[state.turn] + state.hand[rival]", "state.placing()"),
        "always-the-rivals-turn": ("if (next.turn == state.turn)", "if (false)"),
    },
    "solve/root_solver.cpp": {
        "route-taken-for-the-best": ("best += known.high;", "best += known.low;"),
        "contested-floes-forgotten": ("contested_in(reaches)) == 0 ? best", "contested_in(reaches)) + 1 != 0 ? best"),
        "upper-game-proves-low": ("value >= beta && game != kWeAreFavoured", "value >= beta"),
        "lower-game-proves-high": ("value < beta && game != kTheyAreFavoured", "value < beta"),
        "rivals-game-unflipped": ("flipped(game), 1 - beta", "game, 1 - beta"),
        "move-need-not-keep-the-bound": ("game, value) >= value", "game, value) >= value - kFish"),
        "win-claimed-without-its-move": ("(low_ >= 0 || !is_open()))", "!is_open())"),
        "draw-left-open": ("    decide(guess > 0 ? 0 : 1, guess > 0);", ""),
    },
    "runtime/transposition_table.h": {
        "torn-read-accepted": ("version.load(std::memory_order_relaxed) == (before & ~1U)", "before + 1 != 0"),
        "write-unannounced": ("(idle, idle + 1,", "(idle, idle,"),
        "tag-ignored": ("bool same = tag == other.tag", "bool same = true"),
        "dearer-entry-replaced": ("slots[1].cost() < slots[0].cost()", "slots[1].cost() > slots[0].cost()"),
        "growth-moves-nothing": ("move_entries(*old, grown, counter);", ""),
    },
    "runtime/busy_table.h": {
        "busy-move-dropped": ("put_off[waiting++] = move;", ""),
        "eldest-put-off": ("!eldest && ", ""),
        "mark-never-cleared": ("slot_.store(0, std::memory_order_relaxed);", ""),
    },
    "runtime/shared_path.h": {
        "settled-search-goes-on": ("if (highest.step != nullptr) throw", "if (false) throw"),
        "value-of-another-position": ("if (settled.step != &step) throw;", ""),
    },
    "runtime/thread_pool.cpp": {
        "helpers-not-awaited": ("return running_ == 0;", "return true;"),
        "losers-not-stopped": ("limits_.set_halted(true);", ""),
        "stopped-race-has-a-result": ("if (result_ == kNoResult) throw Stopped{};", ""),
        "helpers-error-lost": ("if (error_) std::rethrow_exception", "if (false) std::rethrow_exception"),
    },
    "engine/tables.cpp": {"table-kept-on-other-fish": ("same = solo.ice.fish[cell] == 0 ||", "same = true ||")},
    "endgame/solo_solver.cpp": {
        "first-door-only": ("doors &= ~area;", "doors = 0;"),
        "unknown-catch-recalled": ("if (recalls_only_) return 0;", "if (recalls_only_) return target;"),
    },
    "endgame/move_reduction.h": {"nobody-is-in-the-way": (" || (targets & crossed) != 0", "")},
    "endgame/articulation.cpp": {
        "one-pocket-for-all": ("best.begin() + stays_", "best.begin() + std::min(stays_, 1)"),
        "cuts-between-neighbours": ("slides(cell, region_.floes | hub_)", "ring(cell) & (region_.floes | hub_)"),
        "hub-is-no-way-out": ("above | hub_ |", "above |"),
    },
    "endgame/hub_search.cpp": {
        "one-visitor-at-a-time": ("count(corner.penguins) < penguins", "corner.penguins == 0"),
        "leaving-is-staying": ("& hub) != 0 ? 0 : 1", "& hub) != 0 ? 1 : 1"),
        "beside-the-hub-is-stuck": (" & ~at_hub}", "}"),
        "hub-slides-cross-nothing": ("penguin_in_nobodys_way(corner, hub)", "penguin_in_nobodys_way(corner)"),
        "key-without-stays": ("8 * penguins + stays", "8 * penguins"),
    },
}


def verdict(build, program):
    """What a check says against the sources as they are now, or None if it finds no fault."""
    target = f"{program}_baseline"
    subprocess.run(["cmake", "--build", build, "--target", target], check=True, capture_output=True)
    try:
        run = subprocess.run([build / "tests/cpp" / target, *CHECKS[program]], capture_output=True, timeout=90)
    except subprocess.TimeoutExpired:
        return "it hangs"
    return (run.stdout + run.stderr).decode().strip().rpartition("\n")[2] or "it crashes" if run.returncode else None


def main(names):
    missed = []
    with tempfile.TemporaryDirectory() as folder:
        copy, build = Path(folder), Path(folder, "build")
        for part in "src/cpp", "tests/cpp":
            shutil.copytree(ROOT / part, copy / part)
        shutil.copy(ROOT / "CMakeLists.txt", copy)
        options = ["-DFISHCORE_PYTHON=OFF", "-DFISHCORE_CHECKS=ON", "-DCMAKE_CXX_FLAGS_RELEASE=-O1"]
        subprocess.run(["cmake", "-S", copy, "-B", build, *options], check=True, capture_output=True)
        if fault := verdict(build, "runtime") or verdict(build, "crosscheck"):
            sys.exit(f"without any mutant: {fault}")
        for file, mutants in MUTANTS.items():
            path = copy / "src/cpp" / file
            sound = path.read_text()
            for name in [name for name in mutants if name in (names or mutants)]:
                path.write_text(sound.replace(*mutants[name]))
                fault = verdict(build, "runtime" if file.startswith("runtime/") else "crosscheck")
                print(f"{name}: {fault or 'NOT NOTICED'}", flush=True)
                missed += [] if fault else [name]
                path.write_text(sound)
    sys.exit(f"not noticed: {' '.join(missed)}" if missed else 0)


if __name__ == "__main__":
    main(sys.argv[1:])
