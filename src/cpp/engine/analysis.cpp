#include "engine/analysis.h"

#include <tuple>

namespace fishcore {
namespace {

constexpr Nodes kShortestTurnOfAMove = 300;
constexpr Nodes kTurnsToDouble = 3;

// A move outside the top gets this many times fewer nodes. Together they get about as many as one move inside it.
double neglect(std::size_t places_below_top) {
    const auto distance = static_cast<double>(places_below_top + 1);
    return distance * distance / 2;
}

}  // namespace

void Analysis::run(SearchController& controller) {
    // Every move is evaluated first, so that the list is whole however early the call ends.
    for (Candidate& candidate : moves_)
        charge(candidate, controller, [&] { candidate.search->evaluate_root(controller); });
    controller.report();
    if (const std::optional<int> depth = controller.options().depth) {
        for (int plies = 1; plies < std::min(*depth, 2 * kCells) && !controller.is_over(); ++plies) {
            for (Candidate& candidate : moves_)
                charge(candidate, controller, [&] { candidate.search->deepen_to(controller, plies); });
        }
        return;
    }
    while (!controller.is_over() && take_turn(controller)) {
    }
}

// Gives a turn to the move that has had least for its rank. False if all are settled.
bool Analysis::take_turn(SearchController& controller) {
    const std::vector<Ranked> ranked = ranking();
    Candidate* next = nullptr;
    Aim next_aim{goal_};
    double least = 0;
    for (std::size_t rank = 0; rank < ranked.size(); ++rank) {
        Candidate& candidate = moves_[ranked[rank].place];
        Aim aim{goal_};
        auto had = static_cast<double>(candidate.search->nodes() + 1);
        if (rank >= top_) {
            // It only has to be shown no better than the last of the top, and that must be proven first.
            const Solution& last = ranked[top_ - 1].solution;
            if (ranked[rank].solution.upper <= last.lower || (goal_ == Goal::kOutcome && last.lower > 0)) continue;
            aim.estimate_only = !moves_[ranked[top_ - 1].place].search->has_reached(aim);
            if (goal_ == Goal::kLine) aim.compared_with = last.lower + 1;
            had *= neglect(rank - top_ + 1);
        }
        if (candidate.search->has_reached(aim) || (next != nullptr && had >= least)) continue;
        std::tie(next, next_aim, least) = std::tuple{&candidate, aim, had};
    }
    if (next == nullptr) return false;
    const Nodes turn = std::max(kShortestTurnOfAMove, next->search->nodes() / kTurnsToDouble);
    charge(*next, controller, [&] { next->search->advance(controller, next_aim, turn); });
    return true;
}

template <class Work>
void Analysis::charge(Candidate& candidate, SearchController& controller, Work work) {
    const Nodes nodes = controller.nodes();
    const Nodes visited = controller.visited();
    const double seconds = controller.seconds();
    searched_ = &candidate;
    work();
    searched_ = nullptr;
    candidate.nodes += controller.nodes() - nodes;
    candidate.visited += controller.visited() - visited;
    candidate.seconds += controller.seconds() - seconds;
}

std::vector<Analysis::Ranked> Analysis::ranking() const {
    std::vector<Ranked> ranked;
    ranked.reserve(moves_.size());
    for (const Candidate& candidate : moves_) ranked.push_back({ranked.size(), candidate.search->solution()});
    std::ranges::stable_sort(ranked, std::greater(), [](const Ranked& each) {
        return std::tuple{each.solution.margin, each.solution.expected, each.solution.lower, each.solution.exact};
    });
    return ranked;
}

Solutions Analysis::solutions() const {
    Solutions solutions;
    for (auto& [place, found] : ranking()) {
        if (solutions.size() == top_) break;
        found.line.insert(found.line.begin(), moves_[place].move);
        ++found.depth;
        found.nodes = moves_[place].nodes;
        found.visited = moves_[place].visited;
        found.seconds = moves_[place].seconds;
        if (&moves_[place] != searched_) found.testing.reset();
        found.settled_moves = 0;  // that counts the replies
        solutions.push_back(std::move(found));
    }
    return solutions;
}

}  // namespace fishcore
