find_package(Qt6 6.4 REQUIRED COMPONENTS QuickTest)

add_executable(qml_test runner.cpp)
set_target_properties(qml_test PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(qml_test PRIVATE lockstep_ui lockstep_uiplugin Qt6::QuickTest)

file(GLOB cases CONFIGURE_DEPENDS tst_*.qml)
foreach(case IN LISTS cases)
  get_filename_component(name ${case} NAME_WE)
  add_test(NAME qml/${name} COMMAND qml_test -input ${case})
  set_tests_properties(qml/${name} PROPERTIES ENVIRONMENT "${test_environment}")
endforeach()

# The page "This machine" on made-up machines.
function(topology_test cpus description)
  add_test(NAME qml/topology_${cpus} COMMAND qml_test -input ${CMAKE_CURRENT_SOURCE_DIR}/tst_topology.qml)
  set_tests_properties(qml/topology_${cpus} PROPERTIES ENVIRONMENT "${test_environment};HWLOC_SYNTHETIC=${description}")
endfunction()
topology_test(1 "pack:1 core:1 pu:1")
topology_test(12 "pack:1 l3:1 l2:6 core:1 pu:2")
topology_test(256 "pack:2 [numa] l3:8 l2:8 core:1 pu:2")
