find_package(Qt6 6.4 REQUIRED COMPONENTS QuickTest)

add_executable(qml_test runner.cpp)
set_target_properties(qml_test PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(qml_test PRIVATE lockstep_ui lockstep_uiplugin Qt6::QuickTest)

file(GLOB cases CONFIGURE_DEPENDS tst_*.qml)
foreach(case IN LISTS cases)
  get_filename_component(name ${case} NAME_WE)
  add_test(NAME qml/${name} COMMAND qml_test -input ${case})
  set_tests_properties(qml/${name} PROPERTIES ENVIRONMENT
    "QT_QPA_PLATFORM=offscreen;LC_ALL=C.UTF-8;QML_DISABLE_DISK_CACHE=1")
endforeach()
