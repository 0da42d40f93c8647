# The programs that make training data, on the fastest CPU path.
list(GET cpu_paths -1 fastest)
foreach(program self_play proof_costs)
  add_executable(${program} ${program}.cpp)
  target_link_libraries(${program} PRIVATE engine_${fastest})
endforeach()
