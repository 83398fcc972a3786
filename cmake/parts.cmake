# Flags for all of the project's own code, and the helper that declares one part of it.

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

# lockstep_part(NAME SOURCES files... USES targets...)
# A part links only the parts that it may include, so a call across the layers fails to link.
function(lockstep_part name)
  cmake_parse_arguments(PARSE_ARGV 1 part "" "" "SOURCES;USES")
  add_library(lockstep_${name} STATIC ${part_SOURCES})
  target_link_libraries(lockstep_${name} PUBLIC lockstep_flags ${part_USES})
endfunction()
