# What the web and Windows builds have in place of Dependencies.cmake.
set(QUOIN_MODELS OFF) # assimp is larger than all the rest together.
include(${CMAKE_CURRENT_LIST_DIR}/Libraries.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Bundle.cmake)
