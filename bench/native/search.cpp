// search prove|outcome|estimate FILE [floes=N,N] [each=N] [nodes=N] [depth=N] [threads=N] [memory=MiB] [rows=1]
//
// Runs the search on the stored positions of FILE, without Python, and prints a line for each number of free floes.
// `each` takes only so many of each size. `estimate` stops at `nodes` or `depth`, and tells how far it is from the
// stored margin. `rows=1` prints the nodes, seconds and distance of every position instead. A wrong bound gives
// status 1.
#include <cmath>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <map>

#include "../../tests/cpp/stored.h"
#include "engine/engine.h"

namespace fishcore::checks {
namespace {

struct Totals {
    int positions = 0;
    int within_error = 0;
    double nodes = 0;
    double log_nodes = 0;
    double log_seconds = 0;
    double seconds = 0;
    double distance = 0;
    double depth = 0;
};

void print(int floes, const Totals& sum, bool estimates) {
    const double n = sum.positions;
    std::printf("%d floes, %3d positions: ", floes, sum.positions);
    if (estimates) {
        std::printf("%.3f fish off, %3.0f%% within the error, depth %.1f", sum.distance / n, 100 * sum.within_error / n,
                    sum.depth / n);
    } else {
        std::printf("geometric means of %.0f nodes and %.2f ms", std::exp(sum.log_nodes / n),
                    1000 * std::exp(sum.log_seconds / n));
    }
    std::printf("; in all %.0f nodes in %.2f s\n", sum.nodes, sum.seconds);
}

int run(const std::string& task, const std::string& path, const std::string& options) {
    const auto option = [&options](const std::string& name, Nodes usual) {
        return options.find(' ' + name + '=') == std::string::npos ? usual
                                                                   : numbers<Nodes>(options, name + '=', " ").at(0);
    };
    const bool estimates = task == "estimate";
    const std::vector<int> sizes = option("floes", 0) != 0 ? numbers(options, "floes=", " ") : std::vector<int>{};
    const auto depth = option("depth", 0) != 0 ? std::optional<int>(option("depth", 0)) : std::nullopt;
    const SearchOptions limits{.nodes = option("nodes", estimates && !depth ? 10'000 : kNoNodeLimit),
                               .depth = depth,
                               .threads = static_cast<int>(option("threads", 1))};
    Engine engine(static_cast<std::size_t>(option("memory", 256)) << 20);
    std::map<int, Totals> totals;
    std::ifstream file(path);
    for (std::string row; std::getline(file, row);) {
        const int floes = numbers(row, R"("size": )", ",").at(0);
        const std::vector<int> fish = numbers(row, R"("fish": )", ",");
        if ((!sizes.empty() && std::ranges::count(sizes, floes) == 0) || (estimates && fish.empty())) continue;
        Totals& sum = totals[floes];
        if (sum.positions == option("each", -1)) continue;
        const Position position = position_in(row);
        engine.forget();
        const std::clock_t began = std::clock();  // the processor's time, which other work disturbs less
        const Solution found = engine.solve(position.state(), position.ice(), position.state().turn, limits,
                                            task == "outcome" ? Goal::kOutcome : Goal::kLine);
        const double seconds = static_cast<double>(std::clock() - began + 1) / CLOCKS_PER_SEC;
        const Value truth = fish.empty() ? found.expected : fish[0] * kFish + numbers(row, R"("floes": )", ",}").at(0);
        if (truth < found.lower || truth > found.upper) {
            std::fprintf(stderr, "wrong bounds for %s\n", row.c_str());
            return 1;
        }
        const Value distance = std::abs(found.expected - truth);
        if (option("rows", 0) != 0)
            std::printf("%lld %.6f %.3f\n", static_cast<long long>(found.nodes), seconds, 1.0 * distance / kFish);
        ++sum.positions;
        sum.within_error += distance <= found.error ? 1 : 0;
        sum.nodes += static_cast<double>(found.nodes);
        sum.log_nodes += std::log(static_cast<double>(found.nodes + 1));
        sum.log_seconds += std::log(seconds);
        sum.seconds += seconds;
        sum.distance += 1.0 * distance / kFish;
        sum.depth += found.depth;
    }
    for (const auto& [floes, sum] : totals) {
        if (option("rows", 0) == 0) print(floes, sum, estimates);
    }
    if (totals.empty()) std::printf("%s has no such positions\n", path.c_str());
    return totals.empty() ? 2 : 0;
}

}  // namespace
}  // namespace fishcore::checks

int main(int count, char** words) {
    const auto is_among = [](const std::string& word, const std::string& known) {
        return known.find(' ' + word + ' ') != std::string::npos;
    };
    bool understood = count >= 3 && is_among(words[1], " prove outcome estimate ");
    std::string options;
    for (int i = 3; i < count; ++i) {
        const std::string word = words[i];
        understood &=
            is_among(word.substr(0, word.find('=') + 1), " floes= each= nodes= depth= threads= memory= rows= ");
        options += ' ' + word;
    }
    if (!understood) {
        std::fputs("usage: see the top of bench/native/search.cpp\n", stderr);
        return 2;
    }
    return fishcore::checks::run(words[1], words[2], options);
}
