// Writes SlideRows for large probes. None gets more than `nodes`.
//
// Each game is followed down one line of a proof. Then, from the end backwards, the likeliest slides of each position
// are searched one by one, until that gets too dear.
#include "trials.h"

namespace fishcore::training {
namespace {

constexpr int kSmallUpTo = 13;  // contested floes
constexpr int kFavourites = 4;
constexpr int kOutsiders = 1;
constexpr Nodes kLeastLimit = 2000;  // each factor of ten from here to the most gets about the same time

void follow(Trials& trials, const Question& first, Nodes limit, Random& random) {
    std::vector<std::vector<Slide>> line;
    for (Question at = trials.cashed(first); count(at.node.contested()) > kSmallUpTo;) {
        std::vector<Slide> slides = trials.slides_of(at);
        std::erase_if(slides, [](const Slide& slide) { return slide.reply.node.free() == 0; });
        if (slides.size() < 2) break;
        // The loser's slides all have to be searched, and most of the nodes lie below its better ones.
        const int reply_logit = slides[0].reply.probe.cut_logit;
        const double place = reply_logit < 0 ? 3 * std::pow(uniform(random), 6)
                                             : static_cast<double>(slides.size()) * std::pow(uniform(random), 2);
        at = slides[std::min(static_cast<std::size_t>(place), slides.size() - 1)].reply;
        if (reply_logit < kLogUnit) line.push_back(std::move(slides));
    }
    for (Nodes cost = 0; !line.empty() && cost < limit / 8; line.pop_back()) {
        Trials::thin(line.back(), kFavourites, kOutsiders, random);
        cost = trials.measure(line.back(), limit);
    }
}

void sample_game(Random& random, Engine& engine, Trials& trials, Nodes most) {
    const std::optional<Question> question = trials.random_question(random, engine, log_uniform(random, 5e3, 5e8));
    const auto limit = static_cast<Nodes>(kLeastLimit * std::pow(1 - uniform(random), -1.15));
    if (question) follow(trials, *question, std::min(limit, most), random);
}

}  // namespace

void proof_costs(Task& task) {
    Engine engine(16 << 20);
    Trials trials;
    for (int game = 0; game < task.games; ++game) sample_game(task.random, engine, trials, task.nodes);
}

}  // namespace fishcore::training
