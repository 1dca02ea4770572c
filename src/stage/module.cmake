# A program that has not been installed finds the bundled games' assets in the source tree.
set_property(SOURCE ${CMAKE_CURRENT_LIST_DIR}/assets.c APPEND PROPERTY
             COMPILE_DEFINITIONS "QN_GAMES_FOLDER=\"${PROJECT_SOURCE_DIR}/games\"")
