#pragma once

#include "runtime/busy_table.h"
#include "runtime/limits.h"

namespace fishcore {

// What every search needs to know about the thread that it runs on.
struct alignas(64) SearchThread {
    SearchThread(SearchLimits& limits, int place) : counter(limits, place == 0), number(place) {}

    NodeCounter counter;
    BusyTable* busy = nullptr;  // null while it works alone
    int number;                 // 0 for the calling thread
};

}  // namespace fishcore
