# lockstep_embed(TARGET FOLDER NAME) writes NAME, which a source file of the target can include: a list of
# {path, text} for the files under FOLDER. The command line needs them, and has no Qt resources.
function(lockstep_embed target folder name)
  file(GLOB_RECURSE paths RELATIVE ${folder} CONFIGURE_DEPENDS ${folder}/*)
  set(rows "")
  foreach(path IN LISTS paths)
    file(READ ${folder}/${path} text)
    string(APPEND rows "{\"${path}\", R\"embedded(${text})embedded\"},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${path})
  endforeach()
  file(CONFIGURE OUTPUT embedded/${name} CONTENT "@rows@" @ONLY)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()
