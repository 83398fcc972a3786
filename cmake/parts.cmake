# Flags for all of the project's own code, and the helpers that declare one part of it.

add_library(lockstep_flags INTERFACE)
target_include_directories(lockstep_flags INTERFACE ${PROJECT_SOURCE_DIR}/src)
target_compile_options(lockstep_flags INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion
  "$<$<COMPILE_LANGUAGE:CXX>:-Wnon-virtual-dtor;-Woverloaded-virtual>"
  -Wno-missing-field-initializers # designated initialisers leave out fields on purpose
  $<$<BOOL:${LOCKSTEP_WERROR}>:-Werror>)

# Keeps our copies of Qt's templates to ourselves. A QCustomPlot that was built with an older Qt would call them in
# place of its own, and crashes in those of Qt 6.11.
target_link_options(lockstep_flags INTERFACE LINKER:--exclude-libs,ALL)

if(LOCKSTEP_SANITIZE)
  add_compile_options(-fsanitize=${LOCKSTEP_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${LOCKSTEP_SANITIZE})
endif()

# Compiles the files of each folder as one, so that their headers are read once. Two files of a folder therefore
# cannot keep the same name to themselves.
function(lockstep_join_folders target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${LOCKSTEP_UNITY} UNITY_BUILD_MODE GROUP)
  foreach(file IN LISTS ARGN)
    cmake_path(GET file PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${file} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# lockstep_part(FOLDER USES targets...) makes the library lockstep_FOLDER of all that is under the folder.
function(lockstep_part name)
  cmake_parse_arguments(PARSE_ARGV 1 part "" "" "USES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_library(lockstep_${name} STATIC ${sources})
  target_link_libraries(lockstep_${name} PUBLIC lockstep_flags ${part_USES})
  lockstep_join_folders(lockstep_${name} ${sources})
endfunction()

# For parts that have no hot loop, and so would spend longer in the optimiser than they ever save.
function(lockstep_optimise_lightly)
  foreach(target IN LISTS ARGN)
    if(LOCKSTEP_SANITIZE)
      target_compile_options(${target} PRIVATE -O0)
    elseif(CMAKE_CXX_FLAGS_RELEASE MATCHES "-O[23]")
      target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
    endif()
  endforeach()
endfunction()
