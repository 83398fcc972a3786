cmake_minimum_required(VERSION 3.25)
project(Lockstep VERSION 0.1.0 LANGUAGES CXX)

option(LOCKSTEP_WINDOW "Build the window and the program; off leaves the Qt-free libraries" ON)
option(LOCKSTEP_TESTS "Build the tests and the benchmark" OFF)
option(LOCKSTEP_WERROR "Treat compiler warnings as errors" OFF)
option(LOCKSTEP_FUZZ "Build the libFuzzer target; needs Clang" OFF)
set(LOCKSTEP_SANITIZE "" CACHE STRING "A value for -fsanitize=")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
set(QT_QML_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/imports)

include(cmake/embed.cmake)
include(cmake/parts.cmake)

if(LOCKSTEP_WINDOW) # here, because both the program and the tests link them
  find_package(Qt6 6.4 REQUIRED COMPONENTS Quick QuickControls2 Widgets PrintSupport Svg)
  find_package(QCustomPlotQt6 REQUIRED)
endif()

add_subdirectory(src)
if(LOCKSTEP_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(LOCKSTEP_TESTS OR LOCKSTEP_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
