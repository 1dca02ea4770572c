cmake_minimum_required(VERSION 3.21)
project(Quoin VERSION 0.1.0 DESCRIPTION "A C engine for games whose worlds are grids" LANGUAGES C)

option(QUOIN_GAMES "Build the bundled games and the quoin program" ${PROJECT_IS_TOP_LEVEL})
option(QUOIN_TESTS "Build the tests, examples and art generators" ${PROJECT_IS_TOP_LEVEL})
option(QUOIN_INSTALL "Set up cmake --install and cpack for Quoin itself" ${PROJECT_IS_TOP_LEVEL})
option(QUOIN_FUZZ "Build the libFuzzer targets (see the fuzz preset)" OFF)
option(QUOIN_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)

include(cmake/Targets.cmake)
if(QUOIN_PORT) # Set by the toolchain files for the web and Windows.
    include(cmake/ports/Port.cmake)
else()
    include(cmake/Dependencies.cmake)
endif()
add_subdirectory(src)

# For a game that has Quoin as a subproject. Whatever links the library must ship these licences.
include(cmake/package/QuoinGame.cmake)
set(quoin_licences ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/packaging/Inter-OFL.txt)
set_target_properties(quoin PROPERTIES QUOIN_LICENCES "${quoin_licences}"
                                       QUOIN_ENGINE ${PROJECT_SOURCE_DIR})

if(QUOIN_GAMES)
    include(cmake/Program.cmake)
endif()
if(QUOIN_GAMES AND QUOIN_TESTS)
    enable_testing()
    include(cmake/Tools.cmake)
    add_subdirectory(tests)
endif()
if(QUOIN_GAMES AND QUOIN_FUZZ)
    add_subdirectory(tests/fuzz/driver)
endif()
if(QUOIN_INSTALL AND NOT QUOIN_PORT)
    include(cmake/Install.cmake)
endif()
