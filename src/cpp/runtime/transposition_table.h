// A transposition table. An entry holds its whole key, so it cannot be mistaken for another position's.
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <mutex>

#include "board/state.h"
#include "runtime/limits.h"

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
struct Entry {
    static constexpr Value kUnbounded = (1 << 17) - 1;

    Value low = -kUnbounded;
    Value high = kUnbounded;
    Move move = kNoMove;
    int work = 0;  // 0 to 31: the cheaper of two entries is the one replaced
    // For a search that has several versions of the game, -16 to 15: the one in which each bound was proven.
    int low_version = 0;
    int high_version = 0;

    using Packed = std::array<std::uint64_t, 1>;  // the first word is never 0

    Packed packed() const {
        const auto at = [](int shift, int number) { return static_cast<std::uint64_t>(number) << shift; };
        return {at(46, low + kUnbounded) | at(28, high + kUnbounded) | at(23, low_version + 16) |
                at(18, high_version + 16) | at(11, move.from) | at(5, move.to) | at(0, std::min(work, 31))};
    }
    static Entry unpacked(const Packed& packed) {
        const auto at = [word = packed[0]](int shift, int width) {
            return static_cast<int>(word >> shift & ((1U << width) - 1));
        };
        return {at(46, 18) - kUnbounded, at(28, 18) - kUnbounded, Move::of(at(11, 7), at(5, 6)), at(0, 5),
                at(23, 5) - 16,          at(18, 5) - 16};
    }
};

inline int work_of(Nodes nodes) { return static_cast<int>(std::bit_width(static_cast<std::uint64_t>(nodes))); }

// Starts tiny and grows in place as it fills, so that a small search pays for a small table: first on the heap, then
// in reserved pages. Threads share it without waiting: each entry has a version that is odd during a write, and a
// reader or writer that meets one goes without.
template <int Words, class Item = Entry>
class TranspositionTable {
    using Packed = typename Item::Packed;

  public:
    explicit TranspositionTable(std::size_t bytes) : block_(std::max<std::size_t>(bytes / sizeof(Bucket), 1)) {
        for (; block_ >= 2 * kLeastBuckets; block_ /= 2) ++most_doublings_;
    }
    TranspositionTable(const TranspositionTable&) = delete;
    TranspositionTable& operator=(const TranspositionTable&) = delete;
    ~TranspositionTable() { clear(); }

    // Must come before any use. Neither may be called while threads are searching. The heap block outlives `clear`.
    void open() {
        if (extent_ == nullptr) publish(next_extent(0));
    }
    void clear() {
        if (pages_ != nullptr) release_pages(pages_, bytes_at(most_doublings_));
        pages_ = nullptr;
        extents_used_ = 0;
        extent_ = nullptr;
        sampled_ = 0;
    }

    void prefetch(std::uint64_t hash) const { fishcore::prefetch(&bucket(hash)); }

    FISHCORE_INLINE Item find(const Key<Words>& key, std::uint64_t hash) const {
        const auto& slots = bucket(hash).slots;
        Key<Words> stored;
        Packed data;
        if (slots[slots[1].seems_to_hold(key) ? 1 : 0].read(stored, data) && stored == key) {
            return Item::unpacked(data);
        }
        return {};
    }

    FISHCORE_INLINE void store(const Key<Words>& key, std::uint64_t hash, const Item& entry, NodeCounter& counter) {
        const bool fresh = put(key, hash, entry.packed());
        if ((hash >> 26) % kSample == 0 && fresh) note_fresh_entries(counter);
    }

  private:
    static constexpr std::size_t kLeastBuckets = 32;
    static constexpr std::size_t kSample = 32;       // counting every entry would make threads fight over the counter
    static constexpr double kGrowthsPerRelease = 5;  // giving memory up is that much quicker than filling it
    static constexpr std::size_t kHeapBytes = std::size_t{1} << 20;
    static constexpr std::size_t kLargeBytes = std::size_t{32} << 20;

    struct Slot {
        std::array<std::atomic<std::uint64_t>, Words> key;
        std::array<std::atomic<std::uint64_t>, std::tuple_size_v<Packed>> data;
        std::atomic<std::uint32_t> tag;
        std::atomic<std::uint32_t> version;

        // False if a write got in the way.
        FISHCORE_INLINE bool read(Key<Words>& found, Packed& found_data) const {
            const std::uint32_t before = version.load(std::memory_order_acquire);
            for (int i = 0; i < Words; ++i) found.words[i] = key[i].load(std::memory_order_acquire);
            found.tag = tag.load(std::memory_order_acquire);
            for (std::size_t i = 0; i < data.size(); ++i) found_data[i] = data[i].load(std::memory_order_acquire);
            return version.load(std::memory_order_relaxed) == (before & ~1U);
        }
        FISHCORE_INLINE void write(const Key<Words>& new_key, const Packed& new_data) {
            std::uint32_t idle = version.load(std::memory_order_relaxed) & ~1U;
            if (!version.compare_exchange_strong(idle, idle + 1, std::memory_order_acquire)) return;
            for (int i = 0; i < Words; ++i) key[i].store(new_key.words[i], std::memory_order_release);
            tag.store(new_key.tag, std::memory_order_release);
            for (std::size_t i = 0; i < data.size(); ++i) data[i].store(new_data[i], std::memory_order_release);
            version.store(idle + 2, std::memory_order_release);
        }
        FISHCORE_INLINE bool seems_to_hold(const Key<Words>& wanted) const {
            std::uint64_t difference = tag.load(std::memory_order_relaxed) ^ wanted.tag;
            for (int i = 0; i < Words; ++i) difference |= key[i].load(std::memory_order_relaxed) ^ wanted.words[i];
            return difference == 0;
        }
        // An empty entry is the cheapest of all.
        int cost() const {
            const std::uint64_t word = data[0].load(std::memory_order_relaxed);
            return word == 0 ? -1 : Item::unpacked({word}).work;
        }
    };
    struct alignas(sizeof(Slot) == 32 ? 64 : 32) Bucket {
        std::array<Slot, 2> slots;
    };

    // One size of the table. Old ones stay valid, for a thread that has not yet seen the new one.
    struct Extent {
        Bucket* buckets;
        std::size_t mask;  // the number of blocks, less one
        int doublings;
    };
    struct Release {
        void operator()(Bucket* buckets) const { ::operator delete(buckets, std::align_val_t{alignof(Bucket)}); }
    };

    std::size_t bytes_at(int doublings) const { return (block_ << doublings) * sizeof(Bucket); }

    // More blocks leave an entry at the same place within its block.
    FISHCORE_INLINE Bucket& bucket(std::uint64_t hash) const {
        const Extent* extent = extent_.load(std::memory_order_acquire);
        return extent->buckets[(hash & extent->mask) * block_ + ((hash >> 32) * block_ >> 32)];
    }

    // Throws std::bad_alloc.
    Extent& next_extent(int doublings) {
        Extent& extent = extents_[extents_used_];
        if (bytes_at(doublings) <= kHeapBytes) {
            if (!heap_) {  // not zeroed yet, as that would touch every page
                const std::size_t bytes = std::min(kHeapBytes, bytes_at(most_doublings_));
                heap_.reset(static_cast<Bucket*>(::operator new(bytes, std::align_val_t{alignof(Bucket)})));
            }
            extent.buckets = heap_.get();
            const std::size_t ready = extents_used_ == 0 ? 0 : block_ << extents_[extents_used_ - 1].doublings;
            std::memset(static_cast<void*>(extent.buckets + ready), 0, bytes_at(doublings) - ready * sizeof(Bucket));
        } else {
            if (pages_ == nullptr) pages_ = static_cast<Bucket*>(reserve_pages(bytes_at(most_doublings_)));
            extent.buckets = pages_;
        }
        extent.mask = (std::size_t{1} << doublings) - 1;
        extent.doublings = doublings;
        return extent;
    }
    void publish(const Extent& extent) {
        ++extents_used_;
        extent_ = &extent;
    }

    // The replacement policy: the same key, or else the entry that took less work. True if the key was not there
    // before.
    FISHCORE_INLINE bool put(const Key<Words>& key, std::uint64_t hash, const Packed& data) {
        auto& slots = bucket(hash).slots;
        const bool in_first = slots[0].seems_to_hold(key);
        const bool in_second = slots[1].seems_to_hold(key);
        const bool fresh = !in_first && !in_second;
        slots[(fresh ? slots[1].cost() < slots[0].cost() : in_second) ? 1 : 0].write(key, data);
        return fresh;
    }

    // Fresh pages are dear, and a large table that overflows a little loses only cheap entries.
    std::size_t entries_before_growth(int doublings) const {
        const std::size_t slots = 2 * (block_ << doublings);
        if (bytes_at(doublings) >= kLargeBytes) return slots * 3 / 2;
        return slots * (bytes_at(doublings + 1) > kHeapBytes ? 6 : 3) / 8;
    }

    FISHCORE_NOINLINE void note_fresh_entries(NodeCounter& counter) {
        const Extent* old = extent_.load(std::memory_order_acquire);
        if (old->doublings == most_doublings_) return;
        const std::size_t old_buckets = block_ << old->doublings;
        if (sampled_.fetch_add(1, std::memory_order_relaxed) * kSample < entries_before_growth(old->doublings)) return;
        const std::unique_lock growing(growth_, std::try_to_lock);
        if (!growing || extent_.load() != old) return;
        // The first huge page is paid for whole, so it may as well be used.
        int doublings = old->doublings + 2;
        while (bytes_at(doublings) > kHeapBytes && bytes_at(doublings) < kHugePage) ++doublings;
        doublings = std::min(doublings, most_doublings_);
        // The last growth shows how long this one will take.
        SearchLimits& limits = counter.limits();
        const auto bytes = static_cast<double>(bytes_at(doublings));
        if (limits.seconds_left() < bytes * seconds_per_byte_) return;
        const double began = limits.seconds();
        const Extent& grown = next_extent(doublings);
        // Threads that met a new huge page together would each wait for one to be zeroed.
        for (std::size_t i = old_buckets; i < block_ << doublings && !counter.out_of_time();
             i += kHugePage / sizeof(Bucket))
            grown.buckets[i].slots[0].version.store(0, std::memory_order_relaxed);
        publish(grown);
        move_entries(*old, grown, counter);
        if (bytes > kHeapBytes) {
            const double seconds = limits.seconds() - began;
            if (seconds_per_byte_ == 0 || seconds / bytes < seconds_per_byte_) seconds_per_byte_ = seconds / bytes;
            limits.keep_back(bytes * seconds_per_byte_ / kGrowthsPerRelease);
        }
        if (limits.out_of_time()) counter.flush();
    }

    // An entry that has not moved yet is only missed, so others may search on and the move may be cut short.
    void move_entries(const Extent& old, const Extent& grown, NodeCounter& counter) {
        for (std::size_t i = 0; i < block_ << old.doublings && (i % 1024 != 1023 || !counter.out_of_time()); ++i) {
            for (Slot& slot : old.buckets[i].slots) {
                Key<Words> key;
                Packed data;
                if (!slot.read(key, data) || data[0] == 0) continue;
                const std::uint64_t hash = key.hash();
                if (&bucket(hash) == &old.buckets[i]) continue;
                put(key, hash, data);
                if (old.buckets == grown.buckets) slot.write({}, {});
            }
        }
    }

    std::atomic<const Extent*> extent_ = nullptr;
    std::size_t block_;  // buckets in a block
    int most_doublings_ = 0;
    int extents_used_ = 0;
    std::unique_ptr<Bucket, Release> heap_;
    Bucket* pages_ = nullptr;
    std::array<Extent, 24> extents_;  // each four times the last
    std::mutex growth_;
    double seconds_per_byte_ = 0;  // of the quickest growth, as a slow one may have been interrupted
    std::atomic<std::size_t> sampled_ = 0;
};

}  // namespace fishcore
