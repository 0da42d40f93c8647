// trainer TASK two|coalition|more NODES SEED GAMES
#include <map>

#include "tasks.h"

int main(int count, char** words) {
    using namespace fishcore::training;
    const std::map<std::string, void (*)(Task&)> tasks{
        {"self_play", self_play},     {"judgements", judgements},   {"match", match},
        {"proof_costs", proof_costs}, {"slide_costs", slide_costs}, {"proof_sizes", proof_sizes},
        {"probe_times", probe_times}};
    const std::map<std::string, Kind> kinds{
        {"two", Kind::kTwo}, {"coalition", Kind::kCoalition}, {"more", Kind::kMore}};
    if (count != 6 || !tasks.contains(words[1]) || !kinds.contains(words[2])) return 2;
    Task task{kinds.at(words[2]), std::stoll(words[3]), Random(std::stoull(words[4])), std::stoi(words[5])};
    tasks.at(words[1])(task);
}
