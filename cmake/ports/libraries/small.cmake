# A page is downloaded at each first visit, so what no frame waits for is built to be small.
foreach(name IN ITEMS expat freetype jansson jpeg png sdl)
    target_compile_options(${name} PRIVATE -Oz)
endforeach()
foreach(name IN ITEMS vorbis zstd)
    target_compile_options(${name} PRIVATE -Os)
endforeach()
set_property(SOURCE ${sdl_SOURCE_DIR}/src/video/SDL_blit_N.c PROPERTY COMPILE_OPTIONS -O2)
set_property(SOURCE ${zlib_SOURCE_DIR}/crc32.c PROPERTY COMPILE_DEFINITIONS DYNAMIC_CRC_TABLE)

# The page has the browser resample the sound.
edit_source(sdl src/audio/SDL_audio.c "device->stream = SDL_NewAudioStream("
            "device->stream = 1 ? NULL : SDL_NewAudioStream(")

# Vorbis is only decoded.
edit_source(vorbis lib/mapping0.c "&mapping0_forward" NULL)
edit_source(vorbis lib/block.c "if(encp){" "if(0){")
# Its windows are worked out from their formula, in section 4.3.1 of its specification.
set_source_files_properties(${vorbis_SOURCE_DIR}/lib/window.c PROPERTIES HEADER_FILE_ONLY ON)
file(CONFIGURE OUTPUT vorbis/window.c CONTENT [[
#include <math.h>
const float *_vorbis_window_get(int order) {
    static float slopes[8192];
    const int length = 32 << order;
    float *slope = slopes + length;
    for (int i = slope[0] > 0 ? -1 : length - 1; i >= 0; i--) {
        const double rise = sin((i + 0.5) / length * M_PI_2);
        slope[i] = sin(M_PI_2 * rise * rise);
    }
    return slope;
}
]])
target_sources(vorbis PRIVATE ${PROJECT_BINARY_DIR}/vorbis/window.c)

# For a game with no fonts of its own: FreeType's start-up, with only the drivers that Inter needs.
file(STRINGS ${PROJECT_BINARY_DIR}/freetype/modules.h drivers)
list(FILTER drivers EXCLUDE REGEX "autofit|tt_driver")
list(JOIN drivers "\n" drivers)
file(CONFIGURE OUTPUT freetype/for_inter.h CONTENT "${drivers}\n")
add_library(freetype_for_inter STATIC ${freetype_SOURCE_DIR}/src/base/ftinit.c)
target_link_libraries(freetype_for_inter PUBLIC freetype)
target_compile_definitions(freetype_for_inter PRIVATE FT2_BUILD_LIBRARY
                           "FT_CONFIG_MODULES_H=<for_inter.h>" "FT_CONFIG_OPTIONS_H=<options.h>")
set(variants freetype_for_inter)
