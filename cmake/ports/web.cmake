# The toolchain for the web: Emscripten's own file.
set(QUOIN_PORT web)
find_program(QUOIN_EM_CONFIG em-config REQUIRED)
execute_process(COMMAND ${QUOIN_EM_CONFIG} EMSCRIPTEN_ROOT OUTPUT_VARIABLE emscripten_folder
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
include(${emscripten_folder}/cmake/Modules/Platform/Emscripten.cmake)
