if(LOCKSTEP_FUZZ)
  add_executable(lockstep-fuzz scenario_fuzzer.cpp)
  target_link_options(lockstep-fuzz PRIVATE -fsanitize=fuzzer)
else()
  add_library(lockstep-fuzz OBJECT scenario_fuzzer.cpp) # so that the compiler and the linters still see it
endif()
target_link_libraries(lockstep-fuzz PRIVATE lockstep_explore)
