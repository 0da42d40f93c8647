#include "play/estimator.h"

namespace fishcore {
namespace {

constexpr Nodes kGraphShare = 20;  // times the nodes of the alpha-beta, which finds most of its evaluations ready
constexpr Nodes kGraphWorth = 2;   // the weight of one of its nodes
constexpr double kNodesPerPly = 1.7;

// Adds the nodes of `work` to `spent`, even if it is stopped.
template <class Work>
void count_into(Nodes& spent, ThreadPool& pool, Work work) {
    const struct Meter {
        NodeCounter& counter;
        Nodes& spent;
        Nodes began = read();

        Nodes read() const {
            counter.flush();
            return counter.limits().nodes();
        }
        ~Meter() { spent += read() - began; }
    } meter{pool.main().counter, spent};
    work();
}

}  // namespace

void Estimator::iterate(ThreadPool& pool) {
    if (depth() > 0 && wide_nodes_ < std::min(graph_nodes_, kGraphShare * finished_deep_nodes_) && !wide_.finished)
        return count_into(wide_nodes_, pool, [&] { grow_graph(pool, tables_, state_, player_, skill_, wide_); });
    count_into(deep_nodes_, pool, [&] { deepen(pool, tables_, state_, player_, skill_, deep_); });
    finished_deep_nodes_ = deep_nodes_;
}

double Estimator::graph_weight() const {
    if (wide_.line.empty()) return 0;
    const auto wide = static_cast<double>(kGraphWorth * wide_nodes_);
    const double share = wide / (wide + static_cast<double>(finished_deep_nodes_));
    return std::max((share - 0.2) / 0.8, 0.0);  // it ends, so that enough depth gives the exact value
}

Value Estimator::margin() const {
    return deep_.margin + static_cast<Value>(graph_weight() * (wide_.margin - deep_.margin));
}

int Estimator::worth_in_plies() const {
    int plies = depth();
    double share = 1 - graph_weight();
    for (; share < 1 / kNodesPerPly && plies < kCells; ++plies) share *= kNodesPerPly;
    return plies;
}

}  // namespace fishcore
