#include "long_proof/work_left.h"

#include <cmath>
#include <numeric>

namespace fishcore {
namespace {

// bench/scripts/fit_work_left.py writes these two lines.
constexpr std::array kWeights{0.607, 0.446, 0.656, -0.710, 1.614};
constexpr std::array kOffsets{-2.178, -0.248, 1.644};

constexpr double kFirstNodes = 1e5;  // less than that says nothing about the size of a proof

}  // namespace

std::array<double, 5> WorkSigns::inputs() const {
    return {std::log1p(planned), std::log1p(whole), std::log(searched + kFirstNodes), std::log(predicted + kFirstNodes),
            finding_fish ? 1.0 : 0.0};
}

WorkLeft work_left(const WorkSigns& signs) {
    const double sum = std::inner_product(kWeights.begin(), kWeights.end(), signs.inputs().begin(), 0.0);
    return {std::exp(sum + kOffsets[0]), std::exp(sum + kOffsets[1]), std::exp(sum + kOffsets[2])};
}

}  // namespace fishcore
