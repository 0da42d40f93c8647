// A trained guess at which slide proves a bound in the fewest nodes. That is not always the best slide: one that seals
// ice off or leaves the rival few replies ends the search sooner.
#pragma once

#include "search/children.h"
#include "search/counts.h"

namespace fishcore {

inline constexpr int kPromiseFeatures = 32;
using PromiseFeatures = Counts<kPromiseFeatures>;

// These take the four children from `at` on, after Children::find_live. `beta` is what the mover must gain.
void describe_children(const Children& children, int at, Value beta, const Ice& ice, PromiseFeatures& features);
int promise(const PromiseFeatures& features, int lane);

}  // namespace fishcore
