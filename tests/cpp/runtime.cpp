// runtime: checks the transposition table, the busy table and the thread pool directly. Prints the first fault, with
// status 1.
#include <cstdio>
#include <stdexcept>
#include <thread>
#include <vector>

#include "board/random.h"
#include "runtime/shared_path.h"
#include "runtime/thread_pool.h"
#include "runtime/transposition_table.h"

namespace fishcore::checks {
namespace {

void require(bool holds, const char* what) {
    if (holds) return;
    std::printf("wrong: %s\n", what);
    std::fflush(stdout);
    std::_Exit(1);
}

// Every part of a key and of its entry follows from one number, so a mixture of two shows.
Key<2> key_for(int number) { return {{bit(63) | number, ~Bitboard{0} - number}, static_cast<std::uint32_t>(number)}; }
Entry entry_for(int number) { return {.low = number, .high = number + 1, .work = number % 32}; }

struct Table {
    explicit Table(std::size_t bytes) : entries(bytes) { entries.open(); }

    void store(int number, NodeCounter& counter) {
        entries.store(key_for(number), key_for(number).hash(), entry_for(number), counter);
    }
    bool holds(int number) const {
        const Entry found = entries.find(key_for(number), key_for(number).hash());
        if (found.packed() == Entry{}.packed()) return false;
        require(found.packed() == entry_for(number).packed(), "entry of another key");
        return true;
    }

    TranspositionTable<2> entries;
};

template <class Work>
void on_threads(int threads, Work work) {
    SearchLimits limits;
    std::vector<std::thread> running;
    running.reserve(threads);
    for (int number = 0; number < threads; ++number) {
        running.emplace_back([&, number] {
            NodeCounter counter(limits, false);
            work(number, counter);
        });
    }
    for (std::thread& thread : running) thread.join();
}

void check_packing() {
    for (const int sign : {-1, 1}) {
        const Entry entry{sign * 70'000, -sign * 70'001, Move::of(Move::kHand, 63), 31, sign * 15, -sign * 2};
        const Entry back = Entry::unpacked(entry.packed());
        require(back.low == entry.low && back.high == entry.high && back.move == entry.move && back.work == 31 &&
                    back.low_version == entry.low_version && back.high_version == entry.high_version,
                "packing");
    }
}

void check_replacement() {
    on_threads(1, [](int, NodeCounter& counter) {
        Table table(1);  // one bucket of two
        for (const int number : {20, 3, 5}) table.store(number, counter);
        require(table.holds(20) && !table.holds(3) && table.holds(5), "the cheaper entry is replaced");
        table.store(20, counter);
        require(table.holds(20) && table.holds(5), "a key is stored once");
        Key<2> twin = key_for(20);
        ++twin.tag;
        require(table.entries.find(twin, twin.hash()).work == 0, "the tag is part of the key");
    });
}

// Threads overwrite one bucket as fast as they can, and are also switched out in the middle of a read or write.
void check_torn_reads(int rounds) {
    Table table(1);
    std::atomic<int> hits = 0;
    on_threads(4, [&](int thread, NodeCounter& counter) {
        int found = 0;
        for (int i = 0; i < rounds; ++i) {
            table.store(32 * ((i + thread) % 3), counter);
            for (const int number : {0, 32, 64}) found += table.holds(number) ? 1 : 0;
        }
        hits += found;
    });
    require(hits > rounds / 2, "reads succeed between writes");
}

// From the heap into reserved pages, and on from there.
void check_growth(int threads) {
    constexpr int kEntries = 120'000;
    Table table(std::size_t{32} << 20);
    on_threads(threads, [&](int thread, NodeCounter& counter) {
        for (int number = thread; number < kEntries; number += threads) {
            table.store(number, counter);
            table.holds(number / 2);
        }
    });
    // With several threads, the others may fill the small table many times while one is held up in growing it.
    on_threads(threads > 1 ? 1 : 0, [&](int, NodeCounter& counter) {
        for (int number = 0; number < kEntries; ++number) table.store(number, counter);
    });
    int kept = 0;
    for (int number = 0; number < kEntries; ++number) kept += table.holds(number) ? 1 : 0;
    require(kept > kEntries * 3 / 4, "entries outlive growth");
}

using Order = std::vector<int>;

// The order in which four moves are visited, up to `last`.
template <class Visit>
Order order_of(BusyTable& busy, std::uint64_t hash, bool eldest, int last, Visit visit) {
    ScoredMoves moves;
    for (int place = 0; place < 4; ++place) moves.add(place, -place);
    Order order;
    busy.share(hash, moves, eldest, [&](int place) {
        order.push_back(place);
        visit(place);
        return place == last;
    });
    return order;
}

// A search from inside another's visit stands for a second thread.
void check_busy_marks() {
    const auto busy = std::make_unique<BusyTable>();
    const auto second = [&](std::uint64_t hash, bool eldest, int last = -1) {
        return order_of(*busy, hash, eldest, last, [](int) {});
    };
    order_of(*busy, 1000, true, -1, [&](int place) {
        if (place == 0) require(second(1000, true) == Order{0, 1, 2, 3}, "the eldest move is never put off");
        if (place == 1) require(second(1000, true) == Order{0, 2, 3, 1}, "a busy move is searched last");
        if (place == 2) require(second(1000, true, 3) == Order{0, 1, 3}, "a cutoff spares the busy moves");
        if (place == 3) require(second(2000, false) == Order{0, 1, 2, 3}, "marks belong to one position");
    });
    try {
        order_of(*busy, 1000, false, -1, [](int) { throw Stopped{}; });
    } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch)
    }
    require(second(1000, false) == Order{0, 1, 2, 3}, "a mark ends with its search");
}

// A path of five positions, of which the second and fourth are settled elsewhere while the fifth is searched.
void check_shared_path() {
    SharedPath<Value> path;
    bool settled = false;
    Nodes nodes = 0;
    const std::function<Value(int)> search = [&](int ply) {
        const auto look_up = [&] { return settled && ply % 2 == 1 ? std::optional(100 * ply) : std::nullopt; };
        return path.search_unless_settled(nodes += 1000, look_up, [&] {
            settled = ply >= 4;
            require(ply < 5, "a settled position is left");
            const Value below = search(ply + 1);
            require(ply == 0, "the highest settled position is the one that is left");
            return below + 1;
        });
    };
    require(search(0) == 101, "a settled position gives its value");
    settled = false;
    require(search(0) == 101, "the path is empty after a search");
}

[[noreturn]] void search_for_ever(SearchThread& thread) {
    for (;;) thread.counter.tick();
}

template <class Error>
bool race_throws(ThreadPool& pool, const ThreadPool::Job& job) {
    try {
        pool.race(job);
    } catch (const Error&) {
        return true;
    }
    return false;
}

void check_pool() {
    constexpr int kThreads = 3;
    SearchLimits limits;
    ThreadPool pool(limits, kThreads);
    for (int race = 0; race < 4 * kThreads; ++race) {
        std::atomic<int> inside = 0;
        std::atomic<int> arrived = 0;
        const Value result = pool.race([&](SearchThread& thread) {
            ++inside;
            ++arrived;
            try {
                while (thread.number != race % kThreads || arrived < kThreads) thread.counter.tick();
            } catch (const Stopped&) {
                if (thread.number != 0) std::this_thread::sleep_for(std::chrono::milliseconds(2));
                --inside;
                throw;
            }
            --inside;
            return race;
        });
        require(result == race, "any thread can win a race");
        require(inside == 0, "a race ends on every thread");
    }
    limits.allow(kNoTimeLimit, limits.nodes() + 100'000);
    require(race_throws<Stopped>(pool, [](SearchThread& thread) -> Value { search_for_ever(thread); }),
            "a limit stops a race");
    require(limits.nodes_left() <= 0 && limits.nodes_left() > -10'000, "all threads' nodes are counted");
    limits.allow(kNoTimeLimit, kNoNodeLimit);
    require(race_throws<std::bad_alloc>(pool,
                                        [](SearchThread& thread) -> Value {
                                            if (thread.number == 2) throw std::bad_alloc();
                                            search_for_ever(thread);
                                        }),
            "a helper's error reaches the caller");
}

}  // namespace
}  // namespace fishcore::checks

int main(int count, char** words) {
    using namespace fishcore::checks;
    require(fishcore::SplitMix64(0).bits() == 0xe220a8397b1dcdaf, "SplitMix64");
    check_packing();
    check_replacement();
    check_torn_reads(count > 1 ? std::stoi(words[1]) : 3'000'000);
    for (const int threads : {1, 4}) check_growth(threads);
    check_busy_marks();
    check_shared_path();
    check_pool();
    std::puts("the runtime holds");
}
