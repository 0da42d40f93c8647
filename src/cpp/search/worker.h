// What one thread searches with.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include "endgame/catcher.h"
#include "search/claims.h"
#include "search/front.h"

namespace fishcore {

// Every entry depends on the fish and the rules, so they belong to the tables.
struct Tables {
    static constexpr std::size_t kMostJudgementBytes = std::size_t{8} << 20;  // about what a processor's cache holds

    explicit Tables(std::size_t bytes)
        : capacity(bytes),
          catches(bytes / 8),
          estimates(bytes / 16),
          judgements(std::min(bytes / 16, kMostJudgementBytes)),
          duels(bytes / 4 * 3),
          crowds(bytes / 4 * 3),
          placements(bytes / 16) {}

    // Keeps what is known if `state` lies on the same ice as the positions before it. Throws std::bad_alloc.
    void prepare(const State& state, const Ice& new_ice);
    void forget();

    std::size_t capacity;
    Ice ice;
    CatchTable catches;
    Table<2> estimates;
    Table<2> judgements;  // what the evaluation said
    Table<2> duels;       // two players
    Table<4> crowds;      // three and four; never open beside `duels`
    Table<4> placements;
};

// For each side, source and target: how often that move has lately been good. Only for ordering.
using History = std::array<std::array<std::array<std::int16_t, kCells>, kCells + 1>, 2>;

struct alignas(64) Worker {
    Worker(Tables& all_tables, Budget& budget, int place)
        : tables(all_tables),
          ice(all_tables.ice),
          meter(budget, place == 0),
          catcher(ice, tables.catches, meter, place),
          number(place) {}

    Tables& tables;
    const Ice& ice;
    Meter meter;
    Catcher catcher;
    Claims* claims = nullptr;          // null while it works alone
    int number;                        // 0 for the calling thread
    std::unique_ptr<History> history;  // made when the estimating search first needs it
    // For training: is shown each position of a proof whose slides have to be searched.
    std::function<void(const Front&, const Question&)> onlooker;
};

}  // namespace fishcore
