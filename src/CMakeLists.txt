find_package(Threads REQUIRED)
find_package(spdlog REQUIRED)
find_package(fmt REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(hwloc REQUIRED IMPORTED_TARGET hwloc)

lockstep_part(base
  SOURCES base/lock_stat.cpp base/log.cpp base/parse.cpp base/statistics.cpp base/suggest.cpp
          base/text_decoding.cpp base/text_file.cpp base/units.cpp
  USES fmt::fmt spdlog::spdlog)

lockstep_part(host
  SOURCES host/clock.cpp host/futex.cpp host/host.cpp host/quota.cpp
  USES lockstep_base PkgConfig::hwloc Threads::Threads)

add_library(lockstep_sync INTERFACE) # templates only
target_link_libraries(lockstep_sync INTERFACE lockstep_base)

lockstep_part(live
  SOURCES live/capture.cpp live/crew.cpp live/handshake.cpp live/merge.cpp live/pacer.cpp live/recording.cpp
          live/tally.cpp
  USES lockstep_host)

file(GLOB_RECURSE lab_sources CONFIGURE_DEPENDS labs/*.cpp)
lockstep_part(labs SOURCES ${lab_sources} USES lockstep_live lockstep_sync)
# A loop of a few cycles gains or loses a quarter by where it happens to lie.
target_compile_options(lockstep_labs PRIVATE -falign-loops=64)

file(GLOB measure_sources CONFIGURE_DEPENDS measure/*.cpp)
lockstep_part(measure SOURCES ${measure_sources} USES lockstep_labs nlohmann_json::nlohmann_json)

file(GLOB language_sources CONFIGURE_DEPENDS language/*.cpp)
lockstep_part(language SOURCES ${language_sources} USES lockstep_base)

file(GLOB machine_sources CONFIGURE_DEPENDS machine/*.cpp)
lockstep_part(machine SOURCES ${machine_sources} USES lockstep_language)

file(GLOB explore_sources CONFIGURE_DEPENDS explore/*.cpp)
lockstep_part(explore SOURCES ${explore_sources} USES lockstep_machine)

file(GLOB stress_sources CONFIGURE_DEPENDS stress/*.cpp)
lockstep_part(stress SOURCES ${stress_sources} USES lockstep_explore lockstep_host)

file(GLOB course_sources CONFIGURE_DEPENDS course/*.cpp)
lockstep_part(course SOURCES ${course_sources} USES lockstep_explore nlohmann_json::nlohmann_json)
lockstep_embed(lockstep_course ${PROJECT_SOURCE_DIR}/resources/scenarios scenarios.inc)

file(GLOB reports_sources CONFIGURE_DEPENDS reports/*.cpp)
lockstep_part(reports SOURCES ${reports_sources} USES lockstep_base)

file(GLOB teach_sources CONFIGURE_DEPENDS teach/*.cpp)
lockstep_part(teach SOURCES ${teach_sources} USES lockstep_course lockstep_measure lockstep_stress)
lockstep_embed(lockstep_teach ${PROJECT_SOURCE_DIR}/resources/lessons lessons.inc)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
lockstep_part(cli SOURCES ${cli_sources} USES lockstep_measure lockstep_teach CLI11::CLI11 nlohmann_json::nlohmann_json)
target_link_libraries(lockstep_cli PUBLIC lockstep_reports)
set_source_files_properties(cli/command_line.cpp PROPERTIES COMPILE_DEFINITIONS LOCKSTEP_VERSION="${PROJECT_VERSION}")

if(LOCKSTEP_SANITIZE) # these spend longer in the optimiser than in their tests
  foreach(part IN ITEMS cli course measure reports teach)
    target_compile_options(lockstep_${part} PRIVATE -O0)
  endforeach()
endif()

if(LOCKSTEP_WINDOW)
  add_subdirectory(ui)
  add_executable(lockstep main.cpp)
  target_link_libraries(lockstep PRIVATE lockstep_cli lockstep_ui lockstep_uiplugin)
endif()
