# The program that makes training data and holds the matches. A development build lets it load weights by path.
add_executable(trainer trainer.cpp self_play.cpp judgements.cpp match.cpp
               probe_times.cpp proof_costs.cpp proof_sizes.cpp slide_costs.cpp)
set_target_properties(trainer PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(trainer PRIVATE -O2)  # the time goes in the engine
target_link_libraries(trainer PRIVATE engine_baseline)
add_library(graphs MODULE graphs.cpp)
target_link_libraries(graphs PRIVATE engine_baseline)
target_compile_options(graphs PRIVATE -ffp-contract=fast -fno-trapping-math -fassociative-math -fno-signed-zeros)
target_compile_options(graphs PRIVATE -Wno-psabi)  # its wide vectors are passed only to inlined functions
