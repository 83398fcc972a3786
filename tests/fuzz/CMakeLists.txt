function(lockstep_fuzzer name source part)
  if(LOCKSTEP_FUZZ)
    add_executable(${name} ${source})
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name} OBJECT ${source}) # so that the compiler and the linters still see it
  endif()
  target_link_libraries(${name} PRIVATE ${part})
endfunction()

lockstep_fuzzer(lockstep-fuzz scenario_fuzzer.cpp lockstep_race)
lockstep_fuzzer(lockstep-fuzz-reports report_fuzzer.cpp lockstep_reports)
