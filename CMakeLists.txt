cmake_minimum_required(VERSION 3.25)
project(Lockstep VERSION 0.1.0 LANGUAGES CXX)

option(LOCKSTEP_WINDOW "Build the window; off leaves the subcommands, which need only Qt Core" ON)
option(LOCKSTEP_TESTS "Build the tests and the benchmark" OFF)
option(LOCKSTEP_WERROR "Treat compiler warnings as errors" OFF)
option(LOCKSTEP_UNITY "Compile each folder as one file; off makes a small change quicker to rebuild" ON)
option(LOCKSTEP_FUZZ "Build the libFuzzer target; needs Clang" OFF)
set(LOCKSTEP_SANITIZE "" CACHE STRING "A value for -fsanitize=")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF) # there are none, and looking reads every file twice
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
set(QT_QML_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/imports)

if(LOCKSTEP_TESTS)
  enable_language(C) # for the benchmark: Concurrency Kit's headers are not C++
endif()

include(cmake/embed.cmake)
include(cmake/parts.cmake)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core)
if(LOCKSTEP_WINDOW) # here, because both the program and the tests link them
  find_package(Qt6 6.4 REQUIRED COMPONENTS Quick QuickControls2 Widgets PrintSupport Svg)
  # By its files, because only Debian's package has a CMake file.
  find_library(QCUSTOMPLOT_LIBRARY NAMES QCustomPlotQt6 qcustomplot-qt6 REQUIRED)
  find_path(QCUSTOMPLOT_INCLUDE_DIR qcustomplot.h REQUIRED)
  add_library(QCustomPlotQt6::QCustomPlotQt6 UNKNOWN IMPORTED)
  set_target_properties(QCustomPlotQt6::QCustomPlotQt6 PROPERTIES
    IMPORTED_LOCATION ${QCUSTOMPLOT_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${QCUSTOMPLOT_INCLUDE_DIR})
endif()

add_subdirectory(src)
if(LOCKSTEP_WINDOW)
  add_subdirectory(packaging)
endif()
if(LOCKSTEP_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(LOCKSTEP_TESTS OR LOCKSTEP_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
