#include "familie/playouts.h"

namespace fishcore::familie {

Tally play_out(const Table& start, std::optional<int> action, const std::vector<Computer>& computers,
               std::uint64_t seed, int begin, int end) {
    Tally tally;
    for (int game = begin; game < end; ++game) {
        Random random(SplitMix64::at(seed, game));
        std::array<std::uint64_t, kColours> seeds{};
        for (std::uint64_t& players_seed : seeds) players_seed = random.bits();
        const Deal deal = start.shuffle_unseen(random);
        Table table = start;
        if (action) table.play(*action, deal);
        while (table.step() != Step::kOver)
            table.play(computers[table.turn()].choose(table, seeds[table.turn()]), deal);
        ++tally.wins[table.turn()];
        ++tally.lengths[table.turns()];
    }
    return tally;
}

}  // namespace fishcore::familie
