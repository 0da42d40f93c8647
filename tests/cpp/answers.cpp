// answers FOLDER: compares the engine with perft.jsonl and exact.jsonl in FOLDER, on a target that has no Python.
// Prints the engine's total node count, or the first row that it gets wrong with status 1.
#include <algorithm>
#include <cstdio>
#include <fstream>
#include <string>
#include <vector>

#include "board/perft.h"
#include "board/random.h"
#include "engine/engine.h"
#include "nn/graph.h"
#include "stored.h"

namespace fishcore::checks {
namespace {

std::string cell_name(int cell) { return {static_cast<char>('a' + cell % 8), static_cast<char>('1' + cell / 8)}; }
std::string name_of(Move move) { return (move.places() ? "" : cell_name(move.from) + "-") + cell_name(move.to); }

bool counts_agree(const std::string& row) {
    const Position position = position_in(row);
    int depth = 0;
    for (const auto count : numbers<std::uint64_t>(row, R"("counts": [)", "]")) {
        if (perft(position.state(), position.ice(), ++depth, [] {}) != count) return false;
    }
    return depth > 0;
}

bool margins_agree(const std::string& row, Nodes& nodes) {
    const Position position = position_in(row);
    Engine engine(std::size_t{16} << 20);
    const auto proves = [&](const State& state, int fish, int floes) {
        const Solution found = engine.solve(state, position.ice(), position.state().turn, {}, Goal::kLine);
        nodes += found.nodes;
        return found.exact && found.margin == fish * kFish + floes;
    };
    if (!proves(position.state(), numbers(row, R"("fish": )", ",").at(0), numbers(row, R"("floes": )", ",").at(0)))
        return false;
    return std::ranges::all_of(position.moves(), [&](Move move) {
        const std::vector<int> margin = numbers(row, '"' + name_of(move) + R"(": [)", "]");
        return proves(position.state().played(move, position.ice()), margin.at(0), margin.at(1));
    });
}

// What each vertex of a random graph hears, against the slides that the rules allow.
bool messages_agree(SplitMix64& random) {
    const Bitboard cells = random.bits() | random.bits() | (random.bits() % 2 == 0 ? random.bits() | random.bits() : 0);
    Bitboard penguins = 0;
    for (int i = 0; i < kMaxPlayers * kMaxPenguins; ++i)
        penguins |= bit(static_cast<int>(random.bits() % kCells)) & cells;
    const Bitboard free = cells & ~penguins;
    const Graph graph(free, penguins);
    Vertices<std::int16_t> vertices{};
    for (int i = 0; i < graph.size(); ++i) {
        for (std::int16_t& item : vertices[i].own.items)
            item = static_cast<std::int16_t>(random.bits() % (kVertexCap + 1));
    }
    graph.pass_messages(vertices);
    for (int i = 0; i < graph.size(); ++i) {
        std::array<int, kChannels> heard{};
        for (int j = 0; j < graph.size(); ++j) {
            const Bitboard other = bit(graph.cell(j));
            const Bitboard near = ring(graph.cell(i));
            const Bitboard seen = slides(graph.cell(i), free | other);
            for (int k = 0; k < kChannels; ++k)
                heard[k] += ((k < kChannels / 2 ? near : seen) & other) != 0 ? vertices[j].own.items[k] : 0;
        }
        if (!std::ranges::equal(heard, vertices[i].heard.items)) return false;
    }
    return true;
}

template <class Check>
bool every_row(const std::string& path, Check agrees) {
    std::ifstream file(path);
    int rows = 0;
    for (std::string row; std::getline(file, row); ++rows) {
        if (agrees(row)) continue;
        std::printf("%s: wrong answer in line %d\n", path.c_str(), rows + 1);
        return false;
    }
    std::printf("%s: %d rows\n", path.c_str(), rows);
    return rows > 0;
}

}  // namespace
}  // namespace fishcore::checks

int main(int count, char** words) {
    using namespace fishcore::checks;
    if (count != 2) return 2;
    const std::string folder = words[1];
    fishcore::SplitMix64 random(1);
    for (int graph = 1; graph <= 500; ++graph) {
        if (messages_agree(random)) continue;
        std::printf("wrong messages in graph %d\n", graph);
        return 1;
    }
    fishcore::Nodes nodes = 0;
    if (!every_row(folder + "/perft.jsonl", counts_agree)) return 1;
    if (!every_row(folder + "/exact.jsonl", [&](const std::string& row) { return margins_agree(row, nodes); }))
        return 1;
    std::printf("all agree, in %lld nodes\n", static_cast<long long>(nodes));
}
