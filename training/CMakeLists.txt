# The programs that make training data, on the fastest CPU path that this machine runs.
foreach(program self_play proof_costs slide_costs)
  add_executable(${program} ${program}.cpp)
  target_link_libraries(${program} PRIVATE engine_${host_path})
endforeach()
add_library(graphs MODULE graphs.cpp)
target_link_libraries(graphs PRIVATE engine_${host_path})
target_compile_options(graphs PRIVATE -ffp-contract=fast -fno-trapping-math -fassociative-math -fno-signed-zeros)
target_compile_options(graphs PRIVATE -Wno-psabi)  # its wide vectors are passed only to inlined functions
