// A transposition table. An entry holds its whole key, so it cannot be mistaken for another position's.
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "board/state.h"
#include "endgame/budget.h"

namespace fishcore {

template <int Words>
struct Key {
    std::array<std::uint64_t, Words> words{};  // never all zero
    std::uint32_t tag = 0;

    bool operator==(const Key& other) const {
        bool same = tag == other.tag;
        for (int i = 0; i < Words; ++i) same &= words[i] == other.words[i];
        return same;
    }

    std::uint64_t hash() const {
        std::uint64_t mixed = tag;
        for (const std::uint64_t word : words) {
            mixed = (mixed ^ word) * 0xd6e8feb86659fd93;
            mixed ^= mixed >> 32;
        }
        mixed *= 0x9e3779b97f4a7c15;
        return mixed ^ (mixed >> 29);
    }
};

// What is known about a position.
struct Finding {
    static constexpr Value kUnbounded = (1 << 19) - 1;

    Value low = -kUnbounded;
    Value high = kUnbounded;
    Move move = kNoMove;
    int effort = 0;  // 0 to 255: the cheaper of two entries is the one replaced

    std::uint64_t packed() const {
        const auto word = [](int number) { return static_cast<std::uint64_t>(number); };
        return word(low + kUnbounded) << 44 | word(high + kUnbounded) << 24 | word(move.to) << 16 |
               word(move.from) << 8 | word(effort);
    }
    static Finding unpacked(std::uint64_t word) {
        const auto bits = [word](int shift, int width) {
            return static_cast<int>(word >> shift & ((1U << width) - 1));
        };
        return {bits(44, 20) - kUnbounded, bits(24, 20) - kUnbounded, Move::of(bits(8, 8), bits(16, 8)), bits(0, 8)};
    }
};

inline int effort_of(Nodes nodes) { return static_cast<int>(std::bit_width(static_cast<std::uint64_t>(nodes))); }

// Starts tiny and grows in place as it fills, so that a small search pays for a small table. Threads share it
// without waiting: each entry has a version that is odd during a write, and a reader or writer that meets one
// goes without.
template <int Words>
class Table {
  public:
    explicit Table(std::size_t bytes) : block_(std::max<std::size_t>(bytes / sizeof(Bucket), 1)) {
        for (; block_ >= 2 * kLeastBuckets; block_ /= 2) most_blocks_ *= 2;
    }
    Table(const Table&) = delete;
    Table& operator=(const Table&) = delete;
    ~Table() { clear(); }

    // Must come before any use, and not while threads are searching. Throws std::bad_alloc.
    void open() {
        if (buckets_ == nullptr) buckets_ = static_cast<Bucket*>(reserve_pages(capacity()));
    }
    void clear() {
        if (buckets_ != nullptr) release_pages(buckets_, capacity());
        buckets_ = nullptr;
        blocks_ = 1;
        sampled_ = 0;
    }
    std::size_t bytes_in_use() const { return blocks() * block_ * sizeof(Bucket); }

    void prefetch(std::uint64_t hash) const { fishcore::prefetch(&bucket(hash)); }

    FISHCORE_INLINE Finding find(const Key<Words>& key, std::uint64_t hash) const {
        const auto& entries = bucket(hash).entries;
        Key<Words> stored;
        std::uint64_t data = 0;
        if (entries[entries[1].seems_to_hold(key) ? 1 : 0].read(stored, data) && stored == key) {
            return Finding::unpacked(data);
        }
        return {};
    }

    FISHCORE_INLINE void store(const Key<Words>& key, std::uint64_t hash, const Finding& finding, Meter& meter) {
        const bool fresh = put(key, hash, finding.packed());
        if ((hash >> 26) % kSample == 0 && fresh) note_fresh_entries(meter);
    }

  private:
    static constexpr std::size_t kLeastBuckets = 32;
    static constexpr std::size_t kSample = 32;  // counting every entry would make threads fight over the counter
    static constexpr std::size_t kHugePagesFrom = std::size_t{1} << 18;

    struct Entry {
        std::array<std::atomic<std::uint64_t>, Words> key;
        std::atomic<std::uint64_t> data;
        std::atomic<std::uint32_t> tag;
        std::atomic<std::uint32_t> version;

        // False if a write got in the way.
        bool read(Key<Words>& found, std::uint64_t& found_data) const {
            const std::uint32_t before = version.load(std::memory_order_acquire);
            for (int i = 0; i < Words; ++i) found.words[i] = key[i].load(std::memory_order_acquire);
            found.tag = tag.load(std::memory_order_acquire);
            found_data = data.load(std::memory_order_acquire);
            return version.load(std::memory_order_relaxed) == (before & ~1U);
        }
        void write(const Key<Words>& new_key, std::uint64_t new_data) {
            std::uint32_t idle = version.load(std::memory_order_relaxed) & ~1U;
            if (!version.compare_exchange_strong(idle, idle + 1, std::memory_order_acquire)) return;
            for (int i = 0; i < Words; ++i) key[i].store(new_key.words[i], std::memory_order_release);
            tag.store(new_key.tag, std::memory_order_release);
            data.store(new_data, std::memory_order_release);
            version.store(idle + 2, std::memory_order_release);
        }
        bool seems_to_hold(const Key<Words>& wanted) const {
            std::uint64_t difference = tag.load(std::memory_order_relaxed) ^ wanted.tag;
            for (int i = 0; i < Words; ++i) difference |= key[i].load(std::memory_order_relaxed) ^ wanted.words[i];
            return difference == 0;
        }
        // An empty entry is the cheapest of all.
        int cost() const {
            const std::uint64_t word = data.load(std::memory_order_relaxed);
            return word == 0 ? -1 : Finding::unpacked(word).effort;
        }
    };
    struct Bucket {
        std::array<Entry, 2> entries;
    };

    std::size_t capacity() const { return most_blocks_ * block_ * sizeof(Bucket); }
    std::size_t blocks() const { return blocks_.load(std::memory_order_relaxed); }

    // More blocks leave an entry at the same place within its block.
    Bucket& bucket(std::uint64_t hash) const {
        return buckets_[(hash & (blocks() - 1)) * block_ + ((hash >> 32) * block_ >> 32)];
    }

    // True if the key was not there before.
    FISHCORE_INLINE bool put(const Key<Words>& key, std::uint64_t hash, std::uint64_t data) {
        auto& entries = bucket(hash).entries;
        const bool in_first = entries[0].seems_to_hold(key);
        const bool in_second = entries[1].seems_to_hold(key);
        const bool fresh = !in_first && !in_second;
        entries[(fresh ? entries[1].cost() < entries[0].cost() : in_second) ? 1 : 0].write(key, data);
        return fresh;
    }

    FISHCORE_COLD void note_fresh_entries(Meter& meter) {
        std::size_t old_blocks = blocks();
        if (old_blocks == most_blocks_) return;
        const std::size_t old_buckets = old_blocks * block_;
        if (sampled_.fetch_add(1, std::memory_order_relaxed) * kSample < old_buckets * 3 / 4) return;
        if (!blocks_.compare_exchange_strong(old_blocks, std::min(4 * old_blocks, most_blocks_))) return;
        if (bytes_in_use() >= kHugePagesFrom) prefer_huge_pages(buckets_, capacity());
        // An entry that has not moved yet is only missed, so others may search on and the move may be cut short.
        for (std::size_t i = 0; i < old_buckets && (i % 1024 != 1023 || !meter.out_of_time()); ++i) {
            for (Entry& entry : buckets_[i].entries) {
                Key<Words> key;
                std::uint64_t data = 0;
                if (!entry.read(key, data) || data == 0) continue;
                const std::uint64_t hash = key.hash();
                if (&bucket(hash) == &buckets_[i]) continue;
                put(key, hash, data);
                entry.write({}, 0);
            }
        }
    }

    alignas(64) std::atomic<std::size_t> sampled_ = 0;
    alignas(64) Bucket* buckets_ = nullptr;
    std::size_t block_;  // buckets in a block
    std::size_t most_blocks_ = 1;
    std::atomic<std::size_t> blocks_ = 1;
};

}  // namespace fishcore
