#include "long_proof/work_left.h"

#include <cmath>
#include <numeric>

namespace fishcore {
namespace {

// bench/scripts/fit_work_left.py writes these two lines.
constexpr std::array kWeights{0.604, 0.422, 0.666, -0.692, 1.568};
constexpr std::array kOffsets{-2.099, -0.196, 1.684};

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
