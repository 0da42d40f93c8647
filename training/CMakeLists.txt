# The programs that make training data, on the fastest CPU path that this machine runs.
foreach(program self_play proof_costs)
  add_executable(${program} ${program}.cpp)
  target_link_libraries(${program} PRIVATE engine_${host_path})
endforeach()
