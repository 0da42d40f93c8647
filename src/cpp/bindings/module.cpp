#include "bindings/bindings.h"
#include "engine/tables.h"
#include "platform.h"

PYBIND11_MODULE(FISHCORE_MODULE, module) {
    module.def("cpu_paths", [] {
        std::vector<std::string> paths{"baseline"};
        if (FISHCORE_HAS_AVX2 != 0 && fishcore::runs_avx2()) paths.emplace_back("avx2");
        if (FISHCORE_HAS_AVX512 != 0 && fishcore::runs_avx512()) paths.emplace_back("avx512");
        return paths;
    });
    module.def("load_networks", fishcore::load_networks);
    module.attr("SOURCE_HASH") = fishcore::source_hash();
    fishcore::bind_position(module);
    fishcore::bind_engine(module);
    fishcore::bind_long_proof(module);
}
