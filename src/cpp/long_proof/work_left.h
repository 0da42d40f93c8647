// A guess at the nodes that a long proof has still to search.
#pragma once

#include <array>

namespace fishcore {

// What the guess goes by, in nodes.
struct WorkSigns {
    double planned = 0;         // predicted for the open leaves of the present question
    double whole = 0;           // predicted for the root's margin
    double searched = 0;        // so far, in all runs
    double predicted = 0;       // for the leaves that this has answered
    bool finding_fish = false;  // for a margin, so that dear questions are still to come

    // The first four as logarithms. The weights of those add up to one, so that the fit holds at any scale.
    std::array<double, 5> inputs() const;
};

// The truth is as often above `middle` as below, and between the other two four times in five.
struct WorkLeft {
    double low = 0;
    double middle = 0;
    double high = 0;
};

WorkLeft work_left(const WorkSigns& signs);

}  // namespace fishcore
