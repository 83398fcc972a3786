# Flags for all of the project's own code, and the helpers that declare one part of it.

add_library(lockstep_flags INTERFACE)
target_include_directories(lockstep_flags INTERFACE ${PROJECT_SOURCE_DIR}/src)
target_compile_options(lockstep_flags INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion
  "$<$<COMPILE_LANGUAGE:CXX>:-Wnon-virtual-dtor;-Woverloaded-virtual>"
  -Wno-missing-field-initializers # designated initialisers leave out fields on purpose
  $<$<BOOL:${LOCKSTEP_WERROR}>:-Werror>)

if(LOCKSTEP_SANITIZE)
  add_compile_options(-fsanitize=${LOCKSTEP_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${LOCKSTEP_SANITIZE})
endif()

# lockstep_part(FOLDER USES targets...) makes the library lockstep_FOLDER of all that is under the folder.
function(lockstep_part name)
  cmake_parse_arguments(PARSE_ARGV 1 part "" "" "USES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_library(lockstep_${name} STATIC ${sources})
  target_link_libraries(lockstep_${name} PUBLIC lockstep_flags ${part_USES})
endfunction()
